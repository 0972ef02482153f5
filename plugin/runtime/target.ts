import { clock } from './clock.ts'
import { Frame } from './frame.ts'
import { host } from './host.ts'
import { max } from './intrinsics.ts'
import type { Module } from './module.ts'
import type { Arrivals } from './recording.ts'
import { readDepth, readRoute } from './stack.ts'
import type { Entrance } from './stack.ts'
import { CONCURRENT, state } from './state.ts'
import type { TargetTable } from './table.ts'
import { Tally } from './tally.ts'
import type { TestShare } from './tally.ts'

/** Records one function. Its edited body starts with a call to `enter` or `enterResumable`. */
export class Target {
  /** The innermost frame on the stack. With none, a floor at depth -1. */
  top: Frame
  tally: Tally
  /** Suspended frames that wait in a `yield*` or `for await` on something other than this target. */
  delegators = 0
  readonly table: TargetTable
  readonly module: Module
  #testId: string | undefined = undefined
  #test: TestShare

  constructor(table: TargetTable, module: Module) {
    this.table = table
    this.module = module
    this.tally = new Tally(table)
    this.#test = this.tally.shareOf(undefined)
    this.top = new Frame(this)
  }

  reset(): void {
    this.tally = new Tally(this.table)
    this.#test = this.tally.shareOf((this.#testId = undefined))
    this.delegators = 0
  }

  enter(): Frame {
    const below = this.liveTop()
    return this.#begin(below.above ?? below.makeAbove(), below.depth + 1, enter)
  }

  /** For async functions and generators, whose frames outlive their place on the stack. */
  enterResumable(): Frame {
    const frame = new Frame(this)
    frame.below = this.liveTop()
    this.#begin(frame, this.#resumableDepth(frame.below), enterResumable)
    this.tally.unfinished++
    frame.resumable = true
    if (this.table.async) frame.joinChain()
    return frame
  }

  /** Clears away frames whose own exit was cut short by a stack overflow. */
  liveTop(): Frame {
    while (!this.top.open) this.top.abandon()
    return this.top
  }

  #resumableDepth(below: Frame): number {
    const { delegator, mark } = state
    if (delegator !== undefined) {
      state.delegator = undefined
      if (delegator.target === this && mark?.marks === this) return delegator.depth + 1
    }
    let depth = below.depth + 1
    if (depth === 0 && this.table.async) {
      depth = (state.chain?.nearestUnfinished(this)?.depth ?? -1) + 1
      if (host.followAwaits === undefined && this.tally.unfinished > 0) this.tally.unsure++
    }
    if (this.delegators === 0) return depth
    // The engine resumes a delegating frame without running any code of ours, so only the stack shows it.
    const now = clock.pause()
    depth = max(depth, readDepth(enterResumable))
    clock.resume(now)
    return depth
  }

  #begin(frame: Frame, depth: number, entrance: Entrance): Frame {
    const { tally } = this
    const { mark } = state
    const arrivals = mark !== undefined && mark.marks === this ? mark : tally.unmarked.arrive(entrance, depth)
    const level = depth < tally.depths.length ? depth : tally.levelFor(depth)
    if (depth > 0 && arrivals.route === undefined) this.#noteRoute(arrivals, entrance)
    if (state.test !== this.#testId) this.#followTest()
    if (--tally.timing.countdown <= 0 || frame.below.stopwatch !== undefined) this.#startTiming(frame, depth, arrivals)

    // Nothing below calls a function, so a stack overflow counts the call everywhere or nowhere.
    const test = this.#test
    state.mark = undefined
    tally.depths[level]++
    test.calls++
    if (depth === 0) arrivals.fresh++
    else {
      arrivals.recursive++
      test.recursive++
      if (depth > test.deepest) test.deepest = depth
    }
    frame.depth = depth
    frame.serial = ++state.serial
    frame.test = test
    frame.open = true
    return (this.top = frame)
  }

  #noteRoute(arrivals: Arrivals, entrance: Entrance): void {
    const now = clock.pause()
    arrivals.route = readRoute(entrance)
    clock.resume(now)
  }

  #followTest(): void {
    this.#testId = state.test === CONCURRENT ? host.concurrentTest() : state.test
    this.#test = this.tally.shareOf(this.#testId)
  }

  #startTiming(frame: Frame, depth: number, arrivals: Arrivals): void {
    const now = clock.pause()
    frame.takeOver(now, this.tally.timing.countdown <= 0 ? this.tally.timing.start() : undefined)
    if (state.tracer?.active && frame.stopwatch) {
      const resumable = this.table.async || this.table.generator
      frame.stopwatch.execution = state.tracer.begin(
        { tally: this.tally, arrivals, test: this.#testId, depth, resumable },
        now,
      )
    }
    clock.resume(now)
  }
}

// oxlint-disable-next-line typescript/unbound-method
const { enter, enterResumable } = Target.prototype
