import { append } from '../../common/intrinsics.ts'
import type { PathKey, Pending } from '../protocol/hooks.ts'
import type { TargetTable } from '../protocol/table.ts'
import { Arrivals } from './calls/arrivals.ts'
import type { Markable } from './calls/connection.ts'
import { host } from './host.ts'
import { CONCURRENT, state } from './state.ts'
import { Tally } from './tally.ts'
import type { TestShare } from './tally.ts'
import { Stopwatch } from './timing/stopwatch.ts'
import type { Timing } from './timing/timing.ts'

/** Where the executions of one target stand. Its sites, exits, callbacks and suspensions all work on this. */
export abstract class TargetState implements Markable {
  abstract readonly exits: {
    addAny(path: PathKey, pending: Pending, failed: boolean, stopwatch: Stopwatch | undefined, depth: number): void
  }
  readonly table: TargetTable
  readonly tally: Tally
  readonly timing: Timing
  readonly isAsync: boolean
  depth = -1
  mark: Arrivals | undefined = undefined
  calls = 0
  /** The depth of the generator that has just handed over to a generator of its own making, or -1. */
  delegatorDepth = -1
  /** Suspended executions that wait in a `yield*` or `for await` on something else. */
  delegators = 0
  /** Unfinished async executions that have done so, the deepest of them, and when the first did. */
  readonly delegated = { executions: 0, depth: -1, reaction: 0 }
  protected readonly unmarked = new Arrivals()
  protected nextTimedCall = 0

  constructor(table: TargetTable) {
    this.table = table
    this.isAsync = table.async
    this.tally = new Tally(table, this.unmarked)
    this.timing = this.tally.timing
  }

  isDueForTiming(): boolean {
    return this.calls >= this.nextTimedCall
  }

  /** For a body that goes on the stack: its own stopwatch, or else one that stops a timed body below it. */
  stopwatchFor(own: Stopwatch | undefined): Stopwatch | undefined {
    // After a stack overflow the last stopwatch may still be running, so drop it.
    if (this.depth < 0) this.timing.running = undefined
    return own ?? (this.timing.running && new Stopwatch(this.timing, 0))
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

  /** Has its next call ask which test it belongs to. */
  abstract doubtTest(): void

  abstract endTest(): void
}
