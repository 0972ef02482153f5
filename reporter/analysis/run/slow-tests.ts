import { greatest, least } from 'd3-array'
import type { TestRun, TestShare } from '../../profile/model.ts'
import type { TargetFacts } from '../facts.ts'
import type { Lookup } from '../lookup.ts'
import { rankBy } from '../ranking.ts'

const MOST_TESTS = 10
/** A quicker test holds nobody up. */
const LEAST_MS = 10
/** A target with less of a test's time does not explain it. */
const LEAST_SHARE = 0.25

interface Spending {
  facts: TargetFacts
  ms: number
  /** `calling` is one call from entry to exit, with any waiting. */
  how: 'running' | 'calling'
}

export interface SlowTest {
  test: TestRun
  ms: number
  spentOn?: Spending
}

export function findSlowTests(called: readonly TargetFacts[], tests: readonly TestRun[], lookup: Lookup): SlowTest[] {
  const slowest = rankBy(tests, ({ durationMs = 0 }) => (durationMs >= LEAST_MS ? durationMs : 0)).items.slice(
    0,
    MOST_TESTS,
  )
  const spending = new Map<TestRun | undefined, Spending[]>(slowest.map((test) => [test, []]))
  for (const facts of called) {
    for (const share of facts.target.tests) spending.get(lookup.test(share))?.push(spendingOf(facts, share))
  }
  return slowest.map((test) => ({
    test,
    ms: test.durationMs!,
    spentOn: explain(test.durationMs!, spending.get(test)!),
  }))
}

function spendingOf(facts: TargetFacts, { totalMs = 0, slowestMs }: TestShare): Spending {
  return slowestMs > 1.1 * totalMs ? { facts, ms: slowestMs, how: 'calling' } : { facts, ms: totalMs, how: 'running' }
}

/** A caller's time holds that of its callees, so the least of the large times is the one closest to the cause. */
function explain(testMs: number, all: Spending[]): Spending | undefined {
  // An estimate from a sample can overshoot.
  const possible = all.filter(({ ms }) => ms <= 1.2 * testMs)
  const most = greatest(possible, ({ ms }) => ms)?.ms ?? 0
  const enough = Math.max(0.6 * most, LEAST_SHARE * testMs)
  const cause = least(
    possible.filter(({ ms }) => ms >= enough),
    ({ ms }) => ms,
  )
  return cause && { ...cause, ms: Math.min(cause.ms, testMs) }
}
