// Vue and Svelte files: where their code is, and the function that each of them stands for.
import path from 'node:path'
import type { Node, Program } from 'oxc-parser'
import { contains, headName, lastName, unwrap } from './ast.ts'
import type { FunctionNode, Span } from './ast.ts'

export interface Script extends Span {
  /** With its tags. */
  element: Span
  /** It runs for each instance of the component, and not once for the module. */
  isSetup: boolean
}

/** A setup script as the function that its compiler makes of it. The node is no part of the file's tree. */
export type SetupFunction = FunctionNode & {
  /** The statements that the compiler moves, defers or knows by their shape, which must stay as they are. */
  compiled: Node[]
}

/** A script in a comment or in the markup is the page's, and none of the component's code. */
const MARKUP =
  /<!--.*?-->|<svelte:head>.*?<\/svelte:head>|^<([a-z]+)\b(?<!script)[^<]*(?<!\/)>\r?$.*?^<\/\1>|^\{#(\w+).*?^\{\/\2\}/
const SCRIPT = /^\uFEFF?[ \t]*(?<element><script(?<attributes>\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>(?<code>.*?)<\/script>)/
const PARTS = new RegExp(`${MARKUP.source}|${SCRIPT.source}`, 'dgms')
const MACRO = /^(?:\$|define[A-Z]|withDefaults$)/
const NOT_RUN_IN_PLACE = /^(?:Import|Export|Labeled|TS)/

export function isComponent(file: string): boolean {
  return /\.(?:vue|svelte)$/.test(file)
}

/** `Counter`, from `Counter.vue` or `Counter/index.vue`. */
export function componentName(file: string): string {
  return path.posix.basename(file.replace(/\/index\.\w+$|\.\w+$/, ''))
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

export function setupFunction(program: Program, { start, end }: Script): SetupFunction {
  const statements = program.body.filter((statement) => statement.start >= start && statement.end <= end)
  const compiled = statements.filter(
    (statement) => NOT_RUN_IN_PLACE.test(statement.type) || contains(statement, isMacro),
  )
  // The tags' own brackets take the place of the braces.
  const span = { start: start - 1, end: end + 1 }
  const body = statements.filter((statement) => !compiled.includes(statement))
  return {
    type: 'FunctionExpression',
    ...span,
    id: null,
    params: [],
    async: statements.some((statement) => contains(statement, awaits)),
    generator: false,
    expression: false,
    body: { type: 'BlockStatement', ...span, body, parent: program },
    compiled,
  } as SetupFunction
}

export function isSetupFunction(node: Node): node is SetupFunction {
  return 'compiled' in node
}

export function isMacro(node: Node): boolean {
  return node.type === 'CallExpression' && MACRO.test(headName(node) ?? '')
}

/** `this.count = $state(0)` in a constructor, and `$inspect.trace()`. */
export function needsTopOfBody(statement: Node): boolean {
  if (statement.type !== 'ExpressionStatement') return false
  const { expression } = statement
  if (expression.type === 'AssignmentExpression')
    return /^\$(?:state|derived)$/.test(headName(unwrap(expression.right)) ?? '')
  return (
    expression.type === 'CallExpression' &&
    headName(expression) === '$inspect' &&
    lastName(expression.callee) === 'trace'
  )
}

function awaits(node: Node): boolean {
  return node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)
}
