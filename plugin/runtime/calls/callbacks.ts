import { aside } from '../timing/clock.ts'
import { keepOutOfLine } from '../engine.ts'
import { max } from '../../../common/intrinsics.ts'
import { Resumable } from '../async/resumable.ts'
import type { Edge, Site } from './site.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import type { Target } from '../target.ts'
import type { Watcher } from '../watcher.ts'

/** A callback that outlives its execution is no part of the target any more, and only marks its calls. */
const OUTLIVED = {
  call: (site: Site, fn: unknown, receiver: unknown): Edge => site.mark(fn, receiver),
  returned(): void {},
  leave(): void {},
}

/** The inline callbacks of one execution. While that lasts, what they do counts as its own work. */
export class Callbacks {
  /** Edited code clears it when the execution ends. */
  open = true
  readonly probes: object
  private readonly target: Target
  private readonly depth: number
  private readonly stopwatch: Stopwatch | undefined

  constructor(target: Target, probes: object, stopwatch: Stopwatch | undefined) {
    this.target = target
    this.probes = probes
    this.depth = target.depth
    this.stopwatch = stopwatch
  }

  /** Starts a callback, and returns its watcher. */
  enter(): Stopwatch | typeof OUTLIVED | undefined {
    if (this.open === false) return OUTLIVED
    const { target } = this
    const stopwatch = this.stopwatch !== undefined || target.timing.running !== undefined ? this.time() : undefined
    if (target.depth < this.depth) target.depth = this.depth
    return stopwatch
  }

  enterResumable(): ResumableCallback {
    const callback = new ResumableCallback(this.target, this, max(this.target.depth, this.depth))
    if (this.open) callback.start(this.enter() as Stopwatch | undefined)
    else callback.outlive()
    return callback
  }

  private time(): Stopwatch | undefined {
    return aside((now) => {
      const stopwatch = this.target.stopwatchFor(this.stopwatch?.fork())
      stopwatch?.begin(now)
      return stopwatch
    })
  }
}

keepOutOfLine(Callbacks, 'time')

/** An async callback, or a generator. Its execution may end while it waits, so it is always its own watcher. */
class ResumableCallback extends Resumable implements Watcher {
  private outlived = false
  private readonly callbacks: Callbacks

  constructor(target: Target, callbacks: Callbacks, depth: number) {
    super(target, depth)
    this.callbacks = callbacks
  }

  call(site: Site, fn: unknown, receiver: unknown): Edge {
    return site.before(this.outlived ? OUTLIVED : this.stopwatch, fn, receiver)
  }

  returned(): void {
    this.stopwatch?.returned()
  }

  /** It stays off the stack for good, as if it were suspended. */
  outlive(): void {
    this.outlived = this.suspended = true
    this.stopwatch = undefined
    this.stopDelegating()
  }

  leave(): void {
    if (this.suspended) return this.stopDelegating()
    this.stopwatch?.leave()
    this.leaveChain()
  }

  override wake(): void {
    if (this.suspended && !this.callbacks.open) this.outlive()
    else super.wake()
  }

  protected override isUnfinished(): boolean {
    return this.callbacks.open
  }

  protected override countsWaiting(): boolean {
    return false
  }
}
