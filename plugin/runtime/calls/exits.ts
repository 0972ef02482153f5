import { increment, max } from '../../../common/intrinsics.ts'
import type { ExitHooks, PathKey, Pending, Value } from '../../protocol/hooks.ts'
import { keepOutOfLine } from '../engine.ts'
import type { PathCounts } from '../paths/path-counts.ts'
import { state } from '../state.ts'
import type { TargetState } from '../target-state.ts'
import { aside } from '../timing/clock.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import { connectionOf } from './connection.ts'
import type { Connection } from './connection.ts'
import type { Messages } from './messages.ts'
import { typeOfThrown } from './throws.ts'

/** What an execution threw is unknown only when the stack was too full to pass it on. */
const OVERFLOW = {}
const OVERFLOW_TYPE = 'RangeError'

/** Counts how a target's executions end. */
export class Exits implements ExitHooks {
  failures = 0
  /** The failures whose path is counted: the stack ran out after that. */
  private failuresWithPath = 0
  private error: unknown = OVERFLOW
  private readonly target: TargetState
  private readonly paths: PathCounts
  private readonly messages: Messages

  constructor(target: TargetState, messages: Messages) {
    this.target = target
    this.paths = target.tally.paths
    this.messages = messages
  }

  threw(error: Value, pending: Pending): void {
    this.error = error
    this.messages.threw(error, pending)
  }

  caught(pending: Pending): boolean {
    return connectionOf(pending)?.site.followed !== true
  }

  add(path: PathKey, pending: Pending, failed: boolean, stopwatch: Stopwatch | undefined): void {
    if (pending !== undefined || failed) this.addAny(path, pending, failed, stopwatch, this.target.depth + 1)
    else this.paths.complete(path)
  }

  addAny(path: PathKey, pending: Pending, failed: boolean, stopwatch: Stopwatch | undefined, depth: number): void {
    aside((now) => {
      const connection = connectionOf(pending)
      if (connection === undefined ? !failed : connection.site.followed) this.paths.complete(path)
      else this.paths.interrupted++
      if (failed) {
        this.failuresWithPath++
        this.countThrow(connection, depth, stopwatch)
      }
      if (stopwatch === undefined) return
      stopwatch.handBack(now)
      const share = this.target.followTest()
      const durationMs = stopwatch.end(now)
      share.slowestMs = max(share.slowestMs, durationMs)
      if (stopwatch.sized && !failed) this.target.tally.growth.add(stopwatch.sized, stopwatch.work, durationMs)
    })
  }

  private countThrow(connection: Connection | undefined, depth: number, stopwatch: Stopwatch | undefined): void {
    const type = this.error === OVERFLOW ? OVERFLOW_TYPE : typeOfThrown(this.error)
    if (this.failures > 1) this.catchUp(this.failures - 1, depth, type === OVERFLOW_TYPE)
    const { throws } = this.target.followTest()
    const thrown = this.target.tally.throws.add(type, this.error, connection, depth)
    this.failures--
    this.failuresWithPath--
    this.error = OVERFLOW
    if (stopwatch?.execution) stopwatch.execution.thrown = thrown
    increment(throws, type)
  }

  endTest(): void {
    if (this.failures > 0) this.catchUp(this.failures, this.target.depth, false)
    this.error = OVERFLOW
  }

  /** Counts the executions beyond a depth that had no stack left to be counted with. */
  private catchUp(calls: number, depth: number, errorClimbsOn: boolean): void {
    const { tally } = this.target
    const traced = state.tracer?.leftOpen(tally, depth) ?? []
    const row = tally.throws.rowFor(OVERFLOW_TYPE, undefined)
    increment(this.target.followTest().throws, OVERFLOW_TYPE, calls)
    // Nothing below calls a function, for the stack may still be nearly full.
    this.paths.untracked += this.failures - this.failuresWithPath
    this.failures -= calls
    this.failuresWithPath = this.failures
    row.calls += calls
    if (!errorClimbsOn) row.errors++
    for (let index = 0; index < traced.length && index < calls; index++) {
      traced[index].thrown = { row, climbed: errorClimbsOn || index > 0 }
    }
  }
}

keepOutOfLine(Exits, 'addAny')
