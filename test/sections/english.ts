// Mechanical checks on English, over every run of words in a document tree.
import { plainText } from '../../reporter/framework/index.ts'

const NOUNS =
  '(call|caller|callee|time|level|test|error|path|trip|function|module|file|item|character|kind|other|target)'

const FAULTS = {
  'a value leaked': /undefined|NaN|Infinity|\[object|\bnull\b|\de[+-]\d/,
  'bad spacing': / {2}| [.,;:)]|\( |[,;:](?=[a-zA-Z‹])|[a-z]‹|›[a-zA-Z]|^ | $/,
  'doubled punctuation': /[.,;:][.,;:]/,
  'a doubled word': /\b([a-z]+) \1\b/i,
  'one of a plural': new RegExp(`(?<![\\d,.]|to )\\b(1|one) (recorded |possible |other )?${NOUNS}s\\b`, 'i'),
  'many of a singular': new RegExp(`\\b(?<!(line|[Ll]evel) )([02-9]|\\d\\d+|both) ${NOUNS}\\b(?!s| [a-z]+s\\b)`),
  'digits where a word is due': /(?<![\d,.])\b([012] times|all [12]\b(?!,\d)|0 calls)/i,
  'ungrouped digits': /(?<![\d.^])\d{4}/,
  'a wrong article': /\ba [aeio]|\ban [^aeiou‹]/,
  'a sentence in lower case': /\. [a-z]/,
  'a wrong verb':
    /\b(one call|the only \w+) (were|are)\b|(?<!(of|to) (the|its) [\d,]+ )\b(calls|tests|paths) (was|is)\b/i,
}

/** Names from the program are not English, so they are masked. */
function wordsOf(inlines) {
  return inlines
    .map((node) => {
      if (typeof node === 'string') return node
      return node.type === 'code' ? '‹x›' : wordsOf(node.children ?? node.text)
    })
    .join('')
}

function faultsInWords(inlines, wholeSentences) {
  const text = wordsOf(inlines)
  const faults = Object.keys(FAULTS).filter((fault) => FAULTS[fault].test(text))
  if (wholeSentences) {
    if (!/^[A-Z‹\d].*[.:]$/.test(text)) faults.push('not whole sentences')
    const sentences = plainText(inlines).split(/(?<=\.) /)
    if (new Set(sentences).size < sentences.length) faults.push('a repeated sentence')
  }
  return faults.map((fault) => `${fault}: ${plainText(inlines)}`)
}

function faultsInCharts(inlines) {
  return inlines.flatMap((node) => {
    if (node.type === 'progress-bar' && !(node.value > 0 && node.value < node.total)) {
      return `a bar of ${node.value} in ${node.total}: ${plainText(inlines)}`
    }
    if (node.type === 'bar-chart' && node.bars.length < 2) return `a chart of one bar: ${plainText(inlines)}`
    if (node.type === 'highlight') return faultsIn(node.content)
    return node.children ? faultsInCharts(node.children) : []
  })
}

export function faultsIn(blocks) {
  const check = (inlines, wholeSentences) => [...faultsInWords(inlines, wholeSentences), ...faultsInCharts(inlines)]
  return blocks.flatMap((block) => {
    if (block.type === 'prose') return check(block.children, true)
    if (block.items) return block.items.flatMap((item) => check(item, block.type === 'findings'))
    if (block.rows) return block.rows.flatMap((row) => row.cells.flatMap((cell) => check(cell, false)))
    return block.children ? faultsIn(block.children) : []
  })
}
