import { aside } from '../timing/clock.ts'
import { keepOutOfLine } from '../engine.ts'
import { increment, max } from '../../../common/intrinsics.ts'
import type { PathCounts } from '../paths/path-counts.ts'
import type { PathKey } from '../../protocol/recording.ts'
import type { Edge } from './site.ts'
import { state } from '../state.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import type { Target } from '../target.ts'
import { typeOfThrown } from './throws.ts'
import { edgeOf } from '../watcher.ts'
import type { Step } from '../watcher.ts'

/** What an execution threw is unknown only when the stack was too full to pass it on. */
const OVERFLOW = {}
const OVERFLOW_TYPE = 'RangeError'

/** Counts how a target's executions end. */
export class Exits {
  /** Those that threw and are not yet counted. Edited code adds to it, since a call can overflow the stack. */
  failures = 0
  /** Those of them whose path is counted: the stack ran out after that. */
  private failuresWithPath = 0
  private error: unknown = OVERFLOW
  private readonly target: Target
  private readonly paths: PathCounts

  constructor(target: Target) {
    this.target = target
    this.paths = target.tally.paths
  }

  /** An exception leaves the body. */
  threw(error: unknown, step: Step): void {
    this.error = error
    this.target.module.threw(error, step)
  }

  /** An exception reaches a `catch`. Returns whether that cut the path short: the graph has no edge from there. */
  caught(step: Step, path: PathKey, tryIndex: number): boolean {
    const site = edgeOf(step)?.site
    if (site?.table.followed) return false
    aside(() => this.paths.interrupt(path, site?.index, tryIndex))
    return true
  }

  /** Call it once the target has its outer depth back. Edited code passes one more argument, the target's label. */
  add(path: PathKey, step: Step, failed: boolean, stopwatch: Stopwatch | undefined): void {
    if (step !== undefined || failed === true) this.addAny(path, step, failed, stopwatch, this.target.depth + 1)
    else this.paths.complete(path)
  }

  addAny(path: PathKey, step: Step, failed: boolean, stopwatch: Stopwatch | undefined, depth: number): void {
    aside((now) => {
      const edge = edgeOf(step)
      if (edge === undefined ? !failed : edge.site.table.followed) this.paths.complete(path)
      else this.paths.interrupt(path, edge?.site.index, undefined)
      if (failed) {
        this.failuresWithPath++
        this.countThrow(edge, depth, stopwatch)
      }
      if (stopwatch === undefined) return
      stopwatch.handBack(now)
      const share = this.target.followTest()
      share.slowestMs = max(share.slowestMs, stopwatch.end(now))
    })
  }

  private countThrow(edge: Edge | undefined, depth: number, stopwatch: Stopwatch | undefined): void {
    const type = this.error === OVERFLOW ? OVERFLOW_TYPE : typeOfThrown(this.error)
    if (this.failures > 1) this.catchUp(this.failures - 1, depth, type === OVERFLOW_TYPE)
    const { throws } = this.target.followTest()
    const thrown = this.target.tally.throws.add(type, this.error, edge, depth)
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
