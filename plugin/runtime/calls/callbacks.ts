import { max } from '../../../common/intrinsics.ts'
import type { CallbackHooks, StopwatchHooks } from '../../protocol/hooks.ts'
import { Resumable } from '../async/resumable.ts'
import { keepOutOfLine } from '../engine.ts'
import type { TargetState } from '../target-state.ts'
import { aside } from '../timing/clock.ts'
import type { Pace } from '../timing/pace.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'

/** The callbacks of one execution. While that lasts, what they do counts as its own work. */
export class Callbacks implements CallbackHooks {
  /** Edited code clears it when the execution ends. */
  open = true
  private readonly target: TargetState
  private readonly depth: number
  private readonly stopwatch: Stopwatch | undefined

  constructor(target: TargetState, stopwatch: Stopwatch | undefined) {
    this.target = target
    this.depth = target.depth
    this.stopwatch = stopwatch?.measures ? stopwatch : undefined
  }

  enter(pace: Pace): Stopwatch | undefined {
    if (this.open === false) return undefined
    const { target } = this
    const isDue = this.stopwatch === undefined ? target.timing.running !== undefined : pace.isDue()
    const stopwatch = isDue ? this.time(pace) : undefined
    if (target.depth < this.depth) target.depth = this.depth
    return stopwatch
  }

  enterResumable(pace: Pace): ResumableCallback {
    const callback = new ResumableCallback(this.target, this, max(this.target.depth, this.depth))
    if (this.open) callback.start(this.enter(pace))
    else callback.outlive()
    return callback
  }

  private time(pace: Pace): Stopwatch | undefined {
    return aside((now) => {
      const stopwatch = this.target.stopwatchFor(this.stopwatch?.fork())
      stopwatch?.begin(now, this.stopwatch && pace)
      return stopwatch
    })
  }
}

keepOutOfLine(Callbacks, 'time')

/** An async callback, or a generator. The execution that made it may end while it waits. */
class ResumableCallback extends Resumable implements StopwatchHooks {
  private readonly callbacks: Callbacks

  constructor(target: TargetState, callbacks: Callbacks, depth: number) {
    super(target, depth)
    this.callbacks = callbacks
  }

  /** It stays off the stack for good, as if it were suspended. */
  outlive(): void {
    this.suspended = true
    this.stopDelegating()
  }

  leave(): void {
    if (!this.suspended) this.stopwatch?.leave()
    this.finish()
  }

  override wake(): void {
    if (this.suspended && !this.callbacks.open) this.outlive()
    else super.wake()
  }

  override isUnfinished(): boolean {
    return this.callbacks.open
  }

  protected override countsWaiting(): boolean {
    return false
  }
}
