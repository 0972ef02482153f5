import { clock } from './clock.ts'
import { host } from './host.ts'
import { callWith, getPrototypeOf, increment, isArray, max } from './intrinsics.ts'
import type { PathKey } from './recording.ts'
import type { Edge, Site } from './site.ts'
import { state } from './state.ts'
import type { TestShare } from './tally.ts'
import type { Target } from './target.ts'
import { typeOfThrown } from './throws.ts'
import type { Stopwatch } from './timing.ts'

/** What an execution threw is unknown only when the stack was too full to pass it on. */
const OVERFLOW = {}

const pass = <Value>(value: Value): Value => value

/**
 * One run of a target's body, or of one of its inline callbacks. Edited code calls these methods. Each one that
 * stands inside an expression returns its first argument, which is all that code sent elsewhere as text needs of it.
 */
export class Frame {
  readonly call = callWith
  readonly target: Target
  readonly #sites: Site[]
  below: Frame = this
  /** The frame that the next synchronous one on top of this reuses, so that a call allocates nothing. */
  above: Frame | undefined = undefined
  depth = -1
  serial = 0
  test: TestShare
  stopwatch: Stopwatch | undefined = undefined
  /** The call, `await`, `yield` or `throw` that is under way. */
  edge: Edge | undefined = undefined
  // Edited code sets these two itself, since a call can overflow the stack and an assignment cannot.
  open = true
  failed = false
  /** 0 in code that is no part of a running target, and only marks its calls. */
  counts = 1
  resumable = false
  #error: unknown = OVERFLOW
  #suspended = false
  #delegating = false
  /** For an async callback: the execution that it is part of, for as long as that keeps the serial. */
  #execution: Frame | undefined = undefined
  /** The async execution that led to this one, and the one to go back to when this one is suspended. */
  #outer: Frame | undefined = undefined
  #interrupted: Frame | undefined = undefined
  #chained = false

  constructor(target: Target) {
    this.target = target
    this.#sites = target.module.sites
    this.test = target.tally.shareOf(undefined)
  }

  // Calls

  /** Wraps the last argument: all that is left of the call is to make it. */
  before<Value>(value: Value, index: number, fn: unknown, receiver?: unknown): Value {
    if (this.stopwatch !== undefined) this.#watchCall(index, fn, receiver)
    const site = this.#sites[index]
    const edge = site.fn === fn ? site.edge : site.edgeTo(fn, receiver)
    const counted = this.counts & edge.counts
    edge.calls += counted
    this.test.outgoing += counted
    state.mark = this.edge = edge
    return value
  }

  /** Spreading anything but an array runs user code before the call, which must not take the mark. */
  beforeSpread<Value>(value: Value, index: number, fn: unknown, receiver?: unknown): Value {
    this.before(value, index, fn, receiver)
    if (!isArray(value)) state.mark = undefined
    return value
  }

  after<Value>(value: Value): Value {
    if (this.stopwatch !== undefined) this.#charge()
    this.edge = undefined
    return value
  }

  /** Carries the short circuit of `?.` past the calls that are rewritten after it. */
  when(value: unknown): typeof pass | undefined {
    return value === undefined || value === null ? undefined : pass
  }

  /** The constructor that `super(…)` calls. An anonymous class cannot say, so any function stands in as unknown. */
  parentOf(derived?: unknown): unknown {
    return typeof derived === 'function' && host.isProxy?.(derived) !== true ? getPrototypeOf(derived) : callWith
  }

  /** Keeps the engine from naming a function after the variable of ours that it is assigned to. */
  pass<Value>(value: Value): Value {
    return value
  }

  // Values and paths

  value(index: number, value: unknown): void {
    this.target.tally.variables[index].see(value)
    if (this.stopwatch !== undefined) this.#inspect(index, value)
  }

