// Who calls whom, with the functions gathered into few enough parts to take in at a glance.
import { greatest, group } from 'd3-array'
import { obtain } from '../../../common/maps.ts'
import type { Party } from '../calls.ts'
import type { TargetFacts } from '../facts.ts'
import type { Lookup } from '../lookup.ts'
import { rankBy, sumOf } from '../ranking.ts'
import { type Entry, isTestCode } from './entries.ts'
import type { OwnTime } from './own-time.ts'

const MOST_PARTS = 20
/** With this many parts, only one with a large share of the whole is divided further. */
const ENOUGH_PARTS = 8
const LARGE_SHARE = 0.25
/** A file with less stays with the rest of its folder. */
const LEAST_SHARE = 0.03
/** The parts of this many entries stand right under the tests. */
const MAIN_ENTRIES = 3
/** With fewer files than this, functions are parts too. */
const FEWEST_FILES = 4

export interface Part {
  /** `outside` is libraries, timers and the functions of the project that are no targets. */
  kind: 'tests' | 'outside' | 'folder' | 'file' | 'function'
  /** With a slash after a folder, and empty for the root. For a function, its id. */
  path: string
  /** Some of what is under `path` has a part of its own. */
  isRest: boolean
  /** Its main ways in from other parts first. */
  members: TargetFacts[]
  ownMs: number
}

export interface Link {
  from: Part
  to: Part
  calls: number
  /** One of the few that show how the parts hang together. */
  isMain: boolean
}

export interface CallMap {
  /** Each stands under the part that leads to it. */
  parts: Part[]
  links: Link[]
}

export function mapCalls(
  called: readonly TargetFacts[],
  entries: readonly Entry[],
  ownTimes: readonly OwnTime[],
  lookup: Lookup,
): CallMap {
  const ownMs = new Map(ownTimes.map(({ facts, ms }) => [facts, ms]))
  // Where the tests enter deserves a part of its own, however small. Time has no say, so that each run gives one map.
  const entered = new Map(entries.map(({ facts, tests }) => [facts, tests]))
  const allEntered = 1 + sumOf(entries, ({ tests }) => tests)
  const parts = divide(called, (members) =>
    sumOf(members, (facts) => 0.75 / called.length + (0.25 * (entered.get(facts) ?? 0)) / allEntered),
  )
  const partOf = new Map(parts.flatMap((part) => part.members.map(({ target }) => [target.id, part])))
  const [tests, outside] = (['tests', 'outside'] as const).map((kind): Part => ({
    kind,
    path: '',
    isRest: false,
    members: [],
    ownMs: 0,
  }))
  const homeOf = (caller: Party): Part =>
    partOf.get(caller.info?.id ?? '') ?? (isTestCode(caller, lookup) ? tests : outside)

  const links = parts.flatMap((to) => {
    const callsFrom = new Map<Part, { calls: number }>()
    const visits = new Map<TargetFacts, number>()
    for (const facts of to.members) {
      const callers = facts.calls.incoming.items.filter((caller) => caller.kind !== 'itself' && homeOf(caller) !== to)
      for (const caller of callers) obtain(callsFrom, homeOf(caller), () => ({ calls: 0 })).calls += caller.calls
      // The function that does most tells more of a part than a getter that is called more often.
      visits.set(facts, callers.length > 0 ? 1 + facts.target.time.totalMs + facts.target.callees.length : 0)
    }
    to.members.sort((a, b) => visits.get(b)! - visits.get(a)!)
    to.ownMs = sumOf(to.members, (facts) => ownMs.get(facts) ?? 0)
    return Array.from(callsFrom, ([from, { calls }]) => ({ from, to, calls, isMain: false }))
  })
  const mainEntries = entries.slice(0, MAIN_ENTRIES).map(({ facts }) => partOf.get(facts.target.id))
  const tree = spanningTree(
    [tests, outside, ...parts],
    links,
    links.filter(({ from, to }) => from === tests && mainEntries.includes(to)),
  )
  const heaviest = (fits: (link: Link) => boolean): Link | undefined =>
    greatest(links.filter(fits), ({ calls }) => calls)
  const main = [
    ...tree,
    ...parts.map((part) => heaviest(({ to }) => to === part)),
    heaviest(({ from }) => from === outside),
  ]
  for (const link of links) link.isMain = main.includes(link)
  const under = (part: Part): Part[] => [
    part,
    // Small branches first, which keeps the arcs short.
    ...tree
      .filter(({ from }) => from === part)
      .map(({ to }) => under(to))
      .sort((a, b) => a.length - b.length)
      .flat(),
  ]
  const roots = [tests, ...parts, outside].filter((part) => !tree.some(({ to }) => to === part))
  const isUsed = (part: Part): boolean => part.members.length > 0 || links.some(({ from }) => from === part)
  return { parts: roots.filter(isUsed).flatMap(under), links }
}

