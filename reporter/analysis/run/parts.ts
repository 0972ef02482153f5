// Gathers functions into few enough folders and files to take in at a glance.
import { greatest, group } from 'd3-array'
import type { TargetFacts } from '../facts.ts'
import { rankBy, sumOf } from '../ranking.ts'
import type { Entry } from './entries.ts'

const MOST_PARTS = 20
/** With this many parts, only one with a large share of the whole is divided further. */
const ENOUGH_PARTS = 8
const LARGE_SHARE = 0.25
/** A file with less stays with the rest of its folder. */
const LEAST_SHARE = 0.03
/** Where the tests enter deserves a part of its own, however few its functions. So entries share this much weight. */
const WEIGHT_OF_ENTRIES = 0.25
/** With fewer files than this, functions are parts too. */
const FEWEST_FILES = 4

export interface Part {
  /** `outside` is libraries, timers and the functions of the project that are no targets. */
  kind: 'tests' | 'outside' | 'folder' | 'file' | 'function'
  /** With a slash after a folder, and empty for the root. For a function, its id. */
  path: string
  /** Some of what is under `path` has a part of its own. */
  isRest: boolean
  members: TargetFacts[]
}

/** The share of the whole that some functions have. Time has no say, so that every run gives the same parts. */
type Weigh = (members: TargetFacts[]) => number

/** Starts with all in one part, and divides the heaviest part for as long as there is room. */
export function divide(called: readonly TargetFacts[], entries: readonly Entry[]): Part[] {
  const testsAt = new Map(entries.map(({ facts, tests }) => [facts, tests]))
  const allTests = 1 + sumOf(entries, ({ tests }) => tests)
  const weigh: Weigh = (members) =>
    ((1 - WEIGHT_OF_ENTRIES) * members.length) / called.length +
    (WEIGHT_OF_ENTRIES * sumOf(members, (facts) => testsAt.get(facts) ?? 0)) / allTests
  const smallest = new Set(called.map(({ info }) => info.file)).size < FEWEST_FILES ? 'function' : 'file'

  const parts = called.length > 0 ? [narrowest('', [...called], smallest)] : []
  while (parts.length < MOST_PARTS) {
    const hasEnough = parts.length >= ENOUGH_PARTS
    const divisible = parts.filter(({ kind, isRest }) => kind !== smallest && !(isRest && hasEnough))
    const heaviest = greatest(divisible, ({ members }) => weigh(members))
    if (!heaviest || (hasEnough && weigh(heaviest.members) < LARGE_SHARE)) break
    parts.splice(parts.indexOf(heaviest), 1, ...split(heaviest, MOST_PARTS - parts.length, weigh, smallest))
  }
  return parts
}

/** Gives up to `room` of a part's folders, files or functions a part of their own. */
function split(part: Part, room: number, weigh: Weigh, smallest: Part['kind']): Part[] {
  const children = rankBy([...childrenOf(part.path, part.members)], ([, members]) => weigh(members)).items
  const apart = children
    .filter(([path, members], rank) => rank === 0 || path.endsWith('/') || weigh(members) >= LEAST_SHARE)
    .slice(0, room)
  const parts = apart.map(([path, members]) => narrowest(path, members, smallest))
  const others = children.filter((child) => !apart.includes(child))
  const rest = others.flatMap(([, members]) => members)
  return rest.length > 0 ? [...parts, { ...narrowest(part.path, rest, smallest), isRest: others.length > 1 }] : parts
}

/** The part under `path` that holds all of some functions and is as far down as it can be. */
function narrowest(path: string, members: TargetFacts[], smallest: Part['kind']): Part {
  const { id, file } = members[0].info
  const kind = path === id ? 'function' : path === file ? 'file' : 'folder'
  const children = kind === smallest ? [] : [...childrenOf(path, members).keys()]
  return children.length === 1 ? narrowest(children[0], members, smallest) : { kind, path, isRest: false, members }
}

function childrenOf(path: string, members: TargetFacts[]): Map<string, TargetFacts[]> {
  return group(members, ({ info: { id, file } }) => {
    if (path === file) return id
    const slash = file.indexOf('/', path.length)
    return slash < 0 ? file : file.slice(0, slash + 1)
  })
}
