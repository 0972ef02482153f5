import { Arrivals } from './arrivals.ts'
import { aside, clock } from './clock.ts'
import { keepOutOfLine } from './engine.ts'
import { Frame } from './frame.ts'
import { host } from './host.ts'
import type { Entrance } from './host.ts'
import { append, max } from './intrinsics.ts'
import type { Module } from './module.ts'
import { ResumableFrame } from './resumable-frame.ts'
import { DEEPEST_LEVEL } from './scales.ts'
import { readDepth, readRoute } from './stack.ts'
import { CONCURRENT, state } from './state.ts'
import { Stopwatch } from './stopwatch.ts'
import type { TargetTable } from './table.ts'
import { Tally } from './tally.ts'
import type { TestShare } from './tally.ts'

/** Routes are only examples, and each costs a deep read of the stack. */
const MOST_ROUTES = 4

interface Preparation {
  mark: Arrivals
  stopwatch: Stopwatch | undefined
  share: TestShare
}

/**
 * Records one function for one test file. Its edited body starts with a call to `enter` or `enterResumable`.
 * Most calls only add to three counters. One that is new in some way, or is due to be timed, goes to `prepare` first.
 */
export class Target {
  readonly table: TargetTable
  readonly module: Module
  readonly tally: Tally
  /** The innermost frame on the stack. With none, a floor at depth -1. */
  top: Frame
  /** The counter of the site that is about to call. */
  mark: Arrivals | undefined = undefined
  calls = 0
  /** For its inline callbacks, which count where their execution does. */
  probes: object | undefined = undefined
  /** The generator that has just handed over to a generator of its own making. */
  delegator: Frame | undefined = undefined
  /** Suspended frames that wait in a `yield*` or `for await` on something else. */
  delegators = 0
  private readonly unmarked = new Arrivals()
  private readonly depths: number[]
  /** The deepest level that the current test has reached, or -1 to have the next call ask which test that is. */
  private familiarDepth = -1
  private nextTimedCall = 0
  private callsToStackRead = 0
  private routesLeft = MOST_ROUTES

  constructor(table: TargetTable, module: Module) {
    this.table = table
    this.module = module
    this.tally = new Tally(table, this.unmarked)
    this.depths = this.tally.depths
    this.top = new Frame(this)
  }

  enter(): Frame {
    if (this.top.above === undefined || this.top.open === false) this.makeRoom()
    const below = this.top
    return this.begin(below.above!, below, below.depth + 1, enter)
  }

  /** For async functions and generators, whose frames outlive their place on the stack. */
  enterResumable(): Frame {
    const frame = new ResumableFrame(this)
    const below = (frame.below = this.liveTop())
    this.begin(frame, below, this.resumableDepth(below), enterResumable)
    this.tally.unfinished++
    return frame.start()
  }

  enterCallback(execution: Frame, resumable?: boolean): Frame {
    if (this.top.above === undefined || this.top.open === false) this.makeRoom()
    const below = this.top
    const frame = resumable ? new ResumableFrame(this, execution) : below.above!
    frame.below = below
    if (execution.stopwatch !== undefined || below.stopwatch !== undefined) this.timeCallback(frame, execution)
    frame.depth = below.depth > execution.depth ? below.depth : execution.depth
    frame.serial = resumable ? execution.serial : 0
    frame.open = true
    this.top = frame
    return resumable ? (frame as ResumableFrame).start() : frame
  }

  private begin(frame: Frame, below: Frame, depth: number, entrance: Entrance): Frame {
    if (
      depth > this.familiarDepth ||
      this.calls >= this.nextTimedCall ||
      below.stopwatch !== undefined ||
      (this.mark === undefined && --this.callsToStackRead < 0)
    ) {
      this.prepare(frame, depth, entrance)
    }
    // Nothing below calls a function, so a stack overflow counts the call everywhere or nowhere.
    const mark = this.mark ?? this.unmarked
    this.mark = undefined
    if (depth === 0) mark.fresh++
    else {
      mark.recursive++
      this.depths[depth]++
    }
    this.calls++
    frame.depth = depth
    frame.open = true
    return (this.top = frame)
  }

