import type { Target, TestShare } from '../profile/model.ts'
import { throwsIn } from './exceptions.ts'
import type { Lookup } from './lookup.ts'
import { rankBy, rankByCalls, type Ranking } from './ranking.ts'
import type { TimeFacts } from './time.ts'

export type RerunReason = 'deepest' | 'slowest' | 'slowest timed' | 'throwing' | 'busiest' | 'tied busiest'

export interface Rerun {
  test: TestShare
  /** What this test has: the deepest call, the slowest, and so on. */
  reasons: RerunReason[]
  command: string
  /** Tells the target's calls in that test, with their values. */
  explainCommand: string
}

export interface TestFacts {
  reaching: Ranking<TestShare>
  /** Calls made while files loaded, or by hooks of whole suites. */
  callsOutside: number
  /** Calls that a test may have made, though none can be named. */
  callsUnplaced: number
  /** All the tests that ran, whether they reached the target or not. */
  inRun: number
  failed: TestShare[]
  reruns: Rerun[]
}

export function analyseTests(target: Target, time: TimeFacts, lookup: Lookup): TestFacts {
  const reaching = rankByCalls(target.tests)
  const callsUnplaced = target.callsInUnknownTests ?? 0
  const deepest = target.recursion.depths.length - 1
  // Where untimed calls could hold much of the time, the slowest call may well be in another test.
  const slowestIsKnown = time.slowestMs !== undefined && !time.mayHideTime
  // The deepest or slowest call of all may have come outside any test, and then no test has it.
  const candidates: [RerunReason, TestShare | undefined][] = [
    ['deepest', reaching.items.find((test) => deepest > 0 && test.deepest >= deepest)],
    [
      time.sampled ? 'slowest timed' : 'slowest',
      reaching.items.find((test) => slowestIsKnown && test.slowestMs >= target.time.slowestMs),
    ],
    ['throwing', rankBy(reaching.items, throwsIn).items[0]],
  ]
  if (candidates.every(([, test]) => !test))
    candidates.push([reaching.leaders.length > 1 ? 'tied busiest' : 'busiest', reaching.items[0]])

  const reruns = new Map<TestShare, Rerun>()
  for (const [reason, test] of candidates) {
    if (!test) continue
    const run = lookup.test(test) ?? { ...test, titles: test.name.split(' > ') }
    const rerun = reruns.get(test) ?? {
      test,
      reasons: [],
      command: lookup.reruns.for(run),
      explainCommand: lookup.reruns.explain(run, target.id),
    }
    rerun.reasons.push(reason)
    reruns.set(test, rerun)
  }
  return {
    reaching,
    callsOutside: target.calls - reaching.total - callsUnplaced,
    callsUnplaced,
    inRun: lookup.testsThatRan,
    failed: reaching.items.filter((test) => lookup.test(test)?.state === 'failed'),
    reruns: [...reruns.values()],
  }
}
