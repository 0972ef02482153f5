// Puts the findings of all test files together.
import { obtain } from '../../../common/maps.ts'
import { lineAt } from '../../../plugin/targets/source-file.ts'
import type { Evidence, Gap, Profile, Unwatched } from '../../../reporter/profile/model.ts'
import { onBothSides, type Sides } from '../../../reporter/profile/pairing.ts'
import { mergeProfiles } from '../../../reporter/profile/merge.ts'
import type { Watching } from '../plan/watching.ts'
import { keyOfFile } from '../side/messages.ts'
import { isLost } from '../trials.ts'
import type { Watchlist } from '../watchlist.ts'
import { editedPlaces } from './places.ts'
import { type CallCounts, type Findings, noCalls, type Trial } from './trial.ts'

export type SourceEvidence = Omit<Evidence, 'baseCommit' | 'headCommit' | 'uncommitted' | 'differs'>

interface Gathering {
  trials: Trial[]
  judge: (trial: Trial) => Findings
  watchlist: Watchlist
  watching: Watching
  /** Of the first run of each side. */
  profiles: Sides<Profile>
}

export const noEvidence = (): SourceEvidence => ({
  gaps: [],
  testsRun: 0,
  endings: [],
  functions: [],
  outcomes: [],
  work: [],
  places: [],
  unwatched: [],
})

export function gatherEvidence({ trials, judge, watchlist, watching, profiles: first }: Gathering): SourceEvidence {
  const evidence = noEvidence()
  const counts = new Map<string, CallCounts>()
  const stoodIn = new Set(trials.filter((trial) => trial.ofBase && hasLoaded(trial)).map(keyOfFile))
  for (const trial of trials) {
    if (isLost(trial)) evidence.gaps.push({ kind: 'not-run', subject: trial.file } satisfies Gap)
    // That the base's tests cannot load on the head is no news, once the head's cannot load on the base.
    if (isLost(trial) || (trial.ofBase && !hasLoaded(trial))) continue
    const { testsRun, endings, outcomes, work, calls } = judge(trial)
    evidence.testsRun += testsRun
    evidence.endings.push(...endings)
    evidence.outcomes.push(...outcomes)
    evidence.work.push(...work)
    if (!hasLoaded(trial) && !stoodIn.has(keyOfFile(trial))) {
      for (const log of trial.runs.head[0].logs) if (!log.nested) obtain(calls, log.id, noCalls).unpaired += log.calls
    }
    for (const [id, own] of calls) {
      const total = obtain(counts, id, noCalls)
      for (const key of ['compared', 'varying', 'unread', 'unpaired'] as const) total[key] += own[key]
    }
  }

  const profiles = onBothSides(first, (profile, side) =>
    mergeProfiles([profile, ...trials.filter(({ ofBase }) => ofBase).map(({ runs }) => runs[side][0].profile)]),
  )
  const targets = onBothSides(profiles, (profile) => new Map(profile.targets.map((target) => [target.id, target])))
  const unwatched: Unwatched[] = [...watching.unwatched]
  for (const { why, head } of watching.functions) {
    if (head && why !== 'inner' && !targets.head.has(head.id)) unwatched.push({ reason: 'excluded', file: head.file })
  }
  for (const { id, why: reason, isHanded, binding, base, head } of watchlist.entries) {
    // Whether a handed callback ran is told of the lines of the function around it.
    const why = isHanded ? 'inner' : reason
    const { name, file, source, definition } = (head ?? base)!
    const own = [head && targets.head.get(head.id), base && targets.base.get(base.id)].filter(
      (target) => target !== undefined,
    )
    if (own.length === 0) continue
    const [line, lastLine] = [lineAt(source, definition.start), lineAt(source, definition.end)]
    const mayRunUnseen = own.some(({ notRecorded }) => notRecorded !== undefined) || undefined
    const [{ calls }] = own
    evidence.functions.push({
      id,
      name,
      file,
      line,
      lastLine,
      baseId: base?.id,
      why,
      binding,
      mayRunUnseen,
      calls,
      ...(counts.get(id) ?? noCalls()),
    })
  }
  return { ...evidence, unwatched, places: editedPlaces(watchlist, watching.bindings, profiles) }
}

function hasLoaded({ runs }: Trial): boolean {
  return runs.base[0].state !== 'unloaded' && runs.head[0].state !== 'unloaded'
}
