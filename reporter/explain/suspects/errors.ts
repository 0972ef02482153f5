// Clues from calls that threw, or never ended.
import { greatest } from 'd3-array'
import { ancestorsOf, catcherOf, lastLineOf, stillRunning } from '../calls.ts'
import type { Call, Explanation, Failure } from '../model.ts'
import type { Clue } from './clue.ts'

const NO_ERROR =
  /^expected \[Function.*] to throw (?:an error|\w+)$|^promise resolved .* instead of rejecting|^Missing expected exception/s
const ON_MOCK = /^expected .* to (?:not )?(?:be|have been) (?:last )?called/s
const MOST_CALLERS = 2
/** A preview and an assertion's message both cut a long message short. */
const COMPARED_LENGTH = 24

/** The call that threw the error which failed the test, or which an assertion did not expect. */
export function originOfFailure({ listed, test: { failure } }: Explanation): Call | undefined {
  return failure && listed.findLast((call) => call.isOrigin && isErrorOf(failure, call.value))
}

function isErrorOf({ message, actual = '' }: Failure, preview: string): boolean {
  const letters = (text: string): string => text.replace(/\\[nt]|[^\p{L}\d]/gu, '')
  const thrown = letters(/'((?:[^'\\]|\\.)*)'/.exec(preview)?.[1] ?? preview).slice(0, COMPARED_LENGTH)
  return thrown !== '' && letters(message + actual).includes(thrown)
}

export function* errorClues(explanation: Explanation): Generator<Clue> {
  const { listed, lastRound, timedOut, wasStopped } = explanation
  if (timedOut) {
    for (const call of stillRunning(explanation)) {
      const looping = wasStopped ? greatest([call, ...ancestorsOf(call)], ({ visitCount }) => visitCount)! : call
      yield {
        call: looping,
        line: lastLineOf(looping),
        weight: 3,
        reason: { kind: wasStopped ? 'endless' : 'waiting' },
      }
    }
  }
  const origin = originOfFailure(explanation)
  if (origin) {
    yield { call: origin, line: lastLineOf(origin), weight: 2, reason: { kind: 'origin' } }
    // A check that throws is seldom wrong itself, so those who gave it its arguments come next.
    for (const [index, call] of [...ancestorsOf(origin)].slice(0, MOST_CALLERS).entries()) {
      yield {
        call,
        line: lastLineOf(call),
        weight: 0.8 / (index + 1),
        reason: { kind: 'led to error', callee: origin },
      }
    }
  }
  const asserted = explanation.calls.filter(({ round }) => round === lastRound)
  const message = explanation.test.failure?.message ?? ''
  const quiet = NO_ERROR.test(message) && asserted.at(-1)
  if (quiet && quiet.ending === 'returned')
    yield { call: quiet, line: lastLineOf(quiet), weight: 0.7, reason: { kind: 'did not throw' } }
  const mocked = ON_MOCK.test(message) && asserted.findLast(({ args }) => args.some((arg) => arg.includes('ƒ Mock')))
  if (mocked) yield { call: mocked, line: mocked.fn.line, weight: 0.5, reason: { kind: 'got the mock' } }
  for (const thrower of listed) {
    if (!thrower.isOrigin || thrower === origin || thrower.round < lastRound || !catcherOf(thrower)) continue
    yield { call: thrower, line: lastLineOf(thrower), weight: 0.6, reason: { kind: 'swallowed' } }
  }
}
