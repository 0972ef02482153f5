// Fingerprints for whole suites. Every recorded run pays for these, and a parser or tokenizer costs several times as
// much, so two regular expressions do the work. Where they cannot follow the code, more tests count as edited.
import { hash } from '../../targets/hash.ts'

const LITERAL = [
  /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"/,
  /'[^'\\\n]*(?:\\[^][^'\\\n]*)*'/,
  /`[^`\\]*(?:\\[^][^`\\]*)*`/,
  // A slash opens a regular expression where no operand stands before it.
  /\/(?<=(?:[(,=:[!&|?{;]|=>|\breturn)[\s\0]*\/)(?![*/])(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//,
]
  .map(({ source }) => source)
  .join('|')

const GAP = '\0'
const LITERAL_OR_GAP = new RegExp(`(${LITERAL})|(?<!:)//.*|/\\*[^]*?\\*/|\\s+`, 'g')
const LITERAL_OR_STRUCTURE = new RegExp(
  `${LITERAL}|[()]|(?<![\\w$.]\\0*\\.\\0*|[\\w$.])(?:test|it|describe|suite)\\b(?=\\0*[.(])`,
  'g',
)
const CHAIN_GOES_ON = /\0*[.(`]/y
const PLAIN_TITLE = /\0*(?:"([^"\\]*)"|'([^'\\]*)'|`([^`\\$]*)`)\0*[,)]/y
const SHARED_CODE = /^\w+\0*\.\0*(?:extend|scoped|override|before|after|around)/
const NAMED_IMPORT = /(?<![\w$.])import[\0{*][\w$\0{},*]*?from\0*(?:"[^"]*"|'[^']*')\0*;?/g

/** Marks where the comments and spacing were, and leaves literals as they are. */
function markGaps(code: string): string {
  return code.replaceAll('\r\n', '\n').replace(LITERAL_OR_GAP, `$1${GAP}`)
}

function hashMarked(marked: string): string {
  return hash(marked.replaceAll(GAP, ''))
}

export function fileFingerprint(code: string): string {
  return hashMarked(markGaps(code))
}

/** A call of `test` or `describe`, with its whole chain, or the file itself. */
interface Block {
  isTest: boolean
  start: number
  end: number
  /** How many parentheses are open around it. */
  depth: number
  title?: string
  children: Block[]
}

export interface TestOutline {
  fingerprint: string
  /**
   * Each test's fingerprint covers its own text, and all of the suites and the file around it that is no other test.
   * Imports are left out: a new test often adds a name to one. `title` is absent where it is computed.
   */
  tests: { title?: string; fingerprint: string }[]
}

export function outlineTests(code: string): TestOutline {
  const marked = markGaps(code)
  const tests: TestOutline['tests'] = []

  function visit(block: Block, around: string): void {
    // A suite that shows no tests gets them from a function elsewhere.
    if (block.children.length === 0) {
      tests.push({
        title: block.isTest ? block.title : undefined,
        fingerprint: hashMarked(around + marked.slice(block.start, block.end)),
      })
      return
    }
    const starts = [block.start, ...block.children.map(({ end }) => end)]
    const own = starts.map((start, index) => marked.slice(start, block.children[index]?.start ?? block.end))
    const shared = own.map((text) => text.replace(/^\0*;/, '').replace(NAMED_IMPORT, '')).join('')
    const inside = hashMarked(around + shared)
    for (const child of block.children) visit(child, inside)
  }

  const file = findBlocks(marked)
  if (file) visit(file, '')
  return { fingerprint: hashMarked(marked), tests }
}

/** Undefined if the parentheses do not balance, as those in the text of JSX need not. */
function findBlocks(marked: string): Block | undefined {
  const open: Block[] = [{ isTest: false, start: 0, end: marked.length, depth: -1, children: [] }]
  const at = (pattern: RegExp, index: number): RegExpExecArray | null => {
    pattern.lastIndex = index
    return pattern.exec(marked)
  }
  let depth = 0
  for (const { 0: token, index } of marked.matchAll(LITERAL_OR_STRUCTURE)) {
    const block = open.at(-1)!
    if (token === '(') {
      if (depth++ === block.depth)
        block.title = at(PLAIN_TITLE, index + 1)
          ?.slice(1)
          .join('')
    } else if (token === ')') {
      if (--depth < Math.max(block.depth, 0)) {
        if (depth < 0) return undefined
        // It was a variable that happens to be called `test`.
        open.pop()
      } else if (depth === block.depth && !at(CHAIN_GOES_ON, index + 1)) {
        open.pop()
        block.end = index + 1
        const isDeclaration = !SHARED_CODE.test(marked.slice(block.start, block.start + 40))
        if (isDeclaration) open.at(-1)!.children.push(block)
      }
    } else if (/^\w/.test(token) && !block.isTest) {
      open.push({ isTest: token === 'test' || token === 'it', start: index, end: index, depth, children: [] })
    }
  }
  return depth === 0 && open.length === 1 ? open[0] : undefined
}
