import { aside } from './clock.ts'
import { keepOutOfLine, NO_TIME } from '../engine.ts'
import { floor, max, min } from '../../../common/intrinsics.ts'
import type { Edge, Site } from '../calls/site.ts'
import type { Timing } from './timing.ts'
import type { Execution } from '../executions/tracer.ts'
import type { Watcher } from '../watcher.ts'

/** Times one body. It stands still while another of the same target runs, so that recursion is counted once. */
export class Stopwatch implements Watcher {
  /** Its record in the trace. */
  execution: Execution | undefined = undefined
  /** False for an untimed body on top of a timed one. Then it only stops and starts the stopwatch below. */
  readonly measures: boolean
  /** The untimed calls that it stands for. */
  private readonly skippedCalls: number
  private readonly timing: Timing
  private readonly mostScaledMs: number
  private below: Stopwatch | undefined = undefined
  /** The call that is under way. */
  private edge: Edge | undefined = undefined
  private scaledMs = NO_TIME
  private startedAt = NO_TIME
  private markedAt = NO_TIME

  /** It stands for `weight` calls, its own among them. */
  constructor(timing: Timing, weight: number, mostScaledMs = NO_TIME) {
    this.timing = timing
    this.measures = weight > 0
    this.skippedCalls = weight - 1
    this.mostScaledMs = mostScaledMs
  }

  /** For an inline callback of the same execution. */
  fork(): Stopwatch | undefined {
    if (!this.measures) return undefined
    const fork = new Stopwatch(this.timing, this.skippedCalls + 1, this.mostScaledMs)
    fork.execution = this.execution
    return fork
  }

  begin(now: number): void {
    this.startedAt = now
    this.takeOver(now, false)
  }

  /** The body goes on the stack. */
  takeOver(now: number, wasWaiting: boolean): void {
    const { timing } = this
    this.below = timing.running
    this.below?.charge(now)
    timing.running = this.measures ? this : undefined
    if (wasWaiting && this.measures) {
      const waitedMs = max(now - this.markedAt, 0)
      timing.waitingMs += waitedMs + this.scale(waitedMs)
      if (this.execution) this.execution.waitingMs += waitedMs
    }
    this.markedAt = now
  }

  call(site: Site, fn: unknown, receiver: unknown): Edge {
    if (!this.measures) return site.count(fn, receiver)
    return aside((now) => {
      this.charge(now)
      const edge = (this.edge = site.count(fn, receiver))
      this.execution?.call(edge)
      return edge
    })
  }

  returned(): void {
    if (this.measures) aside((now) => this.charge(now))
    this.edge = undefined
  }

  leave(): void {
    aside((now) => this.handBack(now))
  }

  /** The body leaves the stack. */
  handBack(now: number): void {
    const { below } = this
    this.charge(now)
    this.timing.running = below
    this.below = undefined
    if (below !== undefined) below.markedAt = now
  }

  /** Gives the time since the last mark to the callee that was running, or else to the target itself. */
  private charge(now: number): void {
    if (!this.measures) return
    const { timing, edge } = this
    const measuredMs = max(now - this.markedAt, 0)
    const scaledMs = min(this.scale(measuredMs), this.mostScaledMs - this.scaledMs)
    this.scaledMs += scaledMs
    this.markedAt = now
    timing.addSegment(measuredMs, this.skippedCalls + 1)
    this.execution?.charge(now, edge, measuredMs)
    if (edge?.leavesTarget) edge.timeMs += measuredMs + scaledMs
    else timing.selfMs += measuredMs + scaledMs
  }

  /** Returns how long the whole call took. */
  end(now: number): number {
    if (!this.measures) return 0
    const durationMs = max(now - this.startedAt, 0)
    const isOutlier = this.scaledMs > 0 && this.scaledMs >= this.mostScaledMs
    this.timing.addCall(durationMs, 1 + (isOutlier ? floor(this.scaledMs / durationMs) : this.skippedCalls))
    this.execution?.tracer.end(this.execution)
    return durationMs
  }

  private scale(ms: number): number {
    return ms * this.skippedCalls
  }
}

keepOutOfLine(Stopwatch, 'call', 'returned', 'leave')
