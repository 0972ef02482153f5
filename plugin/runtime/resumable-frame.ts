import { aside } from './clock.ts'
import { keepOutOfLine } from './engine.ts'
import { Frame } from './frame.ts'
import type { PathCounts } from './path-counts.ts'
import type { PathKey } from './recording.ts'
import { NO_EDGE } from './site.ts'
import type { Site } from './site.ts'
import { CONCURRENT, state } from './state.ts'
import { Stopwatch } from './stopwatch.ts'
import type { Target } from './target.ts'

/** The frame of an async function or a generator, which leaves the stack at each `await` and `yield`. */
export class ResumableFrame extends Frame {
  private suspended = false
  private delegating = false
  /** A callback can outlive its execution, and from then on only marks its calls. */
  private outlived = false
  /** For a callback: the execution that it is part of, for as long as that has the same serial. */
  private readonly execution: Frame | undefined
  /** The async execution that led to this one. */
  private outer: ResumableFrame | undefined = undefined
  /** The one to go back to when this one leaves the stack. */
  private interrupted: ResumableFrame | undefined = undefined
  private readonly isAsync: boolean

  constructor(target: Target, execution?: Frame) {
    super(target)
    this.execution = execution
    this.isAsync = target.table.async
  }

  /** Call it once the frame is on the stack. */
  start(): this {
    if (this.isAsync === false) return this
    this.outer = state.chain?.nearestUnfinished(undefined)
    this.leadChain()
    return this
  }

  /** Wraps the operand of an `await` or `yield`. */
  suspend<Value>(value: Value, site?: Site): Value {
    if (this.outlived === true || this.suspended === true) return value
    const { target } = this
    if (target.top !== this || this.stopwatch !== undefined) this.prepareToSuspend()
    if (site !== undefined) this.edgeId = site.idle.id
    if (this.isAsync === true) state.chain = this.interrupted
    target.top = this.below
    this.suspended = true
    return value
  }

  private prepareToSuspend(): void {
    this.regainTop()
    if (this.stopwatch !== undefined) aside((now) => this.stopwatch!.handBack(now, this))
  }

  /** Wraps the operand of a `yield*` or `for await`, and ends each trip of the latter. */
  delegate<Value>(value: Value, site?: Site): Value {
    if (this.outlived || this.suspended) return value
    if (this.target.isMarked()) this.target.delegator = this
    else {
      this.delegating = true
      this.target.delegators++
    }
    return this.suspend(value, site)
  }

  /** Wraps an `await` or `yield`. */
  resume<Value>(value: Value): Value {
    this.wake()
    this.edgeId = NO_EDGE
    return value
  }

  wake(): void {
    if (this.suspended === true) this.returnToStack()
  }

  private returnToStack(): void {
    const { target } = this
    this.suspended = false
    if (this.delegating === true) {
      this.delegating = false
      target.delegators--
    }
    if (this.execution !== undefined && this.outlives(this.execution)) return
    const below = (this.below = target.liveTop())
    if (this.stopwatch !== undefined || below.stopwatch !== undefined || state.test === CONCURRENT) this.prepareToRun()
    if (this.isAsync === true) this.leadChain()
    target.top = this
  }

  private outlives(execution: Frame): boolean {
    this.outlived = !execution.lasts(this.serial)
    if (this.outlived) this.stopwatch = undefined
    return this.outlived
  }

  private prepareToRun(): void {
    if (state.test === CONCURRENT) this.target.followTest()
    if (this.stopwatch === undefined && this.below.stopwatch === undefined) return
    aside((now) => {
      const wasAwaiting = this.isAsync && this.edge?.site.table.kind !== 'yield'
      this.stopwatch ??= Stopwatch.IDLE
      this.stopwatch.takeOver(now, this, wasAwaiting && this.depth === 0 && this.execution === undefined)
    })
  }

  /** The nearest unfinished execution in the chain of awaits, of the given target or else of any. */
  nearestUnfinished(target: Target | undefined): ResumableFrame | undefined {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let frame: ResumableFrame | undefined = this; frame !== undefined; frame = frame.outer) {
      // Finished links are dropped, or an endless relay of executions would keep them all.
      while (frame.outer?.isUnfinished() === false) frame.outer = frame.outer.outer
      if (frame.isUnfinished() && (target === undefined || frame.target === target)) return frame
    }
    return undefined
  }

  override before<Value>(value: Value, site: Site, fn: unknown, receiver?: unknown): Value {
    if (this.outlived === false) return super.before(value, site, fn, receiver)
    const edge = site.edgeTo(fn, receiver)
    this.edgeId = edge.id
    edge.mark()
    return value
  }

  override exit(paths: PathCounts, path: PathKey): void {
    this.wake()
    super.exit(paths, path)
    this.target.tally.unfinished--
    this.leaveChain()
  }

  override leave(): void {
    this.wake()
    if (this.outlived) return
    super.leave()
    this.leaveChain()
  }

  override setAside(): ReturnType<Frame['setAside']> {
    this.wake()
    return this.outlived ? undefined : super.setAside()
  }

  private isUnfinished(): boolean {
    return this.execution === undefined ? this.open : this.execution.lasts(this.serial)
  }

  private leadChain(): void {
    this.interrupted = state.chain
    state.chain = this
  }

  private leaveChain(): void {
    if (this.isAsync === true) state.chain = this.interrupted
    this.interrupted = undefined
  }
}

keepOutOfLine(ResumableFrame, 'prepareToSuspend', 'prepareToRun')
