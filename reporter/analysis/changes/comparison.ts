import type { Gap, Profile, Target } from '../../profile/model.ts'
import { type Definition, onBothSides, pairFunctions, type Sides } from '../../profile/pairing.ts'
import { withoutSamples } from '../../profile/without-samples.ts'
import { type Breach, breachesOf, growthBreaches } from './budgets.ts'
import { type Difference, differenceOf, workDiffers } from './difference.ts'
import { type FunctionLocation, placeOf } from './place.ts'
import { compareSuites, type Fingerprints, type TestChanges } from './suites.ts'
import { type Workload, workloadOf } from './workload.ts'

export type Verdict = 'unchanged' | 'tests-changed' | 'changed'

/** `unsteady` ran differently though no source differs. `incomplete` did, but only where a side lacks data. */
export interface ComparedFunction extends FunctionLocation, Difference {
  status: Verdict | 'unsteady' | 'incomplete'
  edited: boolean
  /** If it was renamed or moved to another file. */
  formerly?: { name: string; file: string }
}

export interface LoneFunction extends FunctionLocation {
  status: 'added' | 'removed'
  work: Workload
  tests: number
}

export interface Comparison {
  verdict: Verdict
  judgedBy: 'counts'
  complete: boolean
  gaps: Sides<Gap[]>
  /** Whether any source that both sides loaded differs, comments and spacing aside. */
  sourceDiffers: boolean
  tests: TestChanges
  functions: ComparedFunction[]
  added: LoneFunction[]
  removed: LoneFunction[]
  /** Recorded on one side only, though the other may well have them. */
  notCompared: FunctionLocation[]
  brokenBudgets: Breach[]
}

type Recorded = Definition & { target: Target; place: FunctionLocation }

/** The result holds no sampled value, so it can go into a public comment. */
export function compareProfiles(base: Profile, head: Profile): Comparison {
  const profiles = onBothSides({ base, head }, withoutSamples)
  const files = onBothSides(profiles, (profile) => new Map(profile.files.map((row) => [row.file, row.fingerprint])))
  const suites = compareSuites(profiles, files)
  const { pairs, only } = pairFunctions(onBothSides(profiles, recordedFunctions))
  const renamed = new Map(pairs.map((pair) => [pair.base.id, pair.head.name]))

  const notCompared: FunctionLocation[] = []
  const lone = onBothSides(only, (functions, side) => {
    const absent = absentFrom(profiles[side === 'base' ? 'head' : 'base'], files)
    return functions.flatMap((recorded): LoneFunction[] => {
      const { target } = recorded
      const status = side === 'base' ? 'removed' : 'added'
      if (absent(recorded)) return [{ ...recorded.place, status, work: workloadOf(target), tests: target.tests.length }]
      notCompared.push(recorded.place)
      return []
    })
  })
  const sourceDiffers =
    lone.base.length + lone.head.length > 0 ||
    pairs.some(wasEdited) ||
    head.files.some(({ file, role }) => role === 'source' && fileDiffers(file, files))

  const complete = base.complete && head.complete
  const brokenBudgets = breachesOf(head)
  const functions = pairs.flatMap((pair): ComparedFunction[] => {
    const targets = onBothSides(pair, ({ target }) => target)
    if (targets.base.notRecorded ?? targets.head.notRecorded) {
      notCompared.push(pair.head.place)
      return []
    }
    const difference = differenceOf(targets, suites, renamed)
    const status = statusOf(difference, sourceDiffers)
    // Growth in part of a suite says nothing of growth in the whole.
    if (status === 'changed' && complete) {
      brokenBudgets.push(...growthBreaches(targets.head, pair.head.name, difference.onSameTests))
    }
    const { name, file } = pair.base
    const formerly = name === pair.head.name && file === pair.head.file ? undefined : { name, file }
    return [{ ...pair.head.place, status, edited: wasEdited(pair), formerly, ...difference }]
  })

  const some = (status: Verdict): boolean => functions.some((each) => each.status === status)
  const codeChanged = some('changed') || lone.base.length + lone.head.length > 0
  return {
    verdict: codeChanged ? 'changed' : some('tests-changed') ? 'tests-changed' : 'unchanged',
    judgedBy: 'counts',
    complete,
    gaps: { base: base.gaps, head: head.gaps },
    sourceDiffers,
    tests: suites.changes,
    functions: functions.sort((a, b) => Number(b.edited) - Number(a.edited) || magnitude(b) - magnitude(a)),
    added: lone.head,
    removed: lone.base,
    notCompared,
    brokenBudgets,
  }
}

function recordedFunctions({ targets, functions }: Profile): Recorded[] {
  const infos = new Map(functions.map((info) => [info.id, info]))
  return targets
    .toSorted((a, b) => a.source.firstLine - b.source.firstLine)
    .map((target) => {
      const { id, file, name, bareName } = infos.get(target.id)!
      const place = placeOf({ name, file }, target)
      return { id, file, name, bareName, fingerprint: target.fingerprint, text: target.source.text, target, place }
    })
}

function wasEdited({ base, head }: Sides<Recorded>): boolean {
  return base.fingerprint !== head.fingerprint
}

function fileDiffers(file: string, { base, head }: Fingerprints): boolean {
  return base.has(file) && head.has(file) && base.get(file) !== head.get(file)
}

/** Tells a function that a version lacks from one that was merely not a target there. */
function absentFrom(other: Profile, files: Fingerprints): (recorded: Recorded) => boolean {
  const met = new Set(other.functions.map(({ id }) => id))
  const loaded = new Set(other.files.map(({ file }) => file))
  return ({ id, file }) => !met.has(id) && (loaded.has(file) ? fileDiffers(file, files) : other.complete)
}

function statusOf(difference: Difference, sourceDiffers: boolean): ComparedFunction['status'] {
  const { callers, callees, branches, paths, lostInvariants, gainedInvariants, otherTests } = difference
  const details = [
    ...callers,
    ...callees,
    ...branches,
    ...(paths ? [paths] : []),
    ...lostInvariants,
    ...gainedInvariants,
  ]
  const onSameTests =
    difference.differingTests > 0 || workDiffers(difference.onSameTests) || details.some((each) => each.onSameTests)
  if (onSameTests && sourceDiffers) return 'changed'
  if (!onSameTests && details.length === 0 && !workDiffers(difference.onAllTests)) return 'unchanged'
  if (otherTests === 'changed') return 'tests-changed'
  return onSameTests ? 'unsteady' : 'incomplete'
}

/** A new exception comes before any number of calls. */
function magnitude({ onSameTests: { base, head }, throws }: Difference): number {
  const newThrows = throws.filter((shift) => shift.base === 0).length
  return 100 * newThrows + Math.abs(Math.log((head.calls + head.outgoing + 1) / (base.calls + base.outgoing + 1)))
}
