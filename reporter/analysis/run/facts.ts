import type { Gap, Profile } from '../../profile/model.ts'
import { analyseTarget, type TargetFacts } from '../facts.ts'
import { Lookup } from '../lookup.ts'
import { type CallMap, mapCalls } from './call-map.ts'
import { type Entry, findEntries } from './entries.ts'
import { type ErrorSource, findErrorSources } from './error-sources.ts'
import { rankFindings, type RunFinding } from './findings.ts'
import { type OwnTime, rankOwnTimes } from './own-time.ts'
import { findSlowTests, type SlowTest } from './slow-tests.ts'
import type { Ranking } from '../ranking.ts'

export interface Run {
  gaps: readonly Gap[]
  targets: readonly TargetFacts[]
}

/** What the report on a whole run is written from. Each list has the most telling first. */
export interface RunFacts extends Run {
  testsThatRan: number
  entries: Entry[]
  ownTimes: Ranking<OwnTime>
  slowTests: SlowTest[]
  errorSources: Ranking<ErrorSource>
  findings: RunFinding[]
  callMap: CallMap
}

export function analyseRun(profile: Profile): RunFacts {
  const lookup = new Lookup(profile)
  const targets = profile.targets.map((target) => analyseTarget(target, lookup))
  const called = targets.filter(({ target }) => target.calls > 0)
  const ownTimes = rankOwnTimes(called)
  const entries = findEntries(called, lookup)
  return {
    gaps: profile.gaps,
    targets,
    testsThatRan: lookup.testsThatRan,
    entries,
    ownTimes,
    slowTests: findSlowTests(called, profile.tests, lookup),
    errorSources: findErrorSources(called),
    findings: rankFindings(targets, ownTimes),
    callMap: mapCalls(called, entries, lookup),
  }
}
