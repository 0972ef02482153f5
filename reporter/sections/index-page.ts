// The report on a whole run.
import type { Run } from '../analysis/run/facts.ts'
import { choose, composeParagraph, paragraph, type Report, say, section } from '../framework/index.ts'
import { incompleteRun } from './notices.ts'
import { allFunctions } from './run/all-functions.ts'
import { callMap } from './run/call-map.ts'
import { entries } from './run/entries.ts'
import { errorSources } from './run/errors.ts'
import { runFindings } from './run/findings.ts'
import type { RunView } from './run/mentions.ts'
import { ownTime, slowTests } from './run/time.ts'
import { allOf, capitalised, counted, digits, plural } from './wording.ts'

export const INDEX_PAGE = 'index.html'

export const tally = paragraph<Run>('functions called', [
  choose(
    'called',
    ({ targets }) => {
      if (targets.length === 0) return 'no targets'
      if (calledIn(targets) === targets.length) return 'all'
      return calledIn(targets) === 0 ? 'none' : 'some'
    },
    {
      'no targets': say('This run had no targets.'),
      all: say(
        ({ targets: { length } }) => `${capitalised(allOf(length, 'target'))} ${plural(length, 'was', 'were')} called.`,
      ),
      none: say(({ targets: { length } }) => `No call to the ${counted(length, 'target')} was recorded.`),
      some: say(
        ({ targets }) =>
          `Calls were recorded for ${digits(calledIn(targets))} of the ${digits(targets.length)} targets.`,
      ),
    },
  ),
])

function calledIn(targets: Run['targets']): number {
  return targets.filter(({ target }) => target.calls > 0).length
}

export const runNotice = paragraph<Run>(
  'notice on the run',
  say(({ gaps }) => composeParagraph(incompleteRun, gaps)),
)

export const indexPage: Report<RunView> = {
  title: 'Code Execution Reports',
  subtitle: ({ targets, testsThatRan }) =>
    `${capitalised(counted(targets.length, 'target'))} in ${counted(new Set(targets.map(({ info }) => info.file)).size, 'file')}, under ${counted(testsThatRan, 'test')}`,
  header: [runNotice, tally, runFindings],
  sections: [
    section('Entry points', [entries]),
    section('Who calls whom', [callMap]),
    section('Time', [ownTime, slowTests]),
    section('Errors', [errorSources]),
    section('All functions', [allFunctions]),
  ],
}
