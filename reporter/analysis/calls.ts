import type { Callee, Caller, FunctionInfo, Target } from '../profile/model.ts'
import type { Lookup } from './lookup.ts'
import { rankBy, rankByCalls, type Ranking } from './ranking.ts'

/** The other end of some calls: a caller, a callee, or the target itself. */
export interface Party {
  role: 'caller' | 'callee'
  /** `scheduled` is the target as the caller of a call that is no recursion: from a callback, after it had ended. */
  kind: Caller['kind'] | Callee['kind'] | 'itself' | 'scheduled'
  name: string
  calls: number
  /** For a function of the project. */
  info?: FunctionInfo
  /** For one that is a target too. */
  page?: string
  /** For a library. */
  package?: string
  /** Where the calls are written. Without a file, in the target. */
  sites: { file?: string; line: number; calls: number }[]
  timeMs: number
}

/** What several parties have in common. `members` is how many of them that concerns. */
export type Home = { members: number } & (
  | { kind: 'class' | 'module'; name: string; own: boolean }
  | { kind: 'modules'; count: number }
  | { kind: 'package'; name: string }
  | { kind: 'builtin' }
)

export interface Group extends Ranking<Party> {
  home?: Home
}

export interface CallFacts {
  /** Who made the calls that were not recursive. */
  callers: Group
  /** Who made the indirect recursive calls. */
  through: Ranking<Party>
  /** Who made any call, the target itself included. */
  incoming: Ranking<Party>
  callees: Group
  /** The callees and the target itself. */
  outgoing: Ranking<Party>
  recursive: number
  /** 0 without recursion. A lower bound if `recursion.depthCapped`. */
  deepest: number
  /** From level 1 on. A last level that also holds all deeper calls is not ranked. */
  levels: Ranking<{ level: number; calls: number }>
  /** The functions on one way back to the target that leads through several, outermost first. */
  longWayRound?: { name: string; page?: string }[]
  /** Set where the target is open to outside callers and had none. */
  usedOnlyWithin?: 'class' | 'module'
}

export function partyOf(end: Caller | Callee, lookup: Lookup): Party {
  return {
    role: 'timeMs' in end ? 'callee' : 'caller',
    kind: end.kind,
    name: end.name,
    calls: end.calls,
    info: lookup.function(end.id),
    page: lookup.page(end.id),
    package: 'timeMs' in end ? end.package : end.kind === 'library' ? end.name : undefined,
    sites: end.sites,
    timeMs: 'timeMs' in end ? end.timeMs : 0,
  }
}

export function analyseCalls(target: Target, info: FunctionInfo, lookup: Lookup): CallFacts {
  const { direct, indirect, depths, depthCapped, sites } = target.recursion
  const party = (end: Caller | Callee): Party =>
    end.id === target.id ? { ...partyOf(end, lookup), kind: 'scheduled', page: undefined } : partyOf(end, lookup)
  const itself: Party = { role: 'callee', kind: 'itself', name: info.name, calls: direct, sites, timeMs: 0 }
  const callers = target.callers.map(party)
  const through = target.recursion.through.map(party)
  const callees = target.callees.map(party)
  const group = (parties: Party[]): Group => {
    const ranking = rankByCalls(parties)
    return { ...ranking, home: homeOf(ranking.items, info) }
  }
  const exactLevels = depths.slice(1, depthCapped ? -1 : undefined).map((calls, index) => ({ level: index + 1, calls }))
  return {
    callers: group(callers),
    through: rankByCalls(through),
    incoming: rankByCalls([itself, ...joinSameParties([...callers, ...through])]),
    callees: group(callees),
    outgoing: rankByCalls([itself, ...callees]),
    recursive: direct + indirect,
    deepest: Math.max(0, depths.length - 1),
    levels: rankBy(exactLevels, (each) => each.calls),
    longWayRound: longWayRound(target, lookup),
    usedOnlyWithin: usedOnlyWithin(info, [...callers, ...through]),
  }
}

/** A route has only names, which functions can share. So each is sought among the neighbours of the next or the last. */
function longWayRound(target: Target, lookup: Lookup): CallFacts['longWayRound'] {
  const names = target.recursion.routes.find((route) => route.names.length > 1)?.names
  if (!names) return undefined
  const follow = (inOrder: string[], neighbours: (from: Target) => (Caller | Callee)[]): (Target | undefined)[] => {
    let last: Target | undefined = target
    return inOrder.map((name) => {
      const ids = new Set((last ? neighbours(last) : []).filter((each) => each.name === name).map(({ id }) => id))
      return (last = ids.size === 1 ? lookup.target([...ids][0]) : undefined)
    })
  }
  const down = follow(names, ({ callees }) => callees)
  const up = follow(names.toReversed(), ({ callers, recursion }) => [...callers, ...recursion.through]).reverse()
  return names.map((name, index) => ({ name, page: (down[index] ?? up[index])?.report }))
}

function joinSameParties(parties: Party[]): Party[] {
  const joined = new Map<string, Party>()
  for (const party of parties) {
    const key = `${party.kind} ${party.info?.id ?? party.name}`
    const known = joined.get(key)
    joined.set(
      key,
      known ? { ...known, calls: known.calls + party.calls, sites: [...known.sites, ...party.sites] } : party,
    )
  }
  return [...joined.values()]
}

function sameClass(a: FunctionInfo, b: FunctionInfo): boolean {
  return a.className !== undefined && a.className === b.className && a.file === b.file
}

function homeOf(parties: Party[], own: FunctionInfo): Home | undefined {
  if (parties.length < 2) return undefined
  const [{ package: library }] = parties
  if (parties.every(({ kind }) => kind === 'builtin')) return { kind: 'builtin', members: parties.length }
  if (library && parties.every((party) => party.package === library)) {
    return { kind: 'package', name: library, members: parties.length }
  }
  const functions = parties.flatMap((party) => party.info ?? [])
  const members = functions.length
  // A callback is a function of the project too, but where it lives is not on record.
  if (members < 2 || parties.some(({ kind, info }) => kind === 'function' && !info)) return undefined
  const [first] = functions
  if (first.className && functions.every((each) => sameClass(each, first))) {
    return { kind: 'class', name: first.className, own: sameClass(first, own), members }
  }
  const { size } = new Set(functions.map((each) => each.file))
  if (size === 1) return { kind: 'module', name: first.file, own: first.file === own.file, members }
  // How widely its callers are spread tells who depends on it. The same of callees, or of a few callers, tells nothing.
  return parties[0].role === 'caller' && members > 2 ? { kind: 'modules', count: size, members } : undefined
}

function usedOnlyWithin(own: FunctionInfo, callers: Party[]): CallFacts['usedOnlyWithin'] {
  if (callers.length === 0) return undefined
  if (own.visibility === 'public') {
    return callers.every(({ info }) => info && sameClass(info, own)) ? 'class' : undefined
  }
  const inModule = ({ kind, name, info }: Party): boolean => (kind === 'module' ? name : info?.file) === own.file
  return own.visibility === 'exported' && callers.every(inModule) ? 'module' : undefined
}

const RUNS_CALLBACKS =
  /^Reflect\.|\.(?:forEach|map|flatMap|filter|reduce\w*|some|every|find\w*|from|call|apply|next|return|throw)$|^Promise\b/

/** The time and the errors of such a built-in are those of the functions that it is given. */
export function runsCallbacks({ kind, name }: Party): boolean {
  return kind === 'builtin' && RUNS_CALLBACKS.test(name)
}
