import type { Callee, Caller, Target } from '../../profile/model.ts'
import { onBothSides, type Sides } from '../../profile/pairing.ts'
import { inferInvariants, type Invariant } from '../invariants.ts'
import { analysePaths, type Choice } from '../paths.ts'
import { refutes } from './refutation.ts'
import { type Count, type Shift, shifts } from './shifts.ts'
import type { Suites } from './suites.ts'
import { outgoingDiffers, type Split, splitWork, type Workload, workloadOfTests } from './workload.ts'

const FEWEST_TO_SINGLE_OUT = 5

export type PartyShift = Shift & { kind: Caller['kind'] | Callee['kind'] }
export type BranchShift = Shift & { outcome: string; kind: Target['paths']['branches'][number]['kind'] }
export type InvariantChange = Invariant & { onSameTests: boolean }

/** How two recordings of one function differ. */
export interface Difference {
  /** How many of the tests that are the same on both sides reach it, on either. */
  sameTests: number
  /** In how many of those its counts differ. */
  differingTests: number
  /** The name of that test, if it is one among many. */
  soleDifferingTest?: string
  /** Whether anything else reaches it: changed tests, or ones that cannot be compared. */
  otherTests: 'none' | 'changed' | 'unusable'
  onSameTests: Sides<Workload>
  onAllTests: Sides<Workload>
  /** On the same tests. All that follows is over all tests. */
  throws: Shift[]
  callers: PartyShift[]
  callees: PartyShift[]
  branches: BranchShift[]
  /** Outcomes of branches that the base lacks, which never happened. */
  untestedBranches: Choice[]
  paths?: Sides<{ taken: number; possible: number }> & { onSameTests: boolean }
  lostInvariants: InvariantChange[]
  gainedInvariants: InvariantChange[]
}

/** @param renamed The head's names of functions, by their ids in the base. */
export function differenceOf(targets: Sides<Target>, suites: Suites, renamed: Map<string, string>): Difference {
  const splits = onBothSides(targets, (target, side) => splitWork(target, suites.standings[side], suites.outsideTests))
  const isPure = splits.base.pure && splits.head.pure
  const onSameTests = onBothSides(splits, ({ target, all, shares }) =>
    isPure ? all : workloadOfTests(target, [...shares.values()]),
  )
  const slack = (count: 'calls' | 'outgoing'): Sides<number> =>
    onBothSides(splits, ({ all }, side) => all[count] - onSameTests[side][count])
  const onlySame = onBothSides(slack('calls'), (calls) => calls === 0)
  const parties = (list: (target: Target) => (Caller | Callee)[]): Sides<(Count & Pick<PartyShift, 'kind'>)[]> =>
    onBothSides(targets, (target, side) =>
      list(target).map(({ kind, id = '', name: given, calls }) => {
        const name = (side === 'base' && renamed.get(id)) || given
        return { kind, name, calls, key: `${kind} ${kind === 'module' ? name.split('/').at(-1) : name}` }
      }),
    )
  const sampled = targets.base.estimatedCalls > 0 || targets.head.estimatedCalls > 0
  const changedTests = splits.base.reachedByChangedTests || splits.head.reachedByChangedTests

  return {
    ...compareTestByTest(splits, suites),
    otherTests: changedTests ? 'changed' : isPure ? 'none' : 'unusable',
    onSameTests,
    onAllTests: onBothSides(splits, ({ all }) => all),
    throws: throwShifts(onSameTests),
    callers: sampled
      ? []
      : shifts(
          parties(({ callers, recursion }) => [...callers, ...recursion.through]),
          slack('calls'),
        ),
    callees: shifts(
      parties(({ callees }) => callees),
      sampled ? unbounded(onlySame) : slack('outgoing'),
    ),
    branches: branchShifts(targets, onlySame),
    untestedBranches: untestedBranches(targets),
    paths: pathShift(targets, onlySame),
    lostInvariants: refutedInvariants(targets.base, targets.head, onlySame.head),
    gainedInvariants: refutedInvariants(targets.head, targets.base, onlySame.base),
  }
}

