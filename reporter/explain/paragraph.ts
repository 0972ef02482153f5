// What happened in the test, in a few sentences, and the places to look first.
import { sum } from 'd3-array'
import { MASK } from '../../common/secret-names.ts'
import {
  choose,
  code,
  findings,
  given,
  link,
  list,
  paragraph,
  type Phrase,
  prose,
  say,
  stop,
  strong,
  when,
  words,
} from '../framework/index.ts'
import { counted, digits, duration, howMany, percent, plural, series, shortened } from '../sections/wording.ts'
import { catcherOf, durationOf, lastLineOf, slowCalls, stillRunning, totalCalls } from './calls.ts'
import { differenceOf } from './difference.ts'
import type { Call, Explanation, Failure, Suspect } from './model.ts'
import { quotedCall, quotedValue, reasonText } from './reasons.ts'
import { originOfFailure } from './suspects/errors.ts'

const HEADING = 'Look first at'
const LONGEST_MESSAGE = 200
/** With this many calls, watching them takes a noticeable part of a usual time limit. */
const MANY_CALLS = 1_000_000

const where = (call: Call): Phrase => words`${code(call.fn.name)} (${call.fn.file}:${String(lastLineOf(call))})`

function failed({ name, message, line }: Failure): Phrase {
  const text = name === 'AssertionError' ? message.replace(' // Object.is equality', '') : `${name}: ${message}`
  return [
    'The test failed',
    line !== undefined && ` on line ${line}`,
    ': ',
    code(shortened(text, LONGEST_MESSAGE)),
    '.',
  ]
}

function callCount({ callsTo }: Explanation): string {
  const named = [...callsTo].filter(([{ partOf }]) => !partOf)
  const counts = (named.length > 0 ? named : [...callsTo]).map(([, calls]) => calls)
  const aside = counts.length < callsTo.size ? ', not counting callbacks' : ''
  return `${counted(sum(counts), 'call')} to ${counted(counts.length, 'function')} of the project${aside}`
}

/** The function that took most of the calls, where there are enough for that to matter. */
function busiest({ callsTo }: Explanation): { name: string; calls: number } | undefined {
  const [first, ...others] = [...callsTo].filter(([{ partOf }]) => !partOf).sort((a, b) => b[1] - a[1])
  const rest = sum(others, ([, calls]) => calls)
  return rest > 0 && first[1] >= Math.max(rest, 100) ? { name: first[0].name, calls: first[1] } : undefined
}

function swallowed({ listed }: Explanation): Call[] {
  return listed.filter((call) => call.isOrigin && catcherOf(call))
}

export const outcome = paragraph<Explanation>('outcome', [
  choose('state', ({ test, timedOut, wasStopped }) => (wasStopped ? 'stopped' : timedOut ? 'timed out' : test.state), {
    passed: say('The test passed.'),
    skipped: [say('The test was skipped.'), when('it had started', ({ wasWatched }) => wasWatched, [], stop)],
    pending: [say('The test did not end, since its worker died or the run was cancelled. Its calls are lost.'), stop],
    stopped: say(
      ({ durationMs }) =>
        `The test ran for ${duration(durationMs)} without ending, past its time limit, so it was stopped.`,
    ),
    'timed out': say(({ durationMs }) => `The test timed out after ${duration(durationMs)}.`),
    failed: given(
      'its error',
      ({ test }) => test.failure,
      [
        say(failed),
        given(
          'the message hides the difference',
          differenceOf,
          say(({ got, wanted }) => words`It got ${code(got)} where it expected ${code(wanted)}.`),
        ),
      ],
      say('The test failed.'),
    ),
  }),
  when('it was watched', ({ wasWatched }) => wasWatched, [], [say('Nothing is known of its calls.'), stop]),
  when(
    'it made calls',
    ({ callsTo }) => callsTo.size > 0,
    [],
    [
      say(
        'No function of the project began to run. Libraries, test files and what ran before the test are not watched.',
      ),
      stop,
    ],
  ),
  say((explanation) => words`It made ${callCount(explanation)}.`),
  given(
    'one function took most',
    busiest,
    say(({ name, calls }) => words`Of those, ${calls} went to ${code(name)}.`),
  ),
])

