import path from 'node:path'
import { parseSync } from 'oxc-parser'
import type { OxcError, ParserOptions, Program } from 'oxc-parser'
import type { Span } from './ast.ts'
import { isComponent, scriptsOf } from './component.ts'
import type { Script } from './component.ts'
import { listFunctions } from './functions.ts'
import type { SourceFunction } from './functions.ts'

/** The parser is native code that recurses, so text that is far deeper would crash the process. */
const MOST_BRACKETS = 2000

export interface SourceFile {
  /** From the Vitest root, with forward slashes. */
  file: string
  text: string
  /** Where the code is: the whole text, or the script blocks of a component. */
  scripts: Script[]
  program: Program
  syntaxError: string | undefined
  functions: SourceFunction[]
  lineStarts: number[]
}

/** Whether a compiler rewrites the file before it runs, which drops parentheses and maps fewer positions. */
export function isCompiled({ file }: SourceFile): boolean {
  return !/\.[cm]?js$/.test(file)
}

export function parseSourceFile(file: string, text: string): SourceFile {
  const isTooDeep = bracketDepth(text) > MOST_BRACKETS
  const { scripts, result } = parseScripts(file, isTooDeep ? '' : text)
  const { program, errors } = result
  const syntaxError = isTooDeep
    ? `Brackets are nested more than ${MOST_BRACKETS} deep, which is the limit.`
    : errors[0]?.message
  return {
    file,
    text,
    scripts,
    program,
    syntaxError,
    functions: listFunctions(file, text, program, scripts),
    lineStarts: lineStartsOf(text),
  }
}

/** Brackets in strings and comments count too: a rough measure will do. */
function bracketDepth(text: string): number {
  let depth = 0
  let deepest = 0
  for (let index = 0; index < text.length; index++) {
    const sign = text[index]
    if (sign === '(' || sign === '[' || sign === '{') deepest = Math.max(deepest, ++depth)
    else if (sign === ')' || sign === ']' || sign === '}') depth = Math.max(depth - 1, 0)
  }
  return deepest
}

/** Also finds what only scope analysis shows, such as a name declared twice. */
export function findSyntaxErrors(file: string, text: string): OxcError[] {
  return parseScripts(file, text, { showSemanticErrors: true }).result.errors
}

function parseScripts(
  file: string,
  text: string,
  options?: ParserOptions,
): { scripts: Script[]; result: ReturnType<typeof parseSync> } {
  const whole = { start: 0, end: text.length }
  const scripts = isComponent(file) ? scriptsOf(file, text) : [{ ...whole, element: whole, isSetup: false }]
  // Blanks stand in for a component's markup, so that every offset stays true of the file.
  const code = scripts.reduce(
    (kept, { start, end }) => kept.padEnd(start - 1) + (start ? ';' : '') + text.slice(start, end),
    '',
  )
  const extension = isComponent(file) ? (/<script[^>]*\slang=["']([jt]sx)/.exec(text)?.[1] ?? 'ts') : path.extname(file)
  const lang = extension.endsWith('tsx') ? 'tsx' : extension.endsWith('ts') ? 'ts' : 'jsx'
  return { scripts, result: parseSync(file, code, { ...options, lang, sourceType: 'module', preserveParens: true }) }
}

export function lineStartsOf(text: string): number[] {
  return [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
}

export function lineAt({ lineStarts }: Pick<SourceFile, 'lineStarts'>, offset: number): number {
  return lastAtOrBefore(offset, lineStarts.length, (index) => lineStarts[index]) + 1
}

/** Of `length` things in source order, the index of the last that starts no later than an offset, or else 0. */
export function lastAtOrBefore(offset: number, length: number, startOf: (index: number) => number): number {
  let low = 0
  let high = length
  while (high - low > 1) {
    const middle = (low + high) >>> 1
    if (startOf(middle) <= offset) low = middle
    else high = middle
  }
  return low
}

/** The source of a span on one line, cut short for use in a sentence. */
export function excerpt({ text }: SourceFile, { start, end }: Span, longest = 80): string {
  const flat = text.slice(start, Math.min(end, start + 20 * longest)).replace(/\s+/g, ' ')
  return flat.length > longest ? `${flat.slice(0, longest - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : flat
}
