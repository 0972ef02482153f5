// What the terminal shows when a run ends.
import { join } from 'node:path'
import type { TargetFacts } from '../analysis/facts.ts'
import { hasNamesake } from '../analysis/names.ts'
import { rankBy } from '../analysis/ranking.ts'
import {
  choose,
  code,
  command,
  composeParagraph,
  type Content,
  paragraph,
  say,
  strong,
  table,
  when,
} from '../framework/index.ts'
import { findings } from './findings.ts'
import { INDEX_PAGE, NUMBER_COLUMNS, numbersOf, type RunFacts, runNotice, tally } from './index-page.ts'
import { notRecorded } from './notices.ts'
import { overview } from './summary.ts'
import { digits } from './wording.ts'

const MOST_SUMMARIES = 8
const MOST_ROWS = 10

export interface WrittenRun extends RunFacts {
  outDir: string
}

function label({ info }: TargetFacts): string {
  return hasNamesake(info) ? `${info.file}#${info.name}, line ${info.line}` : info.id
}

/** A path is set as a command, which is never wrapped, so that the terminal can open it. */
function summaryAndPage(facts: TargetFacts, outDir: string): Content {
  const summary = [notRecorded, overview, findings].map((each) => composeParagraph(each, facts))
  return [strong(label(facts)), summary, command(join(outDir, facts.target.report))]
}

function mostCalled({ targets }: WrittenRun): Content {
  const called = rankBy(targets, ({ target }) => target.calls).items
  const shown = called.slice(0, MOST_ROWS)
  if (shown.length === 0) return []
  return [
    shown.length < called.length && `These ${digits(shown.length)} were called most:`,
    table({
      columns: ['Function', ...NUMBER_COLUMNS],
      rows: shown.map((facts) => [code(label(facts)), ...numbersOf(facts).map(({ text }) => text)]),
    }),
  ]
}

export const terminalSummary = paragraph<WrittenRun>('terminal summary', [
  say((run) => composeParagraph(runNotice, run)),
  choose('targets', ({ targets }) => (targets.length > MOST_SUMMARIES ? 'many' : 'few'), {
    few: say(({ targets, outDir }) => targets.map((facts) => summaryAndPage(facts, outDir))),
    many: [say((run) => composeParagraph(tally, run)), say(mostCalled)],
  }),
  when(
    'the index is worth opening',
    ({ targets }) => targets.length !== 1,
    say(({ outDir }) => ['All the reports:', command(join(outDir, INDEX_PAGE))]),
  ),
])
