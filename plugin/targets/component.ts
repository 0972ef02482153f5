// All that we know of Vue and Svelte: where the code in their files is, and which function a file stands for.
import path from 'node:path'
import type { Node, Program } from 'oxc-parser'
import { contains, isFunction, lastName } from './ast.ts'
import type { FunctionNode, Span } from './ast.ts'

export const COMPONENT_EXTENSIONS = ['vue', 'svelte']

export interface Script extends Span {
  /** With its tags. */
  element: Span
  /** It runs for each instance of the component, and not once for the module. */
  isSetup: boolean
}

/** A script in a comment or in the markup is the page's, and none of the component's code. */
const MARKUP =
  /<!--.*?-->|<svelte:head>.*?<\/svelte:head>|^<([a-z]+)\b(?<!script)[^<]*(?<!\/)>\r?$.*?^<\/\1>|^\{#(\w+).*?^\{\/\2\}/
const SCRIPT = /^\uFEFF?[ \t]*(?<element><script(?<attributes>\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>(?<code>.*?)<\/script>)/
const PARTS = new RegExp(`${MARKUP.source}|${SCRIPT.source}`, 'dgms')

export function isComponent(file: string): boolean {
  return COMPONENT_EXTENSIONS.includes(path.posix.extname(file).slice(1))
}

export function scriptsOf(file: string, text: string): Script[] {
  return [...text.matchAll(PARTS)]
    .filter(({ groups }) => groups!.element !== undefined)
    .map(({ groups: { attributes = '' } = {}, indices }) => {
      const [element, code] = [indices!.groups!.element, indices!.groups!.code].map(([start, end]) => ({ start, end }))
      const isSetup = file.endsWith('.vue')
        ? /\ssetup\b/.test(attributes)
        : !/(?:\s|\scontext=["']?)module\b/.test(attributes)
      return { ...code, element, isSetup }
    })
}

/** The language of a component's scripts, as a file's extension. */
export function languageOf(text: string): string {
  return /<script[^>]*\slang=["']([jt]sx)/.exec(text)?.[1] ?? 'ts'
}

/**
 * The function that a component's file stands for. The statements of its setup script are moved into an implicit
 * function in `program`, as its compiler will move them. `Counter.vue` and `Counter/index.vue` are both `Counter`.
 */
export function enclosedSetup(
  file: string,
  program: Program,
  scripts: Script[],
): { name: string; node: FunctionNode | Program; span: Span } {
  const name = path.posix.basename(file.replace(/\/index\.\w+$|\.\w+$/, ''))
  const setup = scripts.find(({ isSetup }) => isSetup)
  if (!setup) return { name, node: program, span: { start: 0, end: 0 } }
  const { start, end } = setup
  const body = program.body.filter((statement) => statement.start >= start && statement.end <= end)
  const node = {
    type: 'FunctionDeclaration',
    implicit: true,
    start,
    end,
    id: null,
    params: [],
    async: body.some((statement) => contains(statement, awaits)),
    generator: false,
    expression: false,
    body: { type: 'BlockStatement', start, end, body },
  } as FunctionNode & Program['body'][number]
  program.body = [...program.body.filter((other) => !body.includes(other)), node].sort((a, b) => a.start - b.start)
  return { name, node, span: setup.element }
}

function awaits(node: Node): boolean {
  return node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)
}

/** Whether a compiler has made this function of a setup script. No source map says so: it has no text in the source. */
export function isCompiledSetup(node: Node): boolean {
  if (!isFunction(node) || node.params.length === 0) return false
  const { parent } = node
  const firstParameter = lastName(node.params[0]) ?? ''
  if (parent?.type === 'Property') return lastName(parent.key) === 'setup' && firstParameter === '__props'
  // A snippet takes the same first parameter, but is not what the module exports.
  const isExported = (statement: Node): boolean =>
    statement.type === 'ExportDefaultDeclaration' && lastName(statement.declaration) === node.id?.name
  const isDefault =
    parent?.type === 'ExportDefaultDeclaration' || (parent?.type === 'Program' && parent.body.some(isExported))
  return firstParameter.startsWith('$$') && isDefault
}
