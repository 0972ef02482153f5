// Who calls whom, among the parts of a project.
import { greatest, rollup } from 'd3-array'
import type { Party } from '../calls.ts'
import type { TargetFacts } from '../facts.ts'
import type { Lookup } from '../lookup.ts'
import { sumOf } from '../ranking.ts'
import { type Entry, isTestCode } from './entries.ts'
import { divide, type Part } from './parts.ts'

/** The parts of this many entries stand right under the tests. */
const MAIN_ENTRIES = 3

const TESTS: Part = { kind: 'tests', path: '', isRest: false, members: [] }
const OUTSIDE: Part = { ...TESTS, kind: 'outside' }

export interface Link {
  from: Part
  to: Part
  calls: number
}

export interface CallMap {
  /** Each stands under the part that leads to it, and has its main ways in as its first members. */
  parts: Part[]
  links: Link[]
  /** The few that show how the parts hang together. */
  mainLinks: Set<Link>
}

export function mapCalls(called: readonly TargetFacts[], entries: readonly Entry[], lookup: Lookup): CallMap {
  const parts = divide(called, entries)
  const partOf = new Map(parts.flatMap((part) => part.members.map(({ target }) => [target.id, part])))
  const homeOf = (caller: Party): Part =>
    partOf.get(caller.info?.id ?? '') ?? (isTestCode(caller, lookup) ? TESTS : OUTSIDE)
  const callersFromElsewhere = ({ calls, target }: TargetFacts): Party[] =>
    calls.incoming.items.filter((caller) => caller.kind !== 'itself' && homeOf(caller) !== partOf.get(target.id))

  // A function that does much tells more of its part than a getter that is called more often.
  const standing = new Map(
    called.map((facts) => [
      facts,
      callersFromElsewhere(facts).length > 0 ? facts.target.time.totalMs + facts.target.callees.length : -1,
    ]),
  )
  for (const { members } of parts) members.sort((a, b) => standing.get(b)! - standing.get(a)!)

  const links = parts.flatMap((to) => {
    const callsFrom = rollup(
      to.members.flatMap(callersFromElsewhere),
      (callers) => sumOf(callers, ({ calls }) => calls),
      homeOf,
    )
    return Array.from(callsFrom, ([from, calls]) => ({ from, to, calls }))
  })
  const entered = entries.slice(0, MAIN_ENTRIES).map(({ facts }) => partOf.get(facts.target.id))
  const trunk = links.filter(({ from, to }) => from === TESTS && entered.includes(to))
  const tree = spanningTree([TESTS, OUTSIDE, ...parts], links, trunk)
  const roots = [TESTS, ...parts, OUTSIDE].filter(
    (part) =>
      !tree.some(({ to }) => to === part) && (part.members.length > 0 || links.some(({ from }) => from === part)),
  )
  const mostInto = parts.flatMap((part) => heaviest(links, ({ to }) => to === part))
  return {
    parts: roots.flatMap((root) => withAllUnder(root, tree)),
    links,
    mainLinks: new Set([...tree, ...mostInto, ...heaviest(links, ({ from }) => from === OUTSIDE)]),
  }
}

/** A list of one, or of none. */
function heaviest(links: Link[], fits: (link: Link) => boolean): Link[] {
  const found = greatest(links.filter(fits), ({ calls }) => calls)
  return found ? [found] : []
}

/** As Prim grows one: from each part that is not reached yet, in turn, by the heaviest link that reaches a new part. */
function spanningTree(parts: Part[], links: Link[], trunk: Link[]): Link[] {
  const tree = [...trunk]
  const reached = new Set(trunk.map(({ to }) => to))
  const nextLink = (): Link | undefined => heaviest(links, ({ from, to }) => reached.has(from) && !reached.has(to))[0]
  for (const root of parts) {
    reached.add(root)
    for (let link = nextLink(); link; link = nextLink()) {
      tree.push(link)
      reached.add(link.to)
    }
  }
  return tree
}

/** Small branches first, which keeps the arcs short. */
function withAllUnder(part: Part, tree: Link[]): Part[] {
  const branches = tree.filter(({ from }) => from === part).map(({ to }) => withAllUnder(to, tree))
  return [part, ...branches.sort((a, b) => a.length - b.length).flat()]
}
