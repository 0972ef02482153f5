// The few facts that call for action. Each rule keeps quiet unless the data is clear.
import type { TestShare } from '../profile/model.ts'
import { type Party, runsCallbacks } from './calls.ts'
import { readCondition } from './conditions.ts'
import type { TargetFacts } from './facts.ts'
import { isSteep, type Trend } from './growth.ts'
import { FEWEST_OBSERVATIONS, isUnused, RESULT } from './invariants.ts'
import type { Choice } from './paths.ts'

const MOST_FINDINGS = 3
const DOMINANT_SHARE = 0.6
const DELEGATED_SHARE = 0.9
/** Below this, one cold call or one pause of the machine can outweigh all the rest. */
export const LEAST_TELLING_MS = 20

export type Finding =
  | { kind: 'steep-growth'; trend: Trend }
  | { kind: 'always-threw' }
  /** `count` is of all the branches never taken, as under Paths, and `example` is one that guards code. */
  | { kind: 'code-never-ran'; count: number; example: Choice }
  | { kind: 'lines-never-ran'; lines: number[] }
  | { kind: 'paths-never-ran' }
  | { kind: 'costly-callee'; callee: Party }
  | { kind: 'constant-parameter'; name: string; value?: string }
  | { kind: 'single-test'; test: TestShare }

type Evidence = Omit<TargetFacts, 'findings'>
type Rule = (facts: Evidence) => Finding | undefined

const steepGrowth: Rule = ({ trend }) => (trend && isSteep(trend) ? { kind: 'steep-growth', trend } : undefined)

const alwaysThrew: Rule = ({ target, exceptions, exact }) =>
  exact && exceptions.calls === target.calls ? { kind: 'always-threw' } : undefined

/** Code that several outcomes lead to, as in `if (a || b)`, belongs to none of them, and is told by its lines. */
const codeNeverRan: Rule = ({ target, paths, exact }) => {
  if (!exact) return undefined
  const choices = paths.neverTaken.filter(({ outcome }) => outcome.line !== undefined)
  const example = choices.find(({ branch, outcome }) => outcome.line !== branch.line) ?? choices.at(0)
  if (example) return { kind: 'code-never-ran', count: paths.neverTaken.length, example }
  const lines = target.paths.lines.filter(({ count, exact }) => exact && count === 0).map(({ line }) => line)
  return lines.length > 0 ? { kind: 'lines-never-ran', lines } : undefined
}

/** With a loop, or one thing tested twice, many of the possible paths cannot happen, so their count proves little. */
const pathsNeverRan: Rule = ({ target, paths, exact }) => {
  const { possible, untracked, interrupted, unfollowed, branches } = target.paths
  const independent = new Set(branches.map(({ text }) => readCondition(text).subject)).size === branches.length
  const clear = exact && !paths.hasLoops && independent && untracked + interrupted + unfollowed === 0
  const ran = paths.routes.items.length
  return clear && paths.everyBranchRan && ran > 0 && ran <= possible / 2 ? { kind: 'paths-never-ran' } : undefined
}

/** That a function hands its work to its own inner function, or nearly all to one other or to `map`, is plain from its source. */
const costlyCallee: Rule = ({ target, info, time }) => {
  const [callee] = time.costliest.items
  const { totalMs } = target.time
  const clear = time.digits === 2 && !time.outlier && totalMs >= LEAST_TELLING_MS
  if (!clear || !callee || callee.timeMs < DOMINANT_SHARE * totalMs) return undefined
  const delegates =
    callee.info && (callee.name.startsWith(`${info.name}.`) || callee.timeMs > DELEGATED_SHARE * totalMs)
  return delegates || runsCallbacks(callee) ? undefined : { kind: 'costly-callee', callee }
}

/** Recursion hands a value on unchanged, so only calls from outside are evidence. */
const constantParameter: Rule = ({ calls, invariants, exact }) => {
  if (!exact || calls.callers.total < FEWEST_OBSERVATIONS) return undefined

  const found = invariants
    .filter((invariant) => invariant.kind === 'constant')
    .find(({ variable }) => variable !== RESULT && !isUnused(variable))
  return found && { kind: 'constant-parameter', name: found.variable, value: found.value }
}

const singleTest: Rule = ({ tests, complete }) => {
  const clear = complete && tests.callsOutside + tests.callsUnplaced === 0 && tests.inRun >= FEWEST_OBSERVATIONS
  return clear && tests.reaching.items.length === 1 ? { kind: 'single-test', test: tests.reaching.items[0] } : undefined
}

const RULES_BY_WEIGHT = [
  steepGrowth,
  alwaysThrew,
  codeNeverRan,
  pathsNeverRan,
  costlyCallee,
  constantParameter,
  singleTest,
]

export function chooseFindings(facts: Evidence): Finding[] {
  if (facts.target.calls === 0) return []
  return RULES_BY_WEIGHT.flatMap((rule) => rule(facts) ?? []).slice(0, MOST_FINDINGS)
}