  #inspect(index: number, value: unknown): void {
    const now = clock.pause()
    this.target.tally.variables[index].inspect(value)
    clock.resume(now)
  }

  relate(index: number, left: unknown, right: unknown): void {
    this.target.tally.relations[index].see(left, right)
  }

  /** A back edge ends a path. */
  lap(path: PathKey): void {
    this.target.tally.paths.complete(path)
  }

  trip(loop: number, trips: number): void {
    const { mostTrips } = this.target.tally.paths
    if (trips > mostTrips[loop]) mostTrips[loop] = trips
  }

  // Exceptions

  /** Wraps the operand of a `throw`. */
  at<Value>(value: Value, index: number): Value {
    this.edge = this.#sites[index].idle
    return value
  }

  /** An exception leaves the function. */
  threw(error: unknown): void {
    state.mark = undefined
    if (this.failed) this.#error = error
    this.target.module.messages.restore(error)
  }

  /** An exception reaches a `catch`. Returns whether that cut the path short: the graph has no edge from there. */
  caught(error: unknown, path?: PathKey, tryIndex?: number): boolean {
    this.threw(error)
    this.wake()
    const site = this.edge?.site
    this.after(undefined)
    if (path === undefined || site?.table.followed) return false
    this.target.tally.paths.interrupt(path, site?.index, tryIndex)
    return true
  }

  /** A `finally` block starts. What was under way is put aside, for `proceed` to bring back. */
  setAside(): Edge | undefined {
    this.wake()
    const { edge } = this
    this.after(undefined)
    return edge
  }

  proceed(edge: Edge | undefined): void {
    if (this.stopwatch !== undefined) this.#charge()
    this.edge = edge
  }

  // Leaving

  /** The second argument, which the edited code also passes, is the target's label. */
  exit(path: PathKey): void {
    if (this.failed || this.resumable || this.edge !== undefined || this.target.top !== this) this.#exitSlowly(path)
    else this.target.tally.paths.complete(path)
    this.#pop(true)
  }

  #exitSlowly(path: PathKey): void {
    this.#regainTop()
    const { edge, failed } = this
    const { tally } = this.target
    if (edge === undefined ? !failed : edge.site.table.followed) tally.paths.complete(path)
    else tally.paths.interrupt(path, edge?.site.index, undefined)
    if (this.resumable && tally.unfinished > 0) tally.unfinished--
    if (failed) this.#countThrow()
    this.#clear()
  }

  #countThrow(): void {
    const now = clock.pause()
    const type = this.#error === OVERFLOW ? 'RangeError' : typeOfThrown(this.#error)
    const thrown = this.target.tally.throws.add(type, this.#error, this.edge, this)
    if (this.stopwatch?.execution) this.stopwatch.execution.thrown = thrown
    this.failed = false
    increment(this.test.throws, type)
    clock.resume(now)
  }

  /** Ends a frame whose `exit` overflowed the stack. */
  abandon(): void {
    if (this.failed) {
      this.target.tally.paths.lose()
      this.#countThrow()
    }
    this.#clear()
    this.#pop(false)
  }

  #regainTop(): void {
    this.wake()
    while (this.target.top !== this && this.target.top.depth >= 0) this.target.top.abandon()
  }

  #clear(): void {
    this.after(undefined)
    this.#error = OVERFLOW
    if (this.#chained) state.chain = this.#interrupted
    this.#interrupted = undefined
  }

  #pop(isExecution: boolean): void {
    if (this.stopwatch !== undefined || this.below.stopwatch !== undefined) this.#handBack(isExecution, true)
    this.target.top = this.below
  }

  // Inline callbacks

  /** Names this execution for its callbacks, which may outlive it and find the frame reused. */
  ticket(): number {
    return this.serial
  }

  /** Starts one of this execution's inline callbacks. */
  inline(ticket: number, resumable?: boolean): Frame {
    if (this.serial !== ticket || !this.open) return this.target.module.bystander
    const below = this.target.liveTop()
    const frame = resumable ? new Frame(this.target) : (below.above ?? below.makeAbove())
    frame.below = below
    if (resumable) frame.#adopt(this)
    if (this.stopwatch !== undefined || below.stopwatch !== undefined) frame.#startTiming(this.stopwatch?.fork())
    frame.depth = below.depth > this.depth ? below.depth : this.depth
    frame.serial = resumable ? ticket : 0
    frame.test = this.test
    frame.open = true
    return (this.target.top = frame)
  }

  #adopt(execution: Frame): void {
    this.#execution = execution
    if (this.target.table.async) this.joinChain()
  }

  /** Ends an inline callback. */
  leave(): void {
    if (this.counts === 0) return
    if (this.edge !== undefined || this.#execution !== undefined || this.target.top !== this) {
      this.#regainTop()
      if (this.counts === 0) return
      this.#clear()
    }
    this.open = false
    this.#pop(false)
  }

  makeAbove(): Frame {
    const above = new Frame(this.target)
    above.below = this
    return (this.above = above)
  }

  // Suspending

  /** Wraps the operand of an `await` or `yield`. */
  suspend<Value>(value: Value, index?: number): Value {
    if (this.counts === 0 || this.#suspended) return value
    this.#regainTop()
    if (this.stopwatch !== undefined || this.below.stopwatch !== undefined) this.#handBack(false, false)
    if (index !== undefined) this.edge = this.#sites[index].idle
    if (this.#chained) state.chain = this.#interrupted
    this.target.top = this.below
    this.#suspended = true
    return value
  }

  /** Wraps the operand of a `yield*` or `for await`, and ends each trip of the latter. */
  delegate<Value>(value: Value, index?: number): Value {
    if (this.counts === 0 || this.#suspended) return value
    if (state.mark?.marks === this.target) state.delegator = this
    else {
      this.#delegating = true
      this.target.delegators++
    }
    return this.suspend(value, index)
  }

  /** Wraps an `await` or `yield`. */
  resume<Value>(value: Value): Value {
    this.wake()
    this.edge = undefined
    return value
  }

  /** Puts a suspended frame back on the stack. */
  wake(): void {
    if (!this.#suspended) return
    this.#suspended = false
    if (this.#delegating && this.target.delegators > 0) this.target.delegators--
    this.#delegating = false
    if (!this.#lasts()) {
      this.counts = 0
      this.stopwatch = undefined
      return
    }
    this.below = this.target.liveTop()
    if (this.stopwatch !== undefined || this.below.stopwatch !== undefined) this.#resumeTiming()
    if (this.#chained) this.#leadChain()
    this.target.top = this
  }

  #lasts(): boolean {
    return this.#execution === undefined || (this.#execution.open && this.#execution.serial === this.serial)
  }

  joinChain(): void {
    this.#chained = true
    this.#outer = state.chain?.nearestUnfinished(undefined)
    this.#leadChain()
  }

  #leadChain(): void {
    this.#interrupted = state.chain
    state.chain = this
  }

  /** The nearest unfinished execution in the chain of awaits, of the given target or else of any. */
  nearestUnfinished(target: Target | undefined): Frame | undefined {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let frame: Frame | undefined = this; frame !== undefined; frame = frame.#outer) {
      // Finished links are dropped, or an endless relay of executions would keep them all.
      while (frame.#outer !== undefined && !frame.#outer.#leads()) frame.#outer = frame.#outer.#outer
      if (frame.#leads() && (target === undefined || frame.target === target)) return frame
    }
    return undefined
  }

  #leads(): boolean {
    return this.#execution === undefined ? this.open : this.#lasts()
  }

  // Timing

  #charge(): void {
    const now = clock.pause()
    this.stopwatch!.charge(now, this.edge)
    clock.resume(now)
  }

  #watchCall(index: number, fn: unknown, receiver: unknown): void {
    const now = clock.pause()
    this.stopwatch!.charge(now, this.edge)
    this.stopwatch!.execution?.call(this.#sites[index].edgeTo(fn, receiver))
    clock.resume(now)
  }

  /** The frame below stops being charged, and this one starts, if it is timed. */
  takeOver(now: number, stopwatch: Stopwatch | undefined): void {
    this.below.stopwatch?.charge(now, this.below.edge)
    stopwatch?.begin(now)
    this.stopwatch = stopwatch
  }

  #startTiming(stopwatch: Stopwatch | undefined): void {
    const now = clock.pause()
    this.takeOver(now, stopwatch)
    clock.resume(now)
  }

  #resumeTiming(): void {
    const now = clock.pause()
    this.below.stopwatch?.charge(now, this.below.edge)
    const isWaiting = this.depth === 0 && this.#execution === undefined && this.edge?.site.table.kind !== 'yield'
    this.stopwatch?.skip(now, isWaiting && this.target.table.async)
    clock.resume(now)
  }

  #handBack(endsExecution: boolean, endsFrame: boolean): void {
    const now = clock.pause()
    const { stopwatch } = this
    stopwatch?.charge(now, this.edge)
    if (stopwatch && endsExecution) this.test.slowestMs = max(this.test.slowestMs, stopwatch.end(now))
    if (endsFrame) this.stopwatch = undefined
    this.below.stopwatch?.skip(now, false)
    clock.resume(now)
  }
}
