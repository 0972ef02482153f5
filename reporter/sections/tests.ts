import type { TargetFacts } from '../analysis/facts.ts'
import type { Rerun, RerunReason } from '../analysis/tests.ts'
import {
  choose,
  code,
  command,
  type Content,
  paragraph,
  type Phrase,
  say,
  section,
  stop,
  when,
  words,
} from '../framework/index.ts'
import { opensTable, share } from './phrases/charts.ts'
import { aFew, testName } from './phrases/mentions.ts'
import { allOf, capitalised, counted, digits, howMany, numeral, plural, series, times } from './wording.ts'

/** Past the busiest, a list of tests tells nothing more. */
const MOST_TESTS = 10

const callsBy = (calls: number, { target }: TargetFacts): Phrase =>
  share({ value: calls, total: target.calls, text: times(calls), color: 'blue' })

/** `3 of the 21 tests`, or `all 3 tests`. */
function reachingTests({ tests }: TargetFacts): string {
  const { length } = tests.reaching.items
  return length < tests.inRun ? `${numeral(length)} of the ${digits(tests.inRun)} tests` : allOf(length, 'test')
}

function testTable(facts: TargetFacts): Phrase {
  const { items } = facts.tests.reaching
  return opensTable(reachingTests(facts), 'Tests That Reach It', 'blue', {
    columns: ['Test', 'File', 'Calls'],
    items,
    mostRows: MOST_TESTS,
    row: (test) => [
      testName(test),
      [code(test.file), test.project && ` (${test.project})`],
      callsBy(test.calls, facts),
    ],
  })
}

const leader = ({ tests }: TargetFacts): Phrase => testName(tests.reaching.leaders[0])
const mostCalls = (facts: TargetFacts): Phrase => callsBy(facts.tests.reaching.leaders[0].calls, facts)

const reach = paragraph<TargetFacts>('tests that reach it', [
  choose(
    'tests',
    ({ target, tests }) => {
      if (target.calls === 0) return 'never called'
      if (tests.reaching.items.length === 0 && tests.callsUnplaced > 0) return 'unknown'
      return howMany(tests.reaching.items.length)
    },
    {
      'never called': stop,
      unknown: stop,
      none: [say('It was called only outside tests: while files loaded, or from a hook of a whole suite.'), stop],
      one: say((facts) => {
        const [test] = facts.tests.reaching.items
        return words`It was reached by ${reachingTests(facts)}: ${testName(test)}, in ${code(test.file)}.`
      }),
      several: [
        say((facts) => words`It was reached by ${testTable(facts)}.`),
        choose(
          'called it most',
          ({ tests: { reaching } }) => {
            if (reaching.leaders.length === 1) return 'one'
            return reaching.leaders.length < reaching.items.length ? 'a tie' : 'all alike'
          },
          {
            one: say((facts) => words`It was called most in ${leader(facts)}: ${mostCalls(facts)}.`),
            'a tie': say(
              (facts) => words`It was called most in ${leader(facts)} and
                ${counted(facts.tests.reaching.leaders.length - 1, 'other test')}, which tie: ${mostCalls(facts)} each.`,
            ),
            'all alike': say(({ tests }) => `It was called ${times(tests.reaching.leaders[0].calls)} in each.`),
          },
        ),
      ],
    },
  ),
  when(
    'called outside tests',
    ({ tests }) => tests.callsOutside > 0,
    say((facts) => words`Outside any test it was called ${callsBy(facts.tests.callsOutside, facts)}.`),
  ),
  when(
    'some failed',
    ({ tests }) => tests.failed.length > 0,
    say(({ tests: { failed } }) => words`The ${plural(failed.length, 'test')} ${aFew(failed, testName)} failed.`),
  ),
])

const unplaced = paragraph<TargetFacts>('calls in unknown tests', [
  when(
    'there are some',
    ({ tests }) => tests.callsUnplaced > 0,
    say(
      (facts) => words`It was called ${callsBy(facts.tests.callsUnplaced, facts)} by work that belongs to no one
        test for certain, such as a timer that was left behind, or tests that ran side by side.`,
    ),
  ),
])

const REASONS: Record<RerunReason, string> = {
  deepest: 'the deepest call',
  slowest: 'the slowest call',
  'slowest timed': 'the slowest call in the timed sample',
  throwing: 'a call that threw',
  busiest: 'its heaviest use',
  'tied busiest': 'one of its heaviest uses',
}

function commandsOf({ command: rerun, explainCommand }: Rerun): Content {
  return [command(rerun), 'To follow its calls there, with their values:', command(explainCommand)]
}

function rerunWithReasons(rerun: Rerun): Content {
  const { test, reasons } = rerun
  const has = series(reasons.map((reason) => REASONS[reason])).join('')
  return [
    `${capitalised(has)} ${plural(reasons.length, 'was', 'were')} in ${testName(test)}. To rerun it:`,
    commandsOf(rerun),
  ]
}

const reruns = paragraph<TargetFacts>('rerun commands', [
  choose('tests', ({ tests }) => howMany(tests.reaching.items.length), {
    none: [],
    one: say(({ tests }) => ['To rerun that test:', commandsOf(tests.reruns[0])]),
    several: say(({ tests }) => tests.reruns.map(rerunWithReasons)),
  }),
])

export const tests = section('Tests', [reach, unplaced, reruns])
