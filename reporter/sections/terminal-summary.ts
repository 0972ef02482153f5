// What the terminal shows when a run ends.
import { join } from 'node:path'
import type { TargetFacts } from '../analysis/facts.ts'
import {
  choose,
  command,
  composeParagraph,
  composePhrase,
  type Content,
  paragraph,
  prose,
  say,
  strong,
  when,
} from '../framework/index.ts'
import { findings } from './findings.ts'
import { INDEX_PAGE, runNotice, tally } from './index-page.ts'
import { notRecorded } from './notices.ts'
import { entries } from './run/entries.ts'
import { errorSources } from './run/errors.ts'
import { runFindings } from './run/findings.ts'
import { label, type RunView } from './run/mentions.ts'
import { ownTime, slowTests } from './run/time.ts'
import { overview } from './summary.ts'

/** More targets than this are told as a whole. */
export const MOST_TOLD_SINGLY = 8

export interface WrittenRun extends RunView {
  /** Where the pages are, if there are any. */
  outDir?: string
}

/** A function in about ten lines. */
export function inBrief(facts: TargetFacts): Content {
  return [strong(label(facts)), [notRecorded, overview, findings].map((each) => composeParagraph(each, facts))]
}

/** A path is set as a command, which is never wrapped, so that the terminal can open it. */
const pathTo = (page: string, { outDir }: WrittenRun): Content => outDir !== undefined && command(join(outDir, page))

export const terminalSummary = paragraph<WrittenRun>('terminal summary', [
  say((run) => composeParagraph(runNotice, run)),
  choose('targets', ({ targets }) => (targets.length > MOST_TOLD_SINGLY ? 'many' : 'few'), {
    few: say((run) => run.targets.map((facts) => [inBrief(facts), pathTo(facts.target.report, run)])),
    many: [
      say((run) => [tally, entries].flatMap((each) => [composePhrase(each, run), ' '])),
      say((run) => [runFindings, ownTime, slowTests, errorSources].map((each) => composeParagraph(each, run))),
    ],
  }),
  when(
    'the index is worth opening',
    ({ targets, outDir }) => targets.length !== 1 && outDir !== undefined,
    say((run) => [prose('All the reports:'), pathTo(INDEX_PAGE, run)]),
  ),
])