export function throwShifts(work: Sides<Workload>): Shift[] {
  return shifts(onBothSides(work, ({ throws }) => throws.map(({ type, calls }) => ({ name: type, calls }))))
}

export function workDiffers(work: Sides<Workload>): boolean {
  const counts = ['calls', 'recursive', 'deepest'] as const
  return (
    counts.some((count) => work.base[count] !== work.head[count]) ||
    outgoingDiffers(work) ||
    throwShifts(work).length > 0
  )
}

/** Totals would hide one test's gain behind another's loss. */
function compareTestByTest(
  splits: Sides<Split>,
  { partners }: Suites,
): Pick<Difference, 'sameTests' | 'differingTests' | 'soleDifferingTest'> {
  const keysInHead = new Set(splits.head.shares.keys())
  for (const key of splits.base.shares.keys()) keysInHead.add(partners.base.get(key)!)
  const differing = [...keysInHead]
    .map((key) => ({ base: splits.base.shares.get(partners.head.get(key)!), head: splits.head.shares.get(key) }))
    .filter((shares) =>
      workDiffers(onBothSides(shares, (share, side) => workloadOfTests(splits[side].target, share ? [share] : []))),
    )
  const sole =
    differing.length === 1 && keysInHead.size >= FEWEST_TO_SINGLE_OUT
      ? (differing[0].head ?? differing[0].base)
      : undefined
  return { sameTests: keysInHead.size, differingTests: differing.length, soleDifferingTest: sole?.name }
}

/** Branches are matched by their text, since an edit renumbers them. One that only one side has is left out. */
function branchShifts(targets: Sides<Target>, onlySame: Sides<boolean>): BranchShift[] {
  const outcomes = onBothSides(targets, ({ paths }) =>
    paths.branches.flatMap(({ kind, text, outcomes }) =>
      outcomes.map(({ label, count, exact }) => {
        return { kind, name: text, outcome: label, calls: count, exact, key: withoutSpacing(`${text}\0${label}`) }
      }),
    ),
  )
  const keys = onBothSides(outcomes, (rows) => new Set(rows.map(({ key }) => key)))
  const inexact = new Set([...outcomes.base, ...outcomes.head].filter(({ exact }) => !exact).map(({ key }) => key))
  const comparable = onBothSides(outcomes, (rows) =>
    rows
      .filter(({ key }) => keys.base.has(key) && keys.head.has(key) && !inexact.has(key))
      .map(({ kind, name, outcome, calls, key }) => ({ kind, name, outcome, calls, key })),
  )
  // In a loop, one call can pass a branch any number of times.
  return shifts(comparable, unbounded(onlySame))
}

function unbounded(onlySame: Sides<boolean>): Sides<number> {
  return onBothSides(onlySame, (only) => (only ? 0 : Infinity))
}

function untestedBranches({ base, head }: Sides<Target>): Choice[] {
  const known = new Set(base.paths.branches.map(({ text }) => withoutSpacing(text)))
  return analysePaths(head).neverTaken.filter(({ branch }) => !known.has(withoutSpacing(branch.text)))
}

function withoutSpacing(text: string): string {
  return text.replaceAll(/\s/g, '')
}

function pathShift(targets: Sides<Target>, onlySame: Sides<boolean>): Difference['paths'] {
  const followedInFull = ({ paths }: Target): boolean => paths.possible > 0 && paths.untracked === 0
  if (!followedInFull(targets.base) || !followedInFull(targets.head)) return undefined
  const { base, head } = onBothSides(targets, ({ paths }) => ({ taken: paths.taken.length, possible: paths.possible }))
  if (base.taken === head.taken) return undefined
  return { base, head, onSameTests: head.taken > base.taken ? onlySame.head : onlySame.base }
}

/** What held on every call of one side held on its share of the same tests, whatever else ran there. */
function refutedInvariants(held: Target, other: Target, onSameTests: boolean): InvariantChange[] {
  return inferInvariants(held)
    .filter((invariant) => refutes(other.values, invariant))
    .map((invariant) => ({ ...invariant, onSameTests }))
}
