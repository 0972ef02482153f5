import type { Target, TestShare, Thrown } from '../profile/model.ts'
import { rankBy, type Ranking, sumOf } from './ranking.ts'

export interface ExceptionFacts {
  /** Executions that ended by an exception. */
  calls: number
  /** By errors: one that climbed through levels of recursion counts once. Each type's origins are ranked too. */
  types: Ranking<Thrown>
  /** By the executions that threw in each. */
  tests: Ranking<TestShare>
}

export function throwsIn(test: TestShare): number {
  return sumOf(test.throws, ({ calls }) => calls)
}

export function analyseExceptions({ throws, tests }: Target): ExceptionFacts {
  const types = throws.map((type) => ({ ...type, origins: rankBy(type.origins, ({ errors }) => errors).items }))
  return {
    calls: sumOf(throws, ({ calls }) => calls),
    types: rankBy(types, ({ errors }) => errors),
    tests: rankBy(tests, throwsIn),
  }
}
