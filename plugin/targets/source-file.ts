import path from 'node:path'
import { parseSync } from 'oxc-parser'
import type { OxcError, ParserOptions, Program } from 'oxc-parser'
import type { Span } from './ast.ts'
import { enclosedSetup, isComponent, languageOf, scriptsOf } from './component.ts'
import type { Script } from './component.ts'
import { listFunctions } from './functions.ts'
import type { SourceFunction } from './functions.ts'
import { shortened } from './shortened.ts'

/** The parser is native code that recurses, so text that is far deeper would crash the process. */
const MOST_BRACKETS = 2000

const SETTINGS: ParserOptions = { sourceType: 'module', preserveParens: true }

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

export function parseSourceFile(file: string, text: string): SourceFile {
  const whole = { start: 0, end: text.length }
  const scripts = isComponent(file) ? scriptsOf(file, text) : [{ ...whole, element: whole, isSetup: false }]
  // Blanks stand in for a component's markup, so that every offset stays true of the file.
  const code = scripts.reduce(
    (kept, { start, end }) => kept.padEnd(start - 1) + (start ? ';' : '') + text.slice(start, end),
    '',
  )
  const extension = isComponent(file) ? languageOf(text) : path.extname(file)
  const { program, syntaxError } = parse(
    code,
    extension.endsWith('tsx') ? 'tsx' : extension.endsWith('ts') ? 'ts' : 'jsx',
  )
  const component = isComponent(file) ? enclosedSetup(file, program, scripts) : undefined
  const functions = listFunctions(file, text, program, component)
  return { file, text, scripts, program, syntaxError, functions, lineStarts: lineStartsOf(text) }
}

export function parse(code: string, lang: ParserOptions['lang']): Pick<SourceFile, 'program' | 'syntaxError'> {
  const isTooDeep = bracketDepth(code) > MOST_BRACKETS
  const { program, errors } = parseSync('', isTooDeep ? '' : code, { ...SETTINGS, lang })
  const tooDeep = `Brackets are nested more than ${MOST_BRACKETS} deep, which is the limit.`
  return { program, syntaxError: isTooDeep ? tooDeep : errors[0]?.message }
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

/** In JavaScript. It also finds what only scope analysis shows, such as a name declared twice. */
export function findSyntaxErrors(code: string): OxcError[] {
  return parseSync('', code, { ...SETTINGS, lang: 'js', showSemanticErrors: true }).errors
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

export function excerpt({ text }: SourceFile, { start, end }: Span, longest = 80): string {
  return shortened(text.slice(start, end), longest)
}
