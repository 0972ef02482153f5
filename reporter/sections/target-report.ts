import type { TargetFacts } from '../analysis/facts.ts'
import { code, composeParagraph, paragraph, type Report, say, type Section, words } from '../framework/index.ts'
import type { Gap } from '../profile/model.ts'
import { calls } from './calls.ts'
import { description } from './description.ts'
import { exceptions } from './exceptions.ts'
import { findings } from './findings.ts'
import { growth } from './growth.ts'
import { incompleteRun, notRecorded } from './notices.ts'
import { paths } from './paths.ts'
import { source } from './source.ts'
import { summary } from './summary.ts'
import { tests } from './tests.ts'
import { time } from './time.ts'
import { values } from './values.ts'

/** The report on any one target of a run. A user's own sections come last but for the source. */
export function targetReport(gaps: readonly Gap[], ownSections: readonly Section<TargetFacts>[]): Report<TargetFacts> {
  // The same for every target, and a run can have thousands of both.
  const runNotice = paragraph<TargetFacts>('notice on the run', say(composeParagraph(incompleteRun, gaps)))
  return {
    title: ({ info }) => info.name,
    titleIsCode: true,
    subtitle: ({ info }) => words`${code(info.file)}, line ${String(info.line)}`,
    header: [runNotice, notRecorded, description, findings],
    sections: [summary, calls, time, growth, exceptions, paths, values, tests, ...ownSections, source],
  }
}
