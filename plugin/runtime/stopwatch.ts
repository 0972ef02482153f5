import { NO_TIME } from './engine.ts'
import type { Frame } from './frame.ts'
import { floor, max, min } from './intrinsics.ts'
import type { Edge } from './site.ts'
import type { Timing } from './timing.ts'
import type { Execution } from './tracer.ts'

/** Times one frame. It stands still while another of the same target runs, so that recursion is counted once. */
export class Stopwatch {
  /** For an untimed frame on top of a timed one. It measures nothing, but stops and starts the one below. */
  static readonly IDLE = new Stopwatch(undefined, 1, NO_TIME)

  /** Its record in the trace. */
  execution: Execution | undefined = undefined
  readonly isRunning: boolean
  /** The untimed calls that it stands for. */
  private readonly skippedCalls: number
  private readonly timing: Timing | undefined
  private readonly mostScaledMs: number
  private scaledMs = NO_TIME
  private startedAt = NO_TIME
  private markedAt = NO_TIME

  constructor(timing: Timing | undefined, weight: number, mostScaledMs: number) {
    this.timing = timing
    this.isRunning = timing !== undefined
    this.skippedCalls = weight - 1
    this.mostScaledMs = mostScaledMs
  }

  /** What an untimed frame needs on top of this one. */
  static above({ stopwatch }: Frame): Stopwatch | undefined {
    return stopwatch?.isRunning ? Stopwatch.IDLE : undefined
  }

  /** For an inline callback of the same execution. */
  fork(): Stopwatch | undefined {
    if (!this.isRunning) return undefined
    const fork = new Stopwatch(this.timing, this.skippedCalls + 1, this.mostScaledMs)
    fork.execution = this.execution
    return fork
  }

  begin(now: number, frame: Frame): void {
    this.startedAt = now
    this.takeOver(now, frame, false)
  }

  /** The frame goes on the stack. */
  takeOver(now: number, { below }: Frame, wasWaiting: boolean): void {
    below.stopwatch?.charge(now, below.edge)
    if (wasWaiting && this.timing !== undefined) {
      const waitedMs = max(now - this.markedAt, 0)
      this.timing.waitingMs += waitedMs + this.scale(waitedMs)
      if (this.execution) this.execution.waitingMs += waitedMs
    }
    this.markedAt = now
  }

  /** The frame leaves the stack. */
  handBack(now: number, { edge, below }: Frame): void {
    this.charge(now, edge)
    if (below.stopwatch !== undefined) below.stopwatch.markedAt = now
  }

  /** Gives the time since the last mark to the callee that was running, or else to the target itself. */
  charge(now: number, edge: Edge | undefined): void {
    const { timing } = this
    if (timing === undefined) return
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
    if (this.timing === undefined) return 0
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
