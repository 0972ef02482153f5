import { Arrivals } from './arrivals.ts'
import { UNKNOWN_CALLEE } from './callees.ts'
import type { Callee, Callees } from './callees.ts'
import { aside } from '../timing/clock.ts'
import { keepOutOfLine, NO_TIME } from '../engine.ts'
import { host } from '../host.ts'
import { append, exec, nativeApply, nativeCall, SafeMap } from '../../../common/intrinsics.ts'
import type { EdgeRecording } from '../../protocol/recording.ts'
import type { SiteTable } from '../../protocol/table.ts'
import type { Target } from '../target.ts'
import type { Watcher } from '../watcher.ts'

/** A site holds on to a function only once it is this hot, so that tests of garbage collection still pass. */
const CALLS_BEFORE_CACHING = 64
const MOST_CALLEES_PER_SITE = 1000
const NOTHING = {}

/** Built-ins that start no async work of the user's, so that calling them gives no reason to follow awaits. */
const STARTS_NOTHING =
  /^(?:(?:Math|JSON|String|Number|Date|Reflect\.has)\b|Promise\.(?:resolve|reject|all\w*|race|any)$|\w*Error$|\w+\.(?:get|set|has|add|push|pop|shift|slice|join|includes|keys|values|entries|isArray)$)/

/** One site together with one callee. A site that calls nothing has a single edge. */
export class Edge {
  calls = 0
  timeMs = NO_TIME
  /** Those of its calls that entered `marks`. */
  readonly arrivals = new Arrivals()
  /** The target that may take this edge as its origin. */
  marks: Target | undefined = undefined
  /** Whether the time spent in it is a callee's and not the target's own. */
  leavesTarget: boolean
  readonly site: Site
  readonly callee: Callee | undefined

  constructor(site: Site, callee: Callee | undefined) {
    this.site = site
    this.callee = callee
    this.leavesTarget = callee !== undefined
  }

  /** For a call that has failed, or that must not be taken for the next one to reach the target. */
  unmark(): void {
    if (this.marks !== undefined) this.marks.mark = undefined
  }
}

export class Site {
  /** The last two functions that were called here, and their edges. */
  private fn: unknown = NOTHING
  private edge: Edge
  /** The same as `fn` if that is no target, so that a call needs no mark. */
  private plainFn: unknown = NOTHING
  private otherFn: unknown = NOTHING
  private otherEdge: Edge
  /** For an `await`, a `throw`, or a call of something that is no function. */
  readonly idle: Edge
  readonly index: number
  readonly table: SiteTable
  readonly #owner: Target | undefined
  readonly #callees: Callees
  #edges: SafeMap<Callee, Edge> | undefined = undefined
  #misses = 0
  #retired = false

  constructor(index: number, table: SiteTable, owner: Target | undefined, callees: Callees) {
    this.index = index
    this.table = table
    this.#owner = owner
    this.#callees = callees
    this.idle = this.edge = this.otherEdge = new Edge(this, undefined)
  }

  /** In a target, once all that is left of a call is to make it. */
  before(watcher: Watcher | undefined, fn: unknown, receiver?: unknown): Edge {
    if (fn !== this.plainFn || watcher !== undefined) return this.beforeAny(watcher, fn, receiver)
    const { edge } = this
    edge.calls++
    return edge
  }

  private beforeAny(watcher: Watcher | undefined, fn: unknown, receiver: unknown): Edge {
    return watcher === undefined ? this.count(fn, receiver) : watcher.call(this, fn, receiver)
  }

  count(fn: unknown, receiver: unknown): Edge {
    const edge = this.mark(fn, receiver)
    edge.calls++
    return edge
  }

  /** Tells a target where its next call comes from. This is all that code outside the targets does. */
  mark(fn: unknown, receiver?: unknown): Edge {
    const edge = fn === this.fn ? this.edge : fn === this.otherFn ? this.otherEdge : this.lookUp(fn, receiver)
    if (edge.marks !== undefined) edge.marks.mark = edge.arrivals
    return edge
  }

  private lookUp(fn: unknown, receiver: unknown): Edge {
    if (fn === this.fn) return this.edge
    if (fn === this.otherFn) return this.otherEdge
    if (fn === nativeCall || fn === nativeApply) return this.lookUp(receiver, undefined)
    if (typeof fn !== 'function') return this.idle
    const known = this.#callees.known(fn)
    const edge = (known && this.#edges?.get(known)) ?? this.#meet(fn, receiver)
    if (++this.#misses % CALLS_BEFORE_CACHING === 0) {
      this.otherFn = this.fn
      this.otherEdge = this.edge
      this.fn = fn
      this.edge = edge
      this.plainFn = edge.marks === undefined ? fn : NOTHING
    }
    return edge
  }

  #meet(fn: object, receiver: unknown): Edge {
    return aside(() => {
      const edges = (this.#edges ??= new SafeMap())
      let callee = this.#callees.known(fn) ?? this.#callees.identify(fn, receiver)
      if (edges.size >= MOST_CALLEES_PER_SITE && !edges.has(callee)) callee = UNKNOWN_CALLEE
      return edges.obtain(callee, () => this.#connect(callee))
    })
  }

  #connect(callee: Callee): Edge {
    const edge = new Edge(this, callee)
    const target = this.#retired ? undefined : callee.findTarget?.()
    if (this.#owner) append(this.#owner.tally.edges, edge)
    if (target?.table.takesMarks && (!target.table.generator || this.table.iterated)) edge.marks = target
    const { sighting } = callee
    if (target !== undefined && target === this.#owner) {
      edge.leavesTarget = false
      edge.arrivals.route = []
    } else if (this.#owner?.table.async && !(sighting.kind === 'builtin' && exec(STARTS_NOTHING, sighting.name))) {
      host.followAwaits?.()
    }
    return edge
  }

  /** Its test file has ended. Nobody reads its edges, so a call that took a mark from one would have no caller. */
  retire(): void {
    this.#retired = true
  }

  snapshot(): EdgeRecording[] {
    return [...(this.#edges ?? [])].map(([{ sighting }, { calls, timeMs, arrivals }]) => ({
      site: this.index,
      at: this.table.at,
      callee: sighting,
      calls,
      timeMs,
      ...arrivals.snapshot(),
    }))
  }
}

keepOutOfLine(Site, 'lookUp')
