// From explanations to the four formats.
import { MASK } from '../../common/secret-names.ts'
import { codeBlock } from '../framework/compilers/markdown-text.ts'
import { toMarkdown } from '../framework/compilers/markdown.ts'
import { toText } from '../framework/compilers/text.ts'
import { documentOf } from './document.ts'
import { checkFocus, focusRows } from './focus.ts'
import { toJson } from './json.ts'
import { highlightsOf } from './highlights.ts'
import type { Explanation } from './model.ts'
import { toPage } from './page.ts'
import { drawRows } from './rows.ts'
import { CallTree } from './tree.ts'

export type Format = 'text' | 'markdown' | 'json' | 'html'

/** With the empty line that ends it. */
const MOST_LINES = 80
const LEAST_TREE_LINES = 20

export interface RenderOptions {
  focus: string | undefined
  depth: number | undefined
  /** Whether JSON is a list, however many explanations there are. */
  isList: boolean
  width: number
  color: boolean
  readSource: (file: string) => string
}

export function renderExplanations(explanations: Explanation[], format: Format, options: RenderOptions): string {
  const { focus, depth, isList } = options
  if (focus !== undefined) checkFocus(focus, explanations)
  if (format === 'html') return toPage(explanations, options.readSource, focus)
  if (format === 'json') {
    const all = explanations.map((each) => toJson(each, focus, depth))
    return `${JSON.stringify(isList ? all : all[0])}\n`
  }
  if (explanations.length === 0) return 'No test failed.\n'
  return explanations
    .map((each) => {
      const text = renderOne(each, format, options)
      // Where all that is masked is folded away, only the sentence on masks would have one.
      return each.hasMasks && text.split(MASK).length === 2
        ? renderOne({ ...each, hasMasks: false }, format, options)
        : text
    })
    .join('\n')
}

function renderOne(explanation: Explanation, format: 'text' | 'markdown', options: RenderOptions): string {
  const { focus, depth, width } = options
  const color = options.color && format === 'text'
  const document = documentOf(explanation)
  const prose = format === 'text' ? toText(document, { width, color }) : toMarkdown(document)
  if (explanation.listed.length === 0) return prose

  const around = prose.split('\n').length + (format === 'text' ? 1 : 3)
  const lines = depth === undefined ? Math.max(MOST_LINES - around, LEAST_TREE_LINES) : Infinity
  const highlights = highlightsOf(explanation)
  const tree = new CallTree(explanation, highlights)
  const rows =
    focus !== undefined
      ? focusRows(explanation, focus, highlights, lines, depth)
      : depth
        ? tree.toDepth(depth)
        : tree.within(lines)
  const drawn = drawRows(rows, width, color)
  return `${prose}\n${format === 'text' ? drawn : codeBlock(drawn, 'text')}\n`
}