function onBase({ commit, state, departure }: NonNullable<Explanation['base']>): Phrase {
  const base = words`the base, ${code(commit.slice(0, 7))}`
  if (state === undefined) return words`Its file does not load against ${base}.`
  const ending = { passed: 'passed', failed: 'failed', skipped: 'was skipped', pending: 'did not end' }[state]
  const difference = departure
    ? words`The first call to differ is ${quotedCall(departure.call)}, where the base had ${quotedCall(departure.onBase)}.`
    : 'No listed call got the same arguments there and showed another result.'
  return words`On ${base}, the test ${ending}. ${difference}`
}

export const events = paragraph<Explanation>('events', [
  given('it also ran on a base', ({ base }: Explanation) => base, say(onBase)),
  given(
    'the error came from the project',
    originOfFailure,
    say((call) => words`The error was thrown in ${where(call)}.`),
    // As when a parameter's pattern fails, before the body has begun.
    given(
      'its stack starts there',
      ({ test }) => test.failure?.thrownAt,
      say((place) => `The error was made at ${place}.`),
    ),
  ),
  choose('errors were caught', (explanation) => howMany(swallowed(explanation).length), {
    none: [],
    one: say((explanation) => {
      const [call] = swallowed(explanation)
      return words`${where(call)} threw ${quotedValue(call.value)}, which ended in ${code(catcherOf(call)!.fn.name)}.`
    }),
    several: say((explanation) => {
      const calls = swallowed(explanation)
      const count = `${explanation.listed.length < totalCalls(explanation) ? 'At least ' : ''}${digits(calls.length)}`
      return words`${count} errors were thrown and caught on the way, the first from ${where(calls[0])}.`
    }),
  }),
  given(
    'calls had not ended',
    (explanation) => (stillRunning(explanation).length > 0 ? explanation : undefined),
    say((explanation) => {
      const calls = stillRunning(explanation)
      const named = [
        ...calls.slice(0, 2).map((call) => quotedCall(call, false)),
        ...(calls.length > 2 ? [counted(calls.length - 2, 'other call')] : []),
      ]
      return words`At its end, ${series(named)} ${plural(calls.length, 'was', 'were')} still ${explanation.wasStopped ? 'running' : 'waiting'}.`
    }),
  ),
  given(
    'a call was slow',
    (explanation) => slowCalls(explanation).map((call) => ({ call, ofMs: explanation.durationMs }))[0],
    say(
      ({ call, ofMs }) =>
        words`The call ${quotedCall(call, false)} took ${duration(durationOf(call))}, ${percent(durationOf(call), ofMs)} of the test's time.`,
    ),
  ),
  when(
    'watching may have cost the time',
    (explanation) => explanation.timedOut && totalCalls(explanation) > MANY_CALLS,
    say(
      words`Watching slows each call, so the test may only need a longer limit: add ${code('-- --testTimeout=60000')}.`,
    ),
  ),
  when(
    'secrets are masked',
    ({ hasMasks }) => hasMasks,
    say(words`Secrets are shown as ${MASK}, unless you pass ${code('--reveal')}.`),
  ),
])

/** On a page, the place links to the call. */
function suspectText({ call, line, reasons }: Suspect, anchor: string): Phrase {
  return [
    link(`${call.fn.file}:${line}`, `#${anchor}${call.order}`),
    ', in ',
    quotedCall(call),
    '.',
    reasons.map((reason) => [' ', reasonText(reason, call)]),
  ]
}

export const suspects = paragraph<Explanation & { anchor?: string }>('suspects', [
  when('it failed with calls to suspect', ({ test, listed }) => test.state === 'failed' && listed.length > 0, [], stop),
  when(
    'there are some',
    (explanation) => explanation.suspects.length > 0,
    say(({ suspects: all, anchor = '' }) => {
      const items = all.map((each) => suspectText(each, anchor))
      // In a terminal, findings have no numbers for the tree to refer to.
      return anchor ? findings(items, HEADING) : [prose(strong(HEADING)), list(items, { ordered: true })]
    }),
    say(
      ({ passingTests }) =>
        `No call stands out as a suspect${passingTests === 0 ? ', and its file has no passing test to compare with' : ''}.`,
    ),
  ),
])
