import { aside } from '../timing/clock.ts'
import { keepOutOfLine } from '../engine.ts'
import type { PathKey } from '../../protocol/recording.ts'
import type { Edge } from '../calls/site.ts'
import { CONCURRENT, state } from '../state.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import type { Target } from '../target.ts'
import type { Step } from '../watcher.ts'

/** One run of an async function or a generator, which leaves the stack at each `await` and `yield`. */
export class Resumable {
  readonly target: Target
  readonly depth: number
  /** The target's depth when this last went on the stack. Edited code puts it back at the end. */
  outerDepth: number
  suspended = false
  stopwatch: Stopwatch | undefined = undefined
  private finished = false
  private delegating = false
  private yielding = false
  /** The async execution that led to this one. */
  private outer: Resumable | undefined = undefined
  /** The one to go back to when this one leaves the stack. */
  private interrupted: Resumable | undefined = undefined

  constructor(target: Target, depth: number) {
    this.target = target
    this.depth = depth
    this.outerDepth = target.depth
  }

  /** Call it once the body is on the stack. */
  start(stopwatch: Stopwatch | undefined): void {
    this.stopwatch = stopwatch
    if (this.target.isAsync === false) return
    this.outer = state.chain?.nearestUnfinished(undefined)
    this.leadChain()
  }

  /** Wraps the operand of an `await` or `yield`. */
  suspend<Value>(value: Value, edge?: Edge): Value {
    if (this.suspended === true) return value
    const { target } = this
    if (this.stopwatch !== undefined) this.pauseTiming(edge)
    if (target.isAsync === true) state.chain = this.interrupted
    target.depth = this.outerDepth
    this.suspended = true
    return value
  }

  /** Wraps the operand of a `yield*` or `for await`, and ends each trip of the latter. */
  delegate<Value>(value: Value, edge?: Edge): Value {
    if (this.suspended) return value
    if (this.target.isMarked()) this.target.delegator = this
    else {
      this.delegating = true
      this.target.delegators++
    }
    return this.suspend(value, edge)
  }

  /** Wraps an `await` or `yield`. */
  resume<Value>(value: Value): Value {
    this.wake()
    return value
  }

  /** Puts the body back on the stack, if it has left. */
  wake(): void {
    if (this.suspended === false) return
    const { target } = this
    if (this.delegating === true || this.stopwatch !== undefined || target.isWatched()) this.prepareToRun()
    if (target.isAsync === true) this.leadChain()
    this.outerDepth = target.depth
    this.suspended = false
    target.depth = this.depth
  }

  /** As `Exits.add`. A rejection or a generator's `return` gets here while the body is still suspended. */
  exit(path: PathKey, step: Step, failed: boolean): void {
    const { target } = this
    if (this.suspended === true) this.prepareToRun()
    else this.leaveChain()
    this.finished = true
    target.tally.unfinished--
    state.unfinished--
    if (step === undefined && failed === false && this.stopwatch === undefined) target.tally.paths.complete(path)
    else target.exits.addAny(path, step, failed, this.stopwatch, this.depth)
  }

  /** The nearest unfinished execution in the chain of awaits, of the given target or else of any. */
  nearestUnfinished(target: Target | undefined): Resumable | undefined {
    // oxlint-disable-next-line typescript/no-this-alias
    for (let link: Resumable | undefined = this; link !== undefined; link = link.outer) {
      // Finished links are dropped, or an endless relay of executions would keep them all.
      while (link.outer?.isUnfinished() === false) link.outer = link.outer.outer
      if (link.isUnfinished() && (target === undefined || link.target === target)) return link
    }
    return undefined
  }

  protected isUnfinished(): boolean {
    return !this.finished
  }

  /** The waits of deeper executions lie within those of the outermost. */
  protected countsWaiting(): boolean {
    return this.target.isAsync && this.depth === 0 && !this.yielding
  }

  protected stopDelegating(): void {
    if (this.delegating) this.target.delegators--
    this.delegating = false
  }

  private leadChain(): void {
    this.interrupted = state.chain
    state.chain = this
  }

  protected leaveChain(): void {
    if (this.target.isAsync === true) state.chain = this.interrupted
    this.interrupted = undefined
  }

  private pauseTiming(edge: Edge | undefined): void {
    this.yielding = edge?.site.table.kind === 'yield'
    this.stopwatch!.leave()
  }

  private prepareToRun(): void {
    const { target } = this
    this.stopDelegating()
    if (state.test === CONCURRENT) target.followTest()
    if (this.stopwatch === undefined && target.timing.running === undefined) return
    aside((now) => {
      this.stopwatch = target.stopwatchFor(this.stopwatch)
      this.stopwatch?.takeOver(now, this.countsWaiting())
    })
  }
}

keepOutOfLine(Resumable, 'pauseTiming', 'prepareToRun')
