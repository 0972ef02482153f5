import { aside } from './clock.ts'
import { Hooks } from './hooks.ts'
import { increment, max } from './intrinsics.ts'
import type { PathCounts } from './path-counts.ts'
import type { PathKey } from './recording.ts'
import type { Relation } from './relation.ts'
import type { Edge, Site } from './site.ts'
import type { Stopwatch } from './stopwatch.ts'
import type { Target } from './target.ts'
import { typeOfThrown } from './throws.ts'
import type { Variable } from './values.ts'

/** What an execution threw is unknown only when the stack was too full to pass it on. */
const OVERFLOW = {}

/**
 * One run of a target's body, or of one of its inline callbacks.
 *
 * The engine inlines only so much into one function. So the methods that run on every call do the usual case and
 * leave the rest to another. No member is `#private` and flags are compared with `===`, which both save checks.
 */
export class Frame extends Hooks {
  readonly target: Target
  below: Frame = this
  /** The frame that the next synchronous one on top of this reuses, so that a call allocates nothing. */
  above: Frame | undefined = undefined
  depth = -1
  /** Tells this execution from the others that use the frame. */
  serial = 0
  stopwatch: Stopwatch | undefined = undefined
  // Edited code sets these two itself, since a call can overflow the stack and an assignment cannot.
  open = true
  failed = false
  private readonly paths: PathCounts
  private readonly variables: Variable[]
  private readonly relations: Relation[]
  private error: unknown = OVERFLOW

  constructor(target: Target) {
    super(target.module)
    this.target = target
    this.paths = target.tally.paths
    this.variables = target.tally.variables
    this.relations = target.tally.relations
  }

  before<Value>(value: Value, index: number, fn: unknown, receiver?: unknown): Value {
    const site = this.sites[index]
    const edge = site.fn === fn && this.stopwatch === undefined ? site.edge : this.findEdge(site, fn, receiver)
    edge.calls++
    this.edge = edge
    edge.mark()
    return value
  }

  private findEdge(site: Site, fn: unknown, receiver: unknown): Edge {
    return this.stopwatch === undefined ? site.edgeTo(fn, receiver) : this.timeCall(site, fn, receiver)
  }

  private timeCall(site: Site, fn: unknown, receiver: unknown): Edge {
    return aside((now) => {
      const edge = site.edgeTo(fn, receiver)
      this.stopwatch!.charge(now, this.edge)
      this.stopwatch!.execution?.call(edge)
      return edge
    })
  }

  after<Value>(value: Value): Value {
    if (this.stopwatch !== undefined) this.charge()
    this.edge = undefined
    return value
  }

  private charge(): void {
    aside((now) => this.stopwatch!.charge(now, this.edge))
  }

  value(index: number, value: unknown): void {
    this.variables[index].see(value)
  }

  /** For timed calls only. */
  inspect(first: number, values: unknown[]): void {
    if (!this.stopwatch!.isRunning) return
    aside(() => {
      for (let index = 0; index < values.length; index++) this.variables[first + index].inspect(values[index])
    })
  }

  relate(index: number, left: unknown, right: unknown): void {
    this.relations[index].see(left, right)
  }

  /** A back edge ends a path. */
  lap(path: PathKey): void {
    this.paths.complete(path)
  }

  trip(loop: number, trips: number): void {
    const { mostTrips } = this.paths
    if (trips > mostTrips[loop]) mostTrips[loop] = trips
  }

  /** Wraps the operand of a `throw`. */
  at<Value>(value: Value, index: number): Value {
    this.edge = this.sites[index].idle
    return value
  }

  override threw(error: unknown): void {
    if (this.failed) this.error = error
    super.threw(error)
  }

  /** An exception reaches a `catch`. Returns whether that cut the path short: the graph has no edge from there. */
  caught(error: unknown, path?: PathKey, tryIndex?: number): boolean {
    this.threw(error)
    const site = this.setAside()?.site
    if (path === undefined || site?.table.followed) return false
    aside(() => this.paths.interrupt(path, site?.index, tryIndex))
    return true
  }

  /** A `finally` block starts. What was under way is put aside, for `proceed` to bring back. */
  setAside(): Edge | undefined {
    this.regainTop()
    const { edge } = this
    this.after(undefined)
    return edge
  }

  proceed(edge: Edge | undefined): void {
    this.after(undefined)
    this.edge = edge
  }

  /** The second argument, which the edited code also passes, is the target's label. */
  exit(path: PathKey): void {
    const { target, below } = this
    if (this.failed === true || this.edge !== undefined || this.stopwatch !== undefined || target.top !== this)
      this.finish(path)
    else this.paths.complete(path)
    target.top = below
  }

  private finish(path: PathKey): void {
    aside((now) => {
      this.regainTop()
      const { edge, failed, stopwatch } = this
      if (edge === undefined ? !failed : edge.site.table.followed) this.paths.complete(path)
      else this.paths.interrupt(path, edge?.site.index, undefined)
      if (failed) this.countThrow()
      this.release(now)
      if (stopwatch === undefined) return
      const share = this.target.followTest()
      share.slowestMs = max(share.slowestMs, stopwatch.end(now))
    })
  }

  private countThrow(): void {
    const type = this.error === OVERFLOW ? 'RangeError' : typeOfThrown(this.error)
    const { throws } = this.target.followTest()
    const thrown = this.target.tally.throws.add(type, this.error, this.edge, this.depth)
    this.failed = false
    this.error = OVERFLOW
    if (this.stopwatch?.execution) this.stopwatch.execution.thrown = thrown
    increment(throws, type)
  }

  /** Ends a frame whose `exit` overflowed the stack. */
  abandon(): void {
    aside((now) => {
      if (this.failed) {
        this.paths.lose()
        this.countThrow()
      }
      this.release(now)
    })
  }

  protected regainTop(): void {
    const { target } = this
    while (target.top !== this && target.top.depth >= 0) target.top.abandon()
  }

  private release(now: number): void {
    this.stopwatch?.handBack(now, this)
    this.stopwatch = this.edge = undefined
    this.target.top = this.below
  }

  /** Names this execution for its callbacks, which may outlive it and find the frame reused. */
  ticket(): number {
    return (this.serial = this.target.calls)
  }

  lasts(ticket: number): boolean {
    return this.open === true && this.serial === ticket
  }

  /** Starts one of this execution's inline callbacks. */
  inline(ticket: number, resumable?: boolean): Hooks {
    return this.lasts(ticket) ? this.target.enterCallback(this, resumable) : this.module.bystander
  }

  /** Ends an inline callback. */
  leave(): void {
    if (this.edge !== undefined || this.stopwatch !== undefined || this.target.top !== this) this.finishCallback()
    else this.target.top = this.below
  }

  private finishCallback(): void {
    aside((now) => {
      this.regainTop()
      this.release(now)
    })
  }
}
