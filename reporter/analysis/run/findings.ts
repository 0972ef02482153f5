// The findings that matter most in a whole run.
import type { TargetFacts } from '../facts.ts'
import type { Finding } from '../findings.ts'
import { isSteep } from '../growth.ts'
import { rankBy, type Ranking } from '../ranking.ts'
import type { OwnTime } from './own-time.ts'

/** One function must take this much own time, and this share of all of it, to be a finding. */
const HEAVY_MS = 100
const HEAVY_SHARE = 0.25

export type RunFinding =
  | { kind: 'of a target'; facts: TargetFacts; finding: Finding }
  | { kind: 'heavy'; own: OwnTime; allMs: number }
  /** The longest first. */
  | { kind: 'uncalled'; targets: TargetFacts[] }

const linesOf = ({ target }: TargetFacts): number => target.source.text.split('\n').length
const linesNotRun = ({ target }: TargetFacts): number =>
  target.paths.lines.filter(({ count, exact }) => exact && count === 0).length
/** A gap matters more in code that many tests rely on. */
const reliance = ({ target }: TargetFacts): number => Math.log(2 + target.tests.length)

/** Costs come before gaps in the tests. Within a kind the worst comes first, and no kind can crowd out the rest. */
export function rankFindings(targets: readonly TargetFacts[], ownTimes: Ranking<OwnTime>): RunFinding[] {
  const worst = (kinds: Finding['kind'][], most: number, weigh: (facts: TargetFacts) => number): RunFinding[] => {
    const found = targets.flatMap((facts) =>
      facts.findings
        .filter(({ kind }) => kinds.includes(kind))
        .map((finding) => ({ kind: 'of a target' as const, facts, finding })),
    )
    return rankBy(found, ({ facts }) => weigh(facts)).items.slice(0, most)
  }
  const steep = new Set(targets.flatMap(({ target, trend }) => (trend && isSteep(trend) ? target.id : [])))
  // Whatever hands its argument to a function that grows fast grows as fast, and is no second finding.
  const inherits = ({ target }: TargetFacts): boolean =>
    target.recursion.indirect === 0 && target.callees.some(({ id }) => steep.has(id!))
  const heavy = ownTimes.items.filter(
    ({ facts, ms }) => ms >= Math.max(HEAVY_MS, HEAVY_SHARE * ownTimes.total) && !steep.has(facts.target.id),
  )
  const uncalled = rankBy(targets, (facts) => (facts.exact && facts.target.calls === 0 ? linesOf(facts) : 0)).items
  return [
    ...worst(['steep-growth'], 3, (facts) => (inherits(facts) ? 0 : 1 + facts.target.time.totalMs)),
    ...heavy.map((own): RunFinding => ({ kind: 'heavy', own, allMs: ownTimes.total })),
    // A function with no `return` is there to throw.
    ...worst(['always-threw'], 1, (facts) => (/\breturn\b/.test(facts.target.source.text) ? reliance(facts) : 0)),
    ...worst(['code-never-ran', 'lines-never-ran'], 2, (facts) => (0.5 + linesNotRun(facts)) * reliance(facts)),
    ...(uncalled.length > 0 ? [{ kind: 'uncalled' as const, targets: uncalled }] : []),
    ...worst(['paths-never-ran'], 1, (facts) => facts.paths.untried.length * reliance(facts)),
  ]
}
