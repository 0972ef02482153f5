// Incoming and outgoing calls are told in the same way. This is all that differs.
import type { TargetFacts } from '../../analysis/facts.ts'
import type { Color, Phrase } from '../../framework/index.ts'
import { counted, times } from '../wording.ts'
import { share } from './charts.ts'

export interface Direction {
  color: Color
  total: (facts: TargetFacts) => number
  /** `12 times`, `12 calls`. */
  count: (calls: number) => string
  isEstimate: (facts: TargetFacts, recursive: boolean) => boolean
}

export const incoming: Direction = {
  color: 'blue',
  total: ({ target }) => target.calls,
  count: times,
  isEstimate: ({ target }) => target.estimatedCalls > 0,
}

export const outgoing: Direction = {
  color: 'green',
  total: ({ calls }) => calls.outgoing.total,
  count: (calls) => counted(calls, 'call'),
  isEstimate: ({ target }, recursive) => recursive && target.estimatedCalls > 0,
}

/** A count as a bar of its share of all calls in one direction. */
export function callShare(direction: Direction, facts: TargetFacts, calls: number, recursive = false): Phrase {
  const text = `${direction.isEstimate(facts, recursive) ? 'about ' : ''}${direction.count(calls)}`
  return share({ value: calls, total: direction.total(facts), text, color: direction.color })
}

/** What goes before a total that may lack calls. */
export function atLeast({ exact }: TargetFacts): string {
  return exact ? '' : 'at least '
}

/** What follows a statement that a whole run could contradict. */
export function inTheseTests({ complete, exact }: TargetFacts): string {
  if (complete) return ''
  return exact ? ' in these tests' : ' in the recorded calls'
}

/** `4 levels deep`. */
export function depthReached({ target, calls }: TargetFacts): string {
  return `${target.recursion.depthCapped ? 'at least ' : ''}${counted(calls.deepest, 'level')} deep`
}
