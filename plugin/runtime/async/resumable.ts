import type { PathKey, Pending, ResumableHooks, Value } from '../../protocol/hooks.ts'
import type { Connection } from '../calls/connection.ts'
import { keepOutOfLine } from '../engine.ts'
import { host } from '../host.ts'
import { CONCURRENT, state } from '../state.ts'
import type { TargetState } from '../target-state.ts'
import { aside } from '../timing/clock.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import { nearestUnfinished } from './chain-link.ts'
import type { ChainLink } from './chain-link.ts'

/** One run of an async function or a generator, which leaves the stack at each `await` and `yield`. */
export class Resumable implements ChainLink, ResumableHooks {
  readonly target: TargetState
  depth: number
  /** Its depth may be too low. */
  isUnsure = false
  outerDepth: number
  suspended = false
  stopwatch: Stopwatch | undefined = undefined
  outer: ChainLink | undefined = undefined
  private finished = false
  private delegating = false
  private hasDelegated = false
  /** Where a timed body last left the stack. */
  private pausedAt: Connection | undefined = undefined
  /** The execution to go back to when this one leaves the stack. */
  private interrupted: ChainLink | undefined = undefined

  constructor(target: TargetState, depth: number) {
    this.target = target
    this.depth = depth
    this.outerDepth = target.depth
  }

  /** Call it once the body is on the stack. `leader` is the execution of the same target that led to it. */
  start(stopwatch: Stopwatch | undefined, leader?: Resumable): void {
    this.stopwatch = stopwatch
    if (this.target.isAsync === false) return
    if (stopwatch !== undefined && leader?.stopwatch !== undefined) stopwatch.leader = leader.stopwatch.leader
    this.outer = nearestUnfinished(state.chain)
    this.leadChain()
  }

  suspend(value: Value | undefined, pending?: Connection): Value | undefined {
    if (this.suspended) return value
    const { target } = this
    if (this.stopwatch !== undefined) this.pauseTiming(pending)
    if (target.isAsync) state.chain = this.interrupted
    target.depth = this.outerDepth
    this.suspended = true
    return value
  }

  delegate(value?: Value, pending?: Connection): Value | undefined {
    if (this.suspended) return value
    const { target } = this
    if (target.mark !== undefined) target.delegatorDepth = this.depth
    else {
      this.delegating = true
      target.delegators++
    }
    if (target.isAsync && !this.hasDelegated) this.noteDelegation()
    return this.suspend(value, pending)
  }

  resume(value: Value | undefined): Value | undefined {
    this.wake()
    return value
  }

  wake(): void {
    if (this.suspended === false) return
    const { target } = this
    if (this.delegating || this.stopwatch !== undefined || target.isWatched()) this.prepareToRun()
    if (target.isAsync) this.leadChain()
    this.outerDepth = target.depth
    this.suspended = false
    target.depth = this.depth
  }

  exit(path: PathKey, pending: Pending, failed: boolean): void {
    const { target } = this
    if (this.stopwatch !== undefined && !this.stopwatch.isOnStack) this.resumeTiming()
    this.finish()
    this.finished = true
    target.tally.unfinished--
    state.unfinished--
    if (pending === undefined && failed === false && this.stopwatch === undefined) target.tally.paths.complete(path)
    else target.exits.addAny(path, pending, failed, this.stopwatch, this.depth)
  }

  isUnfinished(): boolean {
    return !this.finished
  }

  suspender(): Value {
    return { [Symbol.dispose]: () => this.delegate() } as unknown as Value
  }

  waker(): Value {
    return { [Symbol.dispose]: () => this.wake() } as unknown as Value
  }

  /** The waits of deeper executions lie within those of the outermost. */
  protected countsWaiting(): boolean {
    return this.target.isAsync && this.depth === 0 && this.pausedAt?.site.kind !== 'yield'
  }

  /** A rejection or a generator's `return` ends a body that is still suspended. */
  protected finish(): void {
    if (this.suspended) this.stopDelegating()
    else if (this.target.isAsync) state.chain = this.interrupted
    this.interrupted = undefined
    if (this.hasDelegated) this.forgetDelegation()
  }

  protected stopDelegating(): void {
    if (this.delegating) this.target.delegators--
    this.delegating = false
  }

  private noteDelegation(): void {
    const { delegated } = this.target
    host.followAwaits?.()
    this.hasDelegated = true
    if (delegated.executions++ === 0) delegated.reaction = state.reactions
    if (this.depth > delegated.depth) delegated.depth = this.depth
  }

  private forgetDelegation(): void {
    const { delegated } = this.target
    this.hasDelegated = false
    if (--delegated.executions === 0) delegated.depth = -1
  }

  private leadChain(): void {
    this.interrupted = state.chain
    state.chain = this
  }

  private pauseTiming(pending: Connection | undefined): void {
    this.pausedAt = pending ?? this.pausedAt
    if (this.stopwatch!.isOnStack) this.stopwatch!.leave()
  }

  private prepareToRun(): void {
    const { target, stopwatch } = this
    this.stopDelegating()
    if (state.test === CONCURRENT) target.followTest()
    const isDue = stopwatch?.measures ? this.pausedAt?.pace.isDue() !== false : target.timing.running !== undefined
    if (isDue) this.resumeTiming()
  }

  private resumeTiming(): void {
    aside((now) => {
      this.stopwatch = this.target.stopwatchFor(this.stopwatch)
      this.stopwatch?.resume(now, this.pausedAt?.pace, this.countsWaiting())
    })
  }
}

keepOutOfLine(Resumable, 'resumeTiming')
