import type { OwnTime } from '../../analysis/run/own-time.ts'
import type { SlowTest } from '../../analysis/run/slow-tests.ts'
import { choose, code, type Content, paragraph, type Phrase, say, table, when, words } from '../../framework/index.ts'
import { describeParty, lineNumbers, ownLines, testName } from '../phrases/mentions.ts'
import { digits, duration, roughPercent, shortened } from '../wording.ts'
import { named, namedWithFile, type RunView } from './mentions.ts'

/** Less is not worth a row. */
const LEAST_MS = 1
const LONGEST_NAME_IN_TERMINAL = 50

export function ownDuration({ ms, isRough, isEstimate }: OwnTime): string {
  return isRough ? `roughly ${duration(ms, 1)}` : `${isEstimate ? 'about ' : ''}${duration(ms)}`
}

export function mostlyIn({ mostlyIn: callee }: OwnTime): Phrase {
  return callee && words`, mostly in ${describeParty(callee)} on ${lineNumbers(ownLines(callee))}`
}

const asShown = ({ ms, isRough }: OwnTime): number => Number(ms.toPrecision(isRough ? 1 : 2))

function costliest({ ownTimes, mostRows }: RunView): OwnTime[] {
  const shown = ownTimes.items.filter(({ ms }) => ms >= LEAST_MS).slice(0, mostRows)
  return shown.sort((a, b) => asShown(b) - asShown(a))
}

/** The names come last, where a long one pushes no figure out of sight. */
function ownTimeTable(run: RunView): Content {
  return table({
    columns: [{ title: 'Own time', align: 'right' }, { title: 'Calls', align: 'right' }, 'Function'],
    rows: costliest(run).map((own) => [
      ownDuration(own),
      digits(own.facts.target.calls),
      [namedWithFile(own.facts, run), mostlyIn(own)],
    ]),
  })
}

export const ownTime = paragraph<RunView>('own time', [
  choose(
    'time',
    (run) => {
      if (run.targets.every(({ target }) => target.time.timedCalls === 0)) return 'none timed'
      return costliest(run).length > 0 ? 'some stand out' : 'none stands out'
    },
    {
      'none timed': [],
      'none stands out': say('No function was seen to take a millisecond of its own.'),
      'some stand out': say((run) => [
        'The most own time, with the built-ins and libraries that each calls:',
        ownTimeTable(run),
      ]),
    },
  ),
])

function spentOn({ spentOn: cause, ms: testMs }: SlowTest, run: RunView): Phrase {
  if (!cause) return 'no target that stands out'
  const { facts, ms, how } = cause
  const time = how === 'running' && facts.time.sampled ? roughPercent(ms, testMs) : duration(ms)
  return words`${time} in ${how === 'calling' && 'one call to '}${run.medium === 'page' ? named(facts, run) : code(facts.info.name)}`
}

function slowTestTable(run: RunView): Content {
  const name = ({ test }: SlowTest): Phrase =>
    run.medium === 'page'
      ? words`${testName(test)} in ${code(test.file)}`
      : `“${shortened(test.titles.at(-1) ?? test.name, LONGEST_NAME_IN_TERMINAL)}”`
  const mostRows = run.medium === 'page' ? 5 : Math.min(3, run.mostRows)
  return table({
    columns: ['Test', { title: 'Took', align: 'right' }, 'Spent on'],
    rows: run.slowTests.slice(0, mostRows).map((slow) => [name(slow), duration(slow.ms), spentOn(slow, run)]),
  })
}

export const slowTests = paragraph<RunView>('slowest tests', [
  when(
    'some are slow',
    (run) => run.slowTests.length > 0,
    say((run) => ['The slowest tests, as timed while they were recorded:', slowTestTable(run)]),
  ),
])
