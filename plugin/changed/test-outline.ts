// Fingerprints for tests. Every recorded run pays for these, so they come from a lexer and not from a parser. Where
// the tokens cannot be followed, more tests count as edited.
import jsTokens from 'js-tokens'
import { hash } from '../targets/hash.ts'

const DECLARES = /^(?:test|it|describe|suite)$/
const SHARES_CODE = /^(?:extend|scoped|override|before|after|around)/
const ENDS_AT_LINE_BREAK = /^(?:return|yield|break|continue)$/

/** A file's tokens without comments and spacing, and the line of each. */
interface Lexed {
  values: string[]
  lines: number[]
}

function lex(code: string, file: string): Lexed {
  const lexed: Lexed = { values: [], lines: [] }
  const { values, lines } = lexed
  let line = 1
  // In a `.ts` file, `<T>` is a type.
  for (const { type, value } of jsTokens(code.replaceAll('\r\n', '\n'), { jsx: !/\.[cm]?ts$/.test(file) as true })) {
    const isGap = type === 'WhiteSpace' || type === 'LineTerminatorSequence' || type.endsWith('Comment')
    const endsStatement = type === 'LineTerminatorSequence' && ENDS_AT_LINE_BREAK.test(values.at(-1) ?? '')
    if (!isGap || endsStatement) {
      // The quote keeps a parenthesis in the text of JSX from counting as one.
      values.push(type === 'JSXText' ? `"${value.replaceAll(/\s*\n\s*/g, '\n')}` : value)
      lines.push(line)
    }
    for (let at = value.indexOf('\n'); at >= 0; at = value.indexOf('\n', at + 1)) line++
  }
  return lexed
}

export function fileFingerprint(code: string, file: string): string {
  return hash(lex(code, file).values.join(''))
}

/** A call of `test` or `describe`, with its whole chain, or the file itself. Its span is in tokens. */
interface Block {
  isTest: boolean
  start: number
  end: number
  /** How many parentheses are open around it. */
  depth: number
  title?: string
  children: Block[]
}

export interface OutlinedTest {
  /** Of its suites and itself. One that is computed is absent. */
  titles: (string | undefined)[]
  lines: [first: number, last: number]
  /** Of its own text. */
  own: string
  /** Also covers all of the suites and the file around it that is no other test and no import. */
  fingerprint: string
}

export interface TestOutline {
  fingerprint: string
  tests: OutlinedTest[]
}

export function outlineTests(code: string, file: string): TestOutline {
  const { values, lines } = lex(code, file)
  const tests: OutlinedTest[] = []

  function visit(block: Block, around: string, titles: OutlinedTest['titles']): void {
    const { start, end, children } = block
    if (children.length === 0) {
      const text = values.slice(start, end).join('')
      // A suite that shows no tests gets them from a function elsewhere.
      const own = block.isTest ? titles : [...titles, undefined]
      tests.push({
        titles: own,
        lines: [lines[start], lines[end - 1]],
        own: hash(text),
        fingerprint: hash(around + text),
      })
      return
    }
    const starts = [start, ...children.map((child) => child.end + Number(values[child.end] === ';'))]
    const shared = starts.map((from, index) => withoutImports(values.slice(from, children[index]?.start ?? end)))
    const inside = hash(around + shared.join(''))
    for (const child of children) visit(child, inside, [...titles, child.title])
  }

  const whole = findBlocks(values)
  if (whole) visit(whole, '', [])
  return { fingerprint: hash(values.join('')), tests }
}

/** A new test often adds a name to an import. One that is there for its effect stays. */
function withoutImports(values: string[]): string {
  let text = ''
  for (let index = 0; index < values.length; index++) {
    const isNamed = values[index] === 'import' && /^[\w${*]/.test(values[index + 1] ?? '') && values[index - 1] !== '.'
    const from = isNamed
      ? values.findIndex((value, at) => at > index && value === 'from' && /^["']/.test(values[at + 1]))
      : -1
    if (from < 0) text += values[index]
    else index = from + 1 + Number(values[from + 2] === ';')
  }
  return text
}

/** Undefined if the parentheses do not balance. */
function findBlocks(values: string[]): Block | undefined {
  const open: Block[] = [{ isTest: false, start: 0, end: values.length, depth: -1, children: [] }]
  let depth = 0
  for (const [index, value] of values.entries()) {
    const block = open.at(-1)!
    const next = values[index + 1] ?? ''
    if (value === '(') {
      if (depth++ === block.depth) block.title = plainTitle(next, values[index + 2])
    } else if (value === ')') {
      if (--depth < Math.max(block.depth, 0)) {
        if (depth < 0) return undefined
        // It was a variable that happens to be called `test`.
        open.pop()
      } else if (depth === block.depth && !/^(?:[.(]$|`)/.test(next)) {
        open.pop()
        block.end = index + 1
        const isShared = values[block.start + 1] === '.' && SHARES_CODE.test(values[block.start + 2])
        if (!isShared) open.at(-1)!.children.push(block)
      }
    } else if ((next === '(' || next === '.') && !block.isTest && DECLARES.test(value) && values[index - 1] !== '.') {
      open.push({ isTest: value === 'test' || value === 'it', start: index, end: index, depth, children: [] })
    }
  }
  return depth === 0 && open.length === 1 ? open[0] : undefined
}

function plainTitle(literal: string, after: string | undefined): string | undefined {
  const isWhole = after === ',' || after === ')'
  return isWhole && /^(["'`])[^\\]*\1$/.test(literal) ? literal.slice(1, -1) : undefined
}