/** Starts with all in one part, and divides the heaviest part for as long as there is room. */
function divide(called: readonly TargetFacts[], weigh: (members: TargetFacts[]) => number): Part[] {
  const byFunction = new Set(called.map(({ info }) => info.file)).size < FEWEST_FILES
  const placeOf = ({ info }: TargetFacts): string => (byFunction ? info.id : info.file)
  const childOf = (path: string, facts: TargetFacts): string => {
    const { file } = facts.info
    const slash = file.indexOf('/', path.length)
    if (path === file) return placeOf(facts)
    return slash < 0 ? file : file.slice(0, slash + 1)
  }
  const narrowest = (path: string, members: TargetFacts[]): Part => {
    const [child, ...others] = new Set(members.map((facts) => (path === placeOf(facts) ? path : childOf(path, facts))))
    if (others.length === 0 && child !== path) return narrowest(child, members)
    const kind = path === members[0].info.id ? 'function' : path === members[0].info.file ? 'file' : 'folder'
    return { kind, path, isRest: false, members, ownMs: 0 }
  }

  const parts = called.length > 0 ? [narrowest('', [...called])] : []
  while (parts.length < MOST_PARTS) {
    const divisible = parts.filter(
      ({ path, members, isRest }) => path !== placeOf(members[0]) && (!isRest || parts.length < ENOUGH_PARTS),
    )
    const heaviest = greatest(divisible, ({ members }) => weigh(members))
    if (!heaviest || (parts.length >= ENOUGH_PARTS && weigh(heaviest.members) < LARGE_SHARE)) break
    const grouped = group(heaviest.members, (facts) => childOf(heaviest.path, facts))
    const children = rankBy([...grouped], ([, members]) => weigh(members)).items
    const room = MOST_PARTS - parts.length
    const notable = children.filter(
      ([path, members], rank) => rank === 0 || path.endsWith('/') || weigh(members) >= LEAST_SHARE,
    )
    const apart = notable.slice(0, room)
    const others = children.filter((child) => !apart.includes(child))
    const rest =
      others.length > 0
        ? [
            {
              ...narrowest(
                heaviest.path,
                others.flatMap(([, members]) => members),
              ),
              isRest: others.length > 1,
            },
          ]
        : []
    parts.splice(parts.indexOf(heaviest), 1, ...apart.map(([path, members]) => narrowest(path, members)), ...rest)
  }
  return parts
}

/** As Prim grows one: from each part that is not reached yet, in turn, by the heaviest link that reaches a new part. */
function spanningTree(parts: Part[], links: Link[], trunk: Link[]): Link[] {
  const tree = [...trunk]
  const reached = new Set(trunk.map(({ to }) => to))
  const nextLink = (): Link | undefined =>
    greatest(
      links.filter(({ from, to }) => reached.has(from) && !reached.has(to)),
      ({ calls }) => calls,
    )
  for (const root of parts) {
    reached.add(root)
    for (let link = nextLink(); link; link = nextLink()) {
      tree.push(link)
      reached.add(link.to)
    }
  }
  return tree
}
