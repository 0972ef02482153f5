import { aside } from './clock.ts'
import { keepOutOfLine } from './engine.ts'
import { Hooks } from './hooks.ts'
import { increment, max } from './intrinsics.ts'
import type { Module } from './module.ts'
import type { PathCounts } from './path-counts.ts'
import type { PathKey } from './recording.ts'
import { NO_EDGE } from './site.ts'
import type { Edge, Site } from './site.ts'
import type { Stopwatch } from './stopwatch.ts'
import type { Target } from './target.ts'
import { typeOfThrown } from './throws.ts'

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
  protected edgeId = NO_EDGE
  private error: unknown = OVERFLOW

  constructor(target: Target) {
    super()
    this.target = target
  }

  get edge(): Edge | undefined {
    return this.target.tally.edges[this.edgeId]
  }

  protected get module(): Module {
    return this.target.module
  }

  private get paths(): PathCounts {
    return this.target.tally.paths
  }

  before<Value>(value: Value, site: Site, fn: unknown, receiver?: unknown): Value {
    if (site.plainFn !== fn || this.stopwatch !== undefined) this.beforeAny(site, fn, receiver)
    else {
      const { edge } = site
      edge.calls++
      this.edgeId = edge.id
    }
    return value
  }

  private beforeAny(site: Site, fn: unknown, receiver: unknown): void {
    const edge = this.stopwatch === undefined ? site.edgeTo(fn, receiver) : this.timeCall(site, fn, receiver)
    edge.calls++
    this.edgeId = edge.id
    edge.mark()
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
    if (this.stopwatch !== undefined) this.timeReturn()
    this.edgeId = NO_EDGE
    return value
  }

  private timeReturn(): void {
    aside((now) => this.stopwatch!.charge(now, this.edge))
  }

  /** For timed calls only. */
  inspect(first: number, values: unknown[]): void {
    if (!this.stopwatch!.isRunning) return
    aside(() => {
      const { variables } = this.target.tally
      for (let index = 0; index < values.length; index++) variables[first + index].inspect(values[index])
    })
  }

  /** Wraps the operand of a `throw`. */
  at<Value>(value: Value, site: Site): Value {
    this.edgeId = site.idle.id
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
    this.edgeId = edge?.id ?? NO_EDGE
  }

  /** The edited code passes one more argument, the target's label. */
  exit(paths: PathCounts, path: PathKey): void {
    const { target } = this
    if (this.failed === true || this.edgeId !== NO_EDGE || this.stopwatch !== undefined || target.top !== this)
      return this.finish(path)
    paths.complete(path)
    target.top = this.below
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
    this.stopwatch = undefined
    this.edgeId = NO_EDGE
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
    if (this.edgeId !== NO_EDGE || this.stopwatch !== undefined || this.target.top !== this) this.finishCallback()
    else this.target.top = this.below
  }

  private finishCallback(): void {
    aside((now) => {
      this.regainTop()
      this.release(now)
    })
  }
}

keepOutOfLine(Frame, 'timeCall', 'timeReturn', 'inspect', 'finish', 'finishCallback')
