// How much work the watched code did for one test file, and where the two sides are far apart.
import type { Callee, Profile, Target, WorkDifference } from '../../../reporter/profile/model.ts'
import { onBothSides, type Sides } from '../../../reporter/profile/pairing.ts'
import type { Watchlist } from '../watchlist.ts'

const COUNT_FACTOR = 2
const TIME_FACTOR = 5
const LEAST_MS = 50

/** Built-ins that go through a whole list or text, so that one call of theirs stands for a loop. */
const LOOPING_BUILT_IN =
  /^(?:Array\.(?!push|pop|at$|isArray)|String\.(?!char|codePoint|at$)|(?:Object|RegExp|JSON)\.|Math\.(?:max|min))/

export type WorkFinding = Omit<WorkDifference, 'test' | 'tests'>

interface Measured extends Pick<WorkDifference, 'id' | 'measure' | 'callee' | 'isShared'> {
  value: number
  /** What it calls, in which some of the work may be hidden from this measure. */
  hidesIn: string[]
}

type Side = keyof Sides<unknown>

/** A count differs only if it does so between the runs of the two sides that are closest. */
export function compareWork(runs: Sides<Profile[]>, watchlist: Watchlist): WorkFinding[] {
  const measured = onBothSides(runs, (profiles, side) => profiles.map((profile) => measure(profile, side, watchlist)))
  return [...measured.head[0]].flatMap(([key, { measure: kind, callee }]) => {
    const rows = onBothSides(measured, (each) => each.map((all) => all.get(key)))
    if ([...rows.base, ...rows.head].some((row) => !row?.value)) return []
    const values = onBothSides(rows, (each) => each.map((row) => row!.value))
    const [less, more]: Side[] = values.base[0] < values.head[0] ? ['base', 'head'] : ['head', 'base']
    const [low, high] = [Math.max(...values[less]), Math.min(...values[more])]
    const isFarApart =
      kind === 'time' ? high >= TIME_FACTOR * low && high - low >= LEAST_MS : high >= COUNT_FACTOR * low
    // The side that seems to do less may have handed the work to a function that is not counted.
    const isHidden = rows[less][0]!.hidesIn.some((name) => !rows[more][0]!.hidesIn.includes(name))
    if (!isFarApart || isHidden) return []
    const told = onBothSides(values, (_, side) => (side === less ? low : high))
    const [base, head] = [rows.base[0]!, rows.head[0]!]
    const isShared = Boolean(base.isShared || head.isShared) || base.id !== head.id
    return { id: rows[more][0]!.id, measure: kind, callee, isShared: isShared || undefined, ...told }
  })
}

function measure({ targets }: Profile, side: Side, watchlist: Watchlist): Map<string, Measured> {
  const byId = new Map(targets.map((target) => [target.id, target]))
  const found = new Map<string, Measured>()
  const busiestCaller = new Map<string, number>()
  for (const target of targets) {
    const watched = watchlist.get(side, target.id)
    if (!watched || watched.isHanded || target.calls === 0) continue
    const { id } = watched
    const uncounted = calleesOf(target).filter((callee) => callee.kind !== 'builtin' && !byId.has(callee.id ?? ''))
    const helpers = uncounted
      .filter(({ kind }) => kind === 'function')
      .map((callee) => watchlist.headId(side, callee.id ?? callee.name))
    // Calls to one function add up over all its callers, so that they may move into a new helper.
    for (const callee of uncounted.filter(({ kind, name }) => kind !== 'unknown' || name.startsWith('mock of'))) {
      const key = `callee ${callee.package} ${watchlist.headId(side, callee.id ?? callee.name)}`
      const row = found.get(key) ?? { id, measure: 'callee', callee: callee.name, value: 0, hidesIn: [] }
      row.isShared ||= row.id !== id
      if (callee.calls > (busiestCaller.get(key) ?? 0)) row.id = id
      busiestCaller.set(key, Math.max(callee.calls, busiestCaller.get(key) ?? 0))
      found.set(key, { ...row, value: row.value + callee.calls, hidesIn: [...row.hidesIn, ...helpers] })
    }
    if (!watched.base || !watched.head) continue
    found.set(`calls ${id}`, { id, measure: 'calls', value: target.calls, hidesIn: [] })
    found.set(`time ${id}`, { id, measure: 'time', value: Math.max(target.time.totalMs, 0.001), hidesIn: [] })
    if (watched.why === 'named') continue
    const { runs, hidesIn } = busiestLine(target, { byId, side, watchlist }, new Set())
    found.set(`line ${id}`, { id, measure: 'line', value: runs, hidesIn })
  }
  return found
}

/** With those of its callbacks that run after it has ended, as in a `then`. */
function calleesOf({ callees, nested = [] }: Target): Callee[] {
  return [...callees, ...nested.flatMap(({ lateCallees }) => lateCallees)]
}

interface Context {
  byId: Map<string, Target>
  side: Side
  watchlist: Watchlist
}

/** A helper that only this side has counts as part of its caller, for as often as one line of that calls it. */
function busiestLine(target: Target, context: Context, seen: Set<Target>): { runs: number; hidesIn: string[] } {
  const { byId, side, watchlist } = context
  const { lines, loops, branches } = target.paths
  seen.add(target)
  const counts = [
    target.calls,
    ...lines.map(({ count }) => count),
    ...loops.map(({ trips }) => trips),
    ...branches.flatMap(({ outcomes }) => outcomes.map(({ count }) => count)),
    ...(target.nested ?? []).map(({ runs }) => runs),
  ]
  const hidesIn: string[] = []
  for (const { id = '', kind, name, sites } of calleesOf(target)) {
    const [callee, watched] = [byId.get(id), watchlist.get(side, id)]
    if (callee?.calls && watched && !(watched.base && watched.head) && !seen.has(callee)) {
      const inner = busiestLine(callee, context, seen)
      counts.push(Math.round((inner.runs / callee.calls) * Math.max(...sites.map(({ calls }) => calls))))
      hidesIn.push(...inner.hidesIn)
    } else if (kind !== 'builtin' || LOOPING_BUILT_IN.test(name)) hidesIn.push(watchlist.headId(side, id || name))
  }
  return { runs: Math.max(...counts), hidesIn }
}