  private prepare(frame: Frame, depth: number, entrance: Entrance): void {
    const isDue = this.calls >= this.nextTimedCall
    const untimedCalls = isDue ? this.tally.timing.gap - 1 : 0
    // Its results are stored only here, so that a stack overflow on the way leaves no trace of the call.
    const { mark, stopwatch, share } = aside(
      (now) => this.lookCloser(frame, depth, entrance, isDue, now),
      clock.costOf(untimedCalls),
    )
    frame.stopwatch = stopwatch
    this.mark = mark
    if (depth > share.deepest) share.deepest = depth
    this.familiarDepth = state.test === CONCURRENT ? -1 : share.deepest
  }

  private lookCloser(frame: Frame, depth: number, entrance: Entrance, isDue: boolean, now: number): Preparation {
    const { tally } = this
    let { mark } = this
    if (mark === undefined) {
      mark = tally.unmarked.arrive(entrance, depth)
      this.callsToStackRead = tally.unmarked.callsToNextRead()
    }
    if (depth > 0 && mark.route === undefined && this.routesLeft-- > 0) mark.route = readRoute(entrance)
    while (this.depths.length <= depth) append(this.depths, 0)
    const share = this.followTest()

    const stopwatch = isDue
      ? tally.timing.start(this.calls, depth > 0 || tally.unfinished > 0)
      : Stopwatch.above(frame.below)
    stopwatch?.begin(now, frame)
    if (isDue) this.nextTimedCall = this.calls + tally.timing.gap
    if (isDue && state.tracer?.active) {
      const resumable = frame instanceof ResumableFrame
      stopwatch!.execution = state.tracer.begin({ tally, arrivals: mark, test: share.id, depth, resumable }, now)
    }
    return { mark, stopwatch, share }
  }

  private timeCallback(frame: Frame, execution: Frame): void {
    frame.stopwatch = aside((now) => {
      const stopwatch = execution.stopwatch?.fork() ?? Stopwatch.above(frame.below)
      stopwatch?.begin(now, frame)
      return stopwatch
    })
  }

  private resumableDepth(below: Frame): number {
    const { delegator, tally } = this
    let depth = below.depth + 1
    this.delegator = undefined
    if (delegator !== undefined && this.isMarked()) depth = delegator.depth + 1
    else {
      if (depth === 0 && this.table.async === true) {
        depth = (state.chain?.nearestUnfinished(this)?.depth ?? -1) + 1
        if (depth === 0 && host.followAwaits === undefined && tally.unfinished > 0) tally.unsure++
      }
      if (this.delegators > 0) depth = max(depth, this.depthOnStack())
    }
    if (depth <= DEEPEST_LEVEL) return depth
    tally.depthCapped = true
    return DEEPEST_LEVEL
  }

  /** The engine resumes a delegating frame without running any code of ours, so only the stack shows it. */
  private depthOnStack(): number {
    return aside(() => readDepth(enterResumable))
  }

  /** Clears away frames whose own exit was cut short by a stack overflow. */
  liveTop(): Frame {
    while (this.top.open === false) this.top.abandon()
    return this.top
  }

  private makeRoom(): void {
    const below = this.liveTop()
    if (below.above !== undefined) return
    const above = new Frame(this)
    above.below = below
    below.above = above
  }

  isMarked(): boolean {
    return this.mark !== undefined
  }

  unmark(): void {
    this.mark = undefined
  }

  /** Counts towards the current test from here on. */
  followTest(): TestShare {
    if (this.tally.share === undefined) append(state.targetsInTest, this)
    return this.tally.countFor(state.test === CONCURRENT ? host.concurrentTest() : state.test, this.calls)
  }

  /** Settles the test that ends, and has the first calls of the next one timed. */
  endTest(): void {
    this.tally.endTest(this.calls)
    this.familiarDepth = -1
    this.nextTimedCall = 0
  }
}

keepOutOfLine(Target, 'prepare', 'makeRoom', 'timeCallback')

// oxlint-disable-next-line typescript/unbound-method
const { enter, enterResumable } = Target.prototype
