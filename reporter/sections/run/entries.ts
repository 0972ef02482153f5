import type { Entry } from '../../analysis/run/entries.ts'
import { choose, code, type Content, paragraph, type Phrase, say, table, words } from '../../framework/index.ts'
import { inAuthorsWords } from '../description.ts'
import { counted, digits, series, shortened } from '../wording.ts'
import { named, type RunView } from './mentions.ts'

const MOST_IN_SENTENCE = 3
const LONGEST_PURPOSE = 110

function mention({ facts, library }: Entry, run: RunView): Phrase {
  return [named(facts, run), library && words` (by way of ${code(library)})`]
}

function purpose({ facts: { info } }: Entry): Phrase {
  return info.description
    ? inAuthorsWords(shortened(info.description.split(/(?<=[a-z`)]\.)\s/)[0], LONGEST_PURPOSE))
    : code(info.file)
}

function entryTable(run: RunView): Content {
  return table({
    columns: [
      'Function',
      'Purpose, or file',
      { title: 'Calls from outside', align: 'right' },
      { title: 'Leads to', align: 'right' },
    ],
    rows: run.entries
      .slice(0, run.mostRows)
      .map((entry) => [
        mention(entry, run),
        purpose(entry),
        digits(entry.calls),
        entry.leadsTo > 0 && counted(entry.leadsTo, 'function'),
      ]),
  })
}

export const entries = paragraph<RunView>('where the tests enter', [
  choose(
    'entries',
    ({ entries: { length }, medium }) => {
      if (length === 0) return 'none'
      return medium === 'page' && length > MOST_IN_SENTENCE ? 'a table' : 'a sentence'
    },
    {
      none: [],
      'a sentence': say((run) => {
        const shown = run.entries.slice(0, Math.min(MOST_IN_SENTENCE, run.mostRows))
        return words`The tests enter ${shown.length < run.entries.length && 'above all '}through
          ${series(shown.map((entry) => mention(entry, run)))}.`
      }),
      'a table': say((run) => [
        `The tests enter ${run.entries.length > run.mostRows ? 'above all ' : ''}through these functions:`,
        entryTable(run),
      ]),
    },
  ),
])
