import type { Branch, Path, Paths, Target } from '../profile/model.ts'
import { countOf } from './invariants.ts'
import { rankByCalls, type Ranking } from './ranking.ts'

export interface Choice {
  branch: Branch
  outcome: Branch['outcomes'][number]
  /** The parameters that were only ever `true` or `false`. */
  booleans?: readonly string[]
}

export interface Route extends Path {
  choices: Choice[]
}

export interface PathFacts {
  routes: Ranking<Route>
  /** Runs of all paths, tracked or not. With loops, one call makes several. */
  runs: number
  hasLoops: boolean
  /** Every outcome of every followed branch was seen. */
  everyBranchRan: boolean
  /** Outcomes known never to have happened, at branches that were reached: one that was not is no news. */
  neverTaken: Choice[]
  /** The busiest first. */
  loops: Paths['loops']
}

export function analysePaths({ paths, values }: Target): PathFacts {
  const { branches } = paths
  const booleans = values.variables
    .filter((each) => each.role === 'parameter' && countOf(each, 'true', 'false') === each.seen)
    .map(({ name }) => name)
  const routes = rankByCalls(
    paths.taken.map((path) => ({
      ...path,
      choices: path.steps.map((step) => ({
        branch: branches[step.branch],
        outcome: branches[step.branch].outcomes[step.outcome],
        booleans,
      })),
    })),
  )
  const reached = branches.filter(({ outcomes }) => outcomes.some(({ count }) => count > 0))
  return {
    routes,
    runs: routes.total + paths.untracked,
    hasLoops: paths.loops.length > 0,
    everyBranchRan: branches.length > 0 && branches.every(({ outcomes }) => outcomes.every(({ count }) => count > 0)),
    neverTaken: reached.flatMap((branch) =>
      branch.outcomes
        .filter(({ count, exact }) => exact && count === 0)
        .map((outcome) => ({ branch, outcome, booleans })),
    ),
    loops: paths.loops.filter(({ entries }) => entries > 0).sort((a, b) => b.trips - a.trips),
  }
}
