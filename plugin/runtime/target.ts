import { Arrivals } from './calls/arrivals.ts'
import { Callbacks } from './calls/callbacks.ts'
import { aside, clock } from './timing/clock.ts'
import { keepOutOfLine } from './engine.ts'
import { Exits } from './calls/exits.ts'
import { host } from './host.ts'
import type { Entrance } from './host.ts'
import { append, max } from '../../common/intrinsics.ts'
import type { Module } from './module.ts'
import { Resumable } from './async/resumable.ts'
import { DEEPEST_LEVEL } from '../../common/scales.ts'
import { readDepth, readRoute } from './calls/stack.ts'
import { CONCURRENT, state } from './state.ts'
import { Stopwatch } from './timing/stopwatch.ts'
import type { TargetTable } from '../protocol/table.ts'
import { Tally } from './tally.ts'
import type { TestShare } from './tally.ts'
import type { Timing } from './timing/timing.ts'

/** Routes are only examples, and each costs a deep read of the stack. */
const MOST_ROUTES = 4

interface Preparation {
  mark: Arrivals
  stopwatch: Stopwatch | undefined
  share: TestShare
}

/**
 * Records one function for one test file. Its edited body starts with a call to `enter` or `enterResumable`.
 * Most calls only add to a few counters. One that is new in some way, or is due to be timed, goes to `prepare` first.
 */
export class Target {
  readonly table: TargetTable
  readonly module: Module
  readonly tally: Tally
  readonly timing: Timing
  readonly exits: Exits
  readonly isAsync: boolean
  /** Of the innermost execution on the stack, or -1. Edited code puts it back, since a call can overflow the stack. */
  depth = -1
  /** The counter of the site that is about to call. */
  mark: Arrivals | undefined = undefined
  calls = 0
  /** The generator that has just handed over to a generator of its own making. */
  delegator: Resumable | undefined = undefined
  /** Suspended executions that wait in a `yield*` or `for await` on something else. */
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
    this.isAsync = table.async
    this.tally = new Tally(table, this.unmarked)
    this.timing = this.tally.timing
    this.depths = this.tally.depths
    this.exits = new Exits(this)
  }

  /** Returns the execution's watcher. */
  enter(): Stopwatch | undefined {
    return this.begin(this.depth + 1, enter)
  }

  /** For async functions and generators, whose executions outlive their place on the stack. */
  enterResumable(): Resumable {
    const resumable = new Resumable(this, this.tally.unfinished === 0 ? 0 : this.depthAmongOthers())
    this.delegator = undefined
    resumable.start(this.begin(resumable.depth, enterResumable))
    this.tally.unfinished++
    state.unfinished++
    return resumable
  }

  /** For an execution that has just started. */
  callbacks(probes: object, stopwatch: Stopwatch | undefined): Callbacks {
    return new Callbacks(this, probes, stopwatch)
  }

  private begin(depth: number, entrance: Entrance): Stopwatch | undefined {
    const stopwatch =
      depth > this.familiarDepth ||
      this.calls >= this.nextTimedCall ||
      this.timing.running !== undefined ||
      (this.mark === undefined && --this.callsToStackRead < 0)
        ? this.prepare(depth, entrance)
        : undefined
    // Nothing below calls a function, so a stack overflow counts the call everywhere or nowhere.
    let { mark } = this
    if (mark === undefined) mark = this.unmarked
    else this.mark = undefined
    if (depth === 0) mark.fresh++
    else mark.recursive++
    this.depths[depth]++
    this.calls++
    this.depth = depth
    return stopwatch
  }

  private prepare(depth: number, entrance: Entrance): Stopwatch | undefined {
    const isDue = this.calls >= this.nextTimedCall
    const untimedCalls = isDue ? this.timing.gap - 1 : 0
    // Its results are stored only here, so that a stack overflow on the way leaves no trace of the call.
    const { mark, stopwatch, share } = aside(
      (now) => this.lookCloser(depth, entrance, isDue, now),
      clock.costOf(untimedCalls),
    )
    this.mark = mark
    if (depth > share.deepest) share.deepest = depth
    this.familiarDepth = state.test === CONCURRENT ? -1 : share.deepest
    return stopwatch
  }

  private lookCloser(depth: number, entrance: Entrance, isDue: boolean, now: number): Preparation {
    const { tally, timing, depths } = this
    let { mark } = this
    if (mark === undefined) {
      mark = tally.unmarked.arrive(entrance, depth)
      this.callsToStackRead = tally.unmarked.callsToNextRead()
    }
    if (depth > 0 && mark.route === undefined && this.routesLeft-- > 0) mark.route = readRoute(entrance)
    while (depths.length <= depth) append(depths, 0)
    const share = this.followTest()

    const stopwatch = this.stopwatchFor(isDue ? timing.start(this.calls, depth > 0 || tally.unfinished > 0) : undefined)
    stopwatch?.begin(now)
    if (isDue) this.nextTimedCall = this.calls + timing.gap
    if (isDue && state.tracer?.active) {
      const resumable = entrance === enterResumable
      stopwatch!.execution = state.tracer.begin({ tally, arrivals: mark, test: share.id, depth, resumable }, now)
    }
    return { mark, stopwatch, share }
  }

  /** For a body that goes on the stack: its own, or else one that stops a timed body below it. */
  stopwatchFor(own: Stopwatch | undefined): Stopwatch | undefined {
    // One that runs with nothing on the stack had too little of it left to be stopped.
    if (this.depth < 0) this.timing.running = undefined
    return own ?? (this.timing.running && new Stopwatch(this.timing, 0))
  }

  /** The closer look at values, which only timed calls get. */
  inspect(stopwatch: Stopwatch, first: number, values: unknown[]): void {
    if (!stopwatch.measures) return
    const { variables } = this.tally
    aside(() => {
      for (let index = 0; index < values.length; index++) variables[first + index].inspect(values[index])
    })
  }

  private depthAmongOthers(): number {
    const { delegator, tally } = this
    let depth = this.depth + 1
    if (delegator !== undefined && this.isMarked()) depth = delegator.depth + 1
    else {
      if (depth === 0 && this.isAsync === true) {
        depth = (state.chain?.nearestUnfinished(this)?.depth ?? -1) + 1
        if (depth === 0 && host.followAwaits === undefined) tally.unsure++
      }
      if (this.delegators > 0) depth = max(depth, this.depthOnStack())
    }
    if (depth <= DEEPEST_LEVEL) return depth
    tally.depthCapped = true
    return DEEPEST_LEVEL
  }

  /** The engine resumes a delegating execution without running any code of ours, so only the stack shows it. */
  private depthOnStack(): number {
    return aside(() => readDepth(enterResumable))
  }

  isMarked(): boolean {
    return this.mark !== undefined
  }

  /** Whether a body that resumes has a stopwatch to stop, or must ask which test it runs for. */
  isWatched(): boolean {
    return this.timing.running !== undefined || state.test === CONCURRENT
  }

  /** Counts towards the current test from here on. */
  followTest(): TestShare {
    if (this.tally.share === undefined) append(state.targetsInTest, this)
    return this.tally.countFor(state.test === CONCURRENT ? host.concurrentTest() : state.test, this.calls)
  }

  /** Settles the test that ends, and has the first calls of the next one timed. */
  endTest(): void {
    this.exits.endTest()
    this.tally.endTest(this.calls)
    this.familiarDepth = -1
    this.nextTimedCall = 0
  }
}

keepOutOfLine(Target, 'prepare', 'inspect')

// oxlint-disable-next-line typescript/unbound-method
const { enter, enterResumable } = Target.prototype
