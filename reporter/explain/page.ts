// The page: the paragraph as the framework writes it, and under it an explorer that a script fills from JSON.
import { obtain } from '../../common/maps.ts'
import { printable } from '../../common/safe-text.ts'
import { toHtmlWithExplorers } from '../framework/compilers/html/page.ts'
import { highlightLines } from '../framework/compilers/html/syntax.ts'
import { render } from '../framework/compilers/html/templates.ts'
import { type Document, prose } from '../framework/index.ts'
import { counted } from '../sections/wording.ts'
import { callText, visitText } from './call-text.ts'
import { totalCalls } from './calls.ts'
import { documentOf, placeOf } from './document.ts'
import { highlightsOf } from './highlights.ts'
import type { Call, Explanation, ObservedFunction } from './model.ts'

const ROW_LENGTH = 240
const ENDINGS = ['returned', 'threw', 'unfinished']

type ReadSource = (file: string) => string

export function toPage(explanations: Explanation[], readSource: ReadSource, focus: string | undefined): string {
  const anchorOf = (index: number): string => `call-${index}-`
  const documents = explanations.map((each, index) => documentOf(each, anchorOf(index)))
  const [first] = documents
  const document: Document =
    documents.length === 1
      ? { ...first, sections: explanations[0].listed.length > 0 ? [{ title: 'Calls', blocks: [] }] : [] }
      : {
          type: 'document',
          title: documents.length > 0 ? `${counted(documents.length, 'test')} failed` : 'No test failed',
          titleIsCode: false,
          subtitle: [],
          header: [],
          links: [],
          sections: documents.map(({ title, header }, index) => ({
            title,
            blocks: [prose(placeOf(explanations[index])), ...header],
          })),
        }
  const explorers = explanations.map((explanation, index) => {
    if (explanation.listed.length === 0) return ''
    const data = { ...dataOf(explanation, readSource), search: focus ?? '' }
    return render('explorer', { anchor: anchorOf(index), data: JSON.stringify(data).replaceAll('<', '\\u003c') })
  })
  return toHtmlWithExplorers(document, explorers)
}

/** templates/scripts/explorer/calls.js reads it. A call is a list, since there may be 100,000. */
function dataOf(explanation: Explanation, readSource: ReadSource): object {
  const { listed, unlisted, callsTo } = explanation
  const highlights = highlightsOf(explanation)
  const functions = new Map<ObservedFunction, number>()
  const files = new Map<string, string[]>()
  const countOf = (rows: Call['unlisted']): number => rows.reduce((sum, { calls }) => sum + calls, 0)

  const calls = listed.map((call) => {
    const { fn, order, parent, startMs, endMs, visits } = call
    const { head, outcome } = callText(call, ROW_LENGTH)
    return [
      order,
      parent?.order ?? -1,
      obtain(functions, fn, () => functions.size),
      ENDINGS.indexOf(call.ending),
      printable(head),
      printable(outcome),
      ...[startMs, endMs].map((ms) => Math.round(ms * 1e6)),
      countOf(call.unlisted),
      call.args.map(printable),
      printable(call.value),
      printable(call.receiver ?? ''),
      visits?.map(([point, value]) => [fn.points[point].line, printable(visitText(call, point, value, ROW_LENGTH))]) ??
        [],
      call.visitCount - (visits?.length ?? 0),
    ]
  })
  const sourceOf = ({ file, line, lastLine }: ObservedFunction): string[] =>
    obtain(files, file, () =>
      highlightLines(readSource(file).replace(/^\uFEFF|\r(?=\n)/g, ''), file.endsWith('x')),
    ).slice(line - 1, lastLine)
  return {
    calls,
    functions: [...functions.keys()].map((fn) => {
      const { name, file, line, parameters } = fn
      return {
        name: printable(name),
        file: printable(file),
        line,
        parameters,
        calls: callsTo.get(fn),
        source: sourceOf(fn),
      }
    }),
    highlights: [...highlights].map(([{ order }, { text, brief = text, tone }]) => [order, printable(brief), tone]),
    suspectLines: explanation.suspects.map(({ call, line }) => [call.order, line]),
    unlisted: countOf(unlisted),
    total: totalCalls(explanation),
  }
}
