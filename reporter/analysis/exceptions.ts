import { type Signal, SIGNALS } from '../../common/signals.ts'
import type { Target, TestShare, Thrown } from '../profile/model.ts'
import { rankBy, type Ranking, sumOf } from './ranking.ts'

export interface ExceptionFacts {
  /** Executions that ended by an error. */
  calls: number
  /** By errors: one that climbed through levels of recursion counts once. Each type's origins are ranked too. */
  types: Ranking<Thrown>
  /** By the executions that an error ended in each. */
  tests: Ranking<TestShare>
  /** Executions that ended by throwing what is no error. */
  signals: Record<Signal, number>
}

export function errorsAmong<Row extends { type: string }>(throws: readonly Row[]): Row[] {
  return throws.filter(({ type }) => !SIGNALS.has(type))
}

export function throwsIn(test: TestShare): number {
  return sumOf(errorsAmong(test.throws), ({ calls }) => calls)
}

export function analyseExceptions({ throws, tests }: Target): ExceptionFacts {
  const types = errorsAmong(throws).map((type) => ({
    ...type,
    origins: rankBy(type.origins, ({ errors }) => errors).items,
  }))
  const endedBy = (signal: Signal): number =>
    sumOf(throws, ({ type, calls }) => (SIGNALS.get(type) === signal ? calls : 0))
  return {
    calls: sumOf(types, ({ calls }) => calls),
    types: rankBy(types, ({ errors }) => errors),
    tests: rankBy(tests, throwsIn),
    signals: { suspension: endedBy('suspension'), navigation: endedBy('navigation') },
  }
}
