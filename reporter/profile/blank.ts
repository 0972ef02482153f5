import type { Target } from './model.ts'
import { pageName } from './page-name.ts'

/** A target that nothing called, with no paths or values to follow. */
export function blankTarget(
  known: Pick<Target, 'id' | 'source' | 'fingerprint' | 'uncountedLines' | 'notRecorded'>,
): Target {
  return {
    ...known,
    report: pageName(known.id),
    calls: 0,
    unfinished: 0,
    callers: [],
    estimatedCalls: 0,
    callees: [],
    recursion: {
      direct: 0,
      indirect: 0,
      depths: [],
      depthCapped: false,
      sites: [],
      through: [],
      routes: [],
      unsure: 0,
    },
    time: { totalMs: 0, selfMs: 0, waitingMs: 0, timedCalls: 0, atMostMs: 0, noiseMs: 0, slowestMs: 0, histogram: [] },
    throws: [],
    tests: [],
    paths: { possible: 0, taken: [], untracked: 0, interrupted: 0, unfollowed: 0, branches: [], loops: [], lines: [] },
    values: { variables: [], relations: [] },
  }
}
