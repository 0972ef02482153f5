import { clock } from './clock.ts'
import { host } from './host.ts'
import { append, ceil, floor, increment, log2, max, min, SafeMap, sqrt } from './intrinsics.ts'
import { Random } from './random.ts'
import type { TimeRecording } from './recording.ts'
import type { Edge } from './site.ts'
import { state } from './state.ts'
import type { Execution } from './tracer.ts'

const ALWAYS_TIMED_PER_FILE = 500
const ALWAYS_TIMED_PER_TEST = 16
/** Calls this far apart are all timed. Closer ones are sampled, at about one in this time. */
const SAMPLE_EVERY_MS = 0.05
const LONGEST_STRIDE = 4096
/** A sample that claims more than this many times the time that really passed is an outlier, and is not scaled up. */
const OUTLIER_FACTOR = 20

const skipping: Timing[] = []

/** Ends every stretch of untimed calls, so that the next test starts by timing all of its own. */
export function endSampling(): void {
  for (let index = 0; index < skipping.length; index++) skipping[index].endSampling()
  skipping.length = 0
}

/** Chooses which of a target's calls are timed, and adds their times up. */
export class Timing {
  /** Calls until the next timed one. */
  countdown = 1
  selfMs = 0
  waitingMs = 0
  slowestMs = 0
  /** Measured while no call went untimed, plus all the time that passed while some did. */
  #atMostMs = 0
  #segments = 0
  #timedCalls = 0
  #alwaysTimed = ALWAYS_TIMED_PER_FILE
  #stride = 1
  #gap = 1
  #lastTimedAt = 0
  #skippingSince = -1
  readonly #random = new Random()
  readonly #histogram = new SafeMap<number, number>()

  /** Starts timing a call, which stands for those skipped since the last, and draws the next gap. */
  start(): Stopwatch {
    const now = host.now()
    const passedMs = now - this.#lastTimedAt
    const stopwatch = new Stopwatch(this, this.#gap, passedMs * OUTLIER_FACTOR)
    if (--this.#alwaysTimed < 0 && !state.tracer?.active) {
      const wanted = ceil((SAMPLE_EVERY_MS * this.#gap) / max(passedMs, clock.tickMs, 1e-6))
      this.#stride = min(wanted, this.#stride + ceil(this.#stride / 8), LONGEST_STRIDE)
    }
    this.countdown = this.#gap = this.#random.gap(this.#stride)
    if (this.#gap > 1 && this.#skippingSince < 0) {
      this.#skippingSince = now
      append(skipping, this)
    }
    this.#lastTimedAt = now
    this.#timedCalls++
    return stopwatch
  }

  endSampling(): void {
    this.#atMostMs += host.now() - this.#skippingSince
    this.#skippingSince = -1
    this.countdown = this.#gap = this.#stride = 1
    this.#alwaysTimed = ALWAYS_TIMED_PER_TEST
  }

  addSegment(measuredMs: number, weight: number): void {
    if (this.#skippingSince < 0) this.#atMostMs += measuredMs
    this.#segments += weight
  }

  addCall(durationMs: number, weight: number): void {
    this.slowestMs = max(this.slowestMs, durationMs)
    increment(this.#histogram, ceil(4 * log2(max(durationMs * 1e6, 1))), weight)
  }

  snapshot(): TimeRecording {
    return {
      selfMs: this.selfMs,
      waitingMs: this.waitingMs,
      timedCalls: this.#timedCalls,
      atMostMs: this.#atMostMs + (this.#skippingSince < 0 ? 0 : host.now() - this.#skippingSince),
      noiseMs: this.#segments * clock.readMs + sqrt(this.#segments) * clock.tickMs,
      slowestMs: this.slowestMs,
      histogram: [...this.#histogram].map(([bucket, calls]) => ({ bucket, calls })),
    }
  }
}

/** Times one execution. It stands still while a nested one runs, so that recursion is counted once. */
export class Stopwatch {
  /** Its record in the trace. */
  execution: Execution | undefined = undefined
  readonly #timing: Timing
  readonly #weight: number
  #scalableMs: number
  #startedAt = 0
  #markedAt = 0

  constructor(timing: Timing, weight: number, scalableMs: number) {
    this.#timing = timing
    this.#weight = weight
    this.#scalableMs = scalableMs
  }

  /** For an inline callback of the same execution. */
  fork(): Stopwatch {
    const fork = new Stopwatch(this.#timing, this.#weight, this.#scalableMs)
    fork.execution = this.execution
    return fork
  }

  begin(now: number): void {
    this.#startedAt = this.#markedAt = now
  }

  /** Gives the time since the last mark to the callee that was running, or else to the target itself. */
  charge(now: number, edge: Edge | undefined): void {
    const measuredMs = max(now - this.#markedAt, 0)
    const scaledMs = min(measuredMs * (this.#weight - 1), this.#scalableMs)
    this.#scalableMs -= scaledMs
    this.#markedAt = now
    this.#timing.addSegment(measuredMs, this.#weight)
    this.execution?.charge(now, edge, measuredMs)
    if (edge?.leavesTarget) edge.timeMs += measuredMs + scaledMs
    else this.#timing.selfMs += measuredMs + scaledMs
  }

  /** Passes over the time since the last mark. */
  skip(now: number, wasWaiting: boolean): void {
    if (wasWaiting && this.execution) this.execution.waitingMs += max(now - this.#markedAt, 0)
    if (wasWaiting) this.#timing.waitingMs += max(now - this.#markedAt, 0) * this.#weight
    this.#markedAt = now
  }

  /** Returns how long the whole call took. */
  end(now: number): number {
    const durationMs = max(now - this.#startedAt, 0)
    const isOutlier = durationMs * (this.#weight - 1) > this.#scalableMs
    this.#timing.addCall(durationMs, isOutlier ? 1 + floor(this.#scalableMs / durationMs) : this.#weight)
    this.execution?.tracer.end(this.execution)
    return durationMs
  }
}
