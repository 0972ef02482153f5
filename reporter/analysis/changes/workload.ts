import type { Target, TestShare } from '../../profile/model.ts'
import type { Sides } from '../../profile/pairing.ts'
import { most, sum, testKey } from '../../profile/rows.ts'
import type { Standing } from './suites.ts'

/** What a target did for some of the tests. */
export interface Workload {
  calls: number
  recursive: number
  deepest: number
  outgoing: number
  /** The calls to itself among `outgoing` were estimated from a sample, so it can differ by chance. */
  estimated: boolean
  throws: { type: string; calls: number }[]
}

/** One side's work, split by whether the other side has the same tests. */
export interface Split {
  target: Target
  all: Workload
  /** Whether nothing but the same tests reaches it. */
  pure: boolean
  /** The same tests that reach it, by key. */
  shares: Map<string, TestShare>
  /** Whether tests that were added, removed or edited reach it. */
  reachedByChangedTests: boolean
}

export function workloadOf(target: Target): Workload {
  const { calls, recursion, callees, throws } = target
  return {
    calls,
    recursive: recursion.direct + recursion.indirect,
    deepest: Math.max(0, recursion.depths.length - 1),
    outgoing: sum(callees, 'calls') + recursion.direct,
    estimated: isEstimated(target),
    throws: throws.map(({ type, calls }) => ({ type, calls })),
  }
}

export function workloadOfTests(target: Target, shares: TestShare[]): Workload {
  return {
    calls: sum(shares, 'calls'),
    recursive: sum(shares, 'recursive'),
    deepest: Math.max(0, most(shares, 'deepest')),
    outgoing: sum(shares, 'outgoing'),
    estimated: isEstimated(target),
    throws: shares.flatMap((share) => share.throws),
  }
}

function isEstimated({ estimatedCalls, recursion }: Target): boolean {
  return estimatedCalls > 0 && recursion.direct + recursion.indirect > 0
}

export function outgoingDiffers({ base, head }: Sides<Workload>): boolean {
  return !base.estimated && !head.estimated && base.outgoing !== head.outgoing
}

export function splitWork(target: Target, standings: Map<string, Standing>, outsideTests: Standing): Split {
  const all = workloadOf(target)
  const seen = new Set(target.tests.map((share) => standings.get(testKey(share))))
  if (sum(target.tests, 'calls') < all.calls) seen.add(outsideTests)
  const shares = target.tests.filter((share) => standings.get(testKey(share)) === 'same')
  return {
    target,
    all,
    pure: [...seen].every((standing) => standing === 'same'),
    shares: new Map(shares.map((share) => [testKey(share), share])),
    reachedByChangedTests: seen.has('changed'),
  }
}
