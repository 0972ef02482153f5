import { least, rollup } from 'd3-array'
import type { Branch, Path, Paths, Target } from '../profile/model.ts'
import { countOf } from './invariants.ts'
import { rankByCalls, type Ranking } from './ranking.ts'
import { findUntriedPaths, type UntriedPath } from './untried-paths.ts'

export interface Choice {
  branch: Branch
  outcome: Branch['outcomes'][number]
  /** The parameters that were only ever `true` or `false`. */
  booleans?: readonly string[]
  /** The same is tested on another line too. */
  hasTwin?: boolean
}

/** A path, whether it ran or not. */
export interface Way extends Pick<Path, 'start' | 'end'> {
  choices: Choice[]
}

export interface Route extends Path, Way {}

export interface PathFacts {
  routes: Ranking<Route>
  /** Combinations of branches that ran which no call took, the shortest first. */
  untried: Way[]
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

export function analysePaths({ paths, values, calls }: Target): PathFacts {
  const { branches } = paths
  const booleans = values.variables
    .filter((each) => each.role === 'parameter' && countOf(each, 'true', 'false') === each.seen)
    .map(({ name }) => name)
  const linesOfTests = rollup(
    branches,
    (same) => new Set(same.map(({ line }) => line)),
    ({ text }) => text,
  )
  const withChoices = <Each extends UntriedPath>(path: Each): Each & Way => ({
    ...path,
    choices: path.steps.map((step) => ({
      branch: branches[step.branch],
      outcome: branches[step.branch].outcomes[step.outcome],
      booleans,
      hasTwin: linesOfTests.get(branches[step.branch].text)!.size > 1,
    })),
  })
  const routes = rankByCalls(paths.taken.map(withChoices))
  const reached = branches.filter(
    ({ kind, outcomes }) => (kind === 'default' && calls > 0) || outcomes.some(({ count }) => count > 0),
  )
  return {
    routes,
    untried: findUntriedPaths(paths).map(withChoices),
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

/** A few of a path's choices, in order, such that no other of `ways` with the same start has them all. */
export function distinguishingChoices(way: Way, ways: readonly Way[]): Choice[] {
  const chosen = new Set<Choice>()
  let alike = ways
    .filter((other) => other !== way && other.start === way.start)
    .map(({ choices }) => new Set(choices.map(({ outcome }) => outcome)))
  while (alike.length > 0) {
    const sharing = (choice: Choice): typeof alike => alike.filter((outcomes) => outcomes.has(choice.outcome))
    const rarest = least(way.choices, (choice) => sharing(choice).length)
    if (!rarest || sharing(rarest).length === alike.length) break
    chosen.add(rarest)
    alike = sharing(rarest)
  }
  return way.choices.filter((choice) => chosen.has(choice))
}
