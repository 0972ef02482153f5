import { append, max } from '../../common/intrinsics.ts'
import { DEEPEST_LEVEL } from '../../common/scales.ts'
import type { TargetHooks, Value } from '../protocol/hooks.ts'
import type { TargetTable } from '../protocol/table.ts'
import { nearestUnfinished } from './async/chain-link.ts'
import { Resumable } from './async/resumable.ts'
import type { Arrivals } from './calls/arrivals.ts'
import { Callbacks } from './calls/callbacks.ts'
import { Exits } from './calls/exits.ts'
import type { Messages } from './calls/messages.ts'
import { DepthReader, readRoute } from './calls/stack.ts'
import { keepOutOfLine } from './engine.ts'
import { host } from './host.ts'
import type { Entrance } from './host.ts'
import { CONCURRENT, state } from './state.ts'
import type { TestShare } from './tally.ts'
import { TargetState } from './target-state.ts'
import { aside, clock } from './timing/clock.ts'
import type { Stopwatch } from './timing/stopwatch.ts'
import { sizesOf } from './values/growth.ts'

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
export class Target extends TargetState implements TargetHooks {
  readonly exits: Exits
  private readonly depths: number[]
  private readonly depthReader = new DepthReader()
  /** The deepest level that the current test has reached, or -1 to have the next call ask which test that is. */
  private familiarDepth = -1
  private callsToStackRead = 0
  private routesLeft = MOST_ROUTES
  /** Those that have started and not ended. One that threw stays among them. */
  private openHeaders = 0

  constructor(table: TargetTable, messages: Messages) {
    super(table)
    this.depths = this.tally.depths
    this.exits = new Exits(this, messages)
  }

  enter(): Stopwatch | undefined {
    return this.begin(this.depth + 1, enter)
  }

  enterResumable(): Resumable {
    const execution = new Resumable(this, this.depth + 1)
    const leader = this.tally.unfinished === 0 ? undefined : this.placeAmongOthers(execution)
    this.delegatorDepth = -1
    execution.start(this.begin(execution.depth, enterResumable), leader)
    this.tally.unfinished++
    state.unfinished++
    return execution
  }

  callbacks(stopwatch: Stopwatch | undefined): Callbacks {
    return new Callbacks(this, stopwatch)
  }

  enterHeader(): Arrivals | undefined {
    if (this.familiarDepth < 0) this.followTest()
    const { mark } = this
    this.mark = undefined
    this.openHeaders++
    this.depth++
    return mark
  }

  leaveHeader(mark: Arrivals | undefined, value: Value): Value {
    this.mark = mark
    if (this.openHeaders > 0) this.openHeaders--
    if (this.depth >= 0) this.depth--
    return value
  }

  /** A header has no `finally`, so one that threw has left the depth too high. Only the stack shows whether it has. */
  afterHeader(): void {
    if (this.openHeaders === 0) return
    const others = this.depthReader.read(afterHeader)
    if (others === undefined) this.tally.unsure++
    else if (others === 0) {
      this.openHeaders = 0
      this.depth = -1
    } else if (!this.isAsync && !this.table.generator) this.depth = others - 1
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
    state.work++
    this.depth = depth
    return stopwatch
  }

  private prepare(depth: number, entrance: Entrance): Stopwatch | undefined {
    const isDue = this.isDueForTiming()
    const untimedCalls = isDue ? this.timing.pace.gap - 1 : 0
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
    if (isDue) this.nextTimedCall = this.calls + timing.pace.gap
    if (isDue && state.tracer?.active) {
      const resumable = entrance === enterResumable
      stopwatch!.execution = state.tracer.begin({ tally, arrivals: mark, test: share.id, depth, resumable }, now)
    }
    return { mark, stopwatch, share }
  }

  /** Only timed calls get the closer look. */
  inspect(stopwatch: Stopwatch, first: number, values: Value[]): void {
    if (!stopwatch.measures) return
    const { variables } = this.tally
    aside(() => {
      for (let index = 0; index < values.length; index++) variables[first + index].inspect(values[index])
      if (first === 0 && this.depth === 0) stopwatch.sized = sizesOf(values)
    })
  }

  /** Works out the depth of an execution while others are unfinished, and returns the async one that led to it. */
  private placeAmongOthers(execution: Resumable): Resumable | undefined {
    const { tally, delegated } = this
    const leader = this.isAsync ? (nearestUnfinished(state.chain, this) as Resumable | undefined) : undefined
    let { depth } = execution
    let isUnsure = leader?.isUnsure === true
    if (this.delegatorDepth >= 0 && this.mark !== undefined) depth = this.delegatorDepth + 1
    else {
      if (depth === 0 && leader !== undefined) depth = leader.depth + 1
      if (this.delegators > 0) {
        // The engine resumes a delegating execution without running any code of ours, so only the stack shows it.
        const others = this.depthReader.read(enterResumable)
        depth = max(depth, others ?? 0)
        isUnsure ||= others === undefined
      }
      // The engine also runs the iterator past our hooks, so no chain leads from work that it left running.
      isUnsure ||= depth <= delegated.depth && delegated.reaction !== state.reactions
      isUnsure ||= depth === 0 && this.isAsync && host.followAwaits === undefined
    }
    if (isUnsure) tally.unsure++
    if (depth > DEEPEST_LEVEL) tally.depthCapped = true
    execution.depth = depth > DEEPEST_LEVEL ? DEEPEST_LEVEL : depth
    execution.isUnsure = isUnsure
    return leader
  }

  doubtTest(): void {
    this.familiarDepth = -1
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
const { enter, enterResumable, afterHeader } = Target.prototype
