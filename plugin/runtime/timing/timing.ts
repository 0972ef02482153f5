import { clock } from './clock.ts'
import { NO_TIME } from '../engine.ts'
import { host } from '../host.ts'
import { increment, max, min, SafeMap, sqrt } from '../../../common/intrinsics.ts'
import type { TimeRecording } from '../../protocol/recording.ts'
import { histogramBucket } from '../../../common/scales.ts'
import { state } from '../state.ts'
import { Pace, SAMPLE_EVERY_MS } from './pace.ts'
import { Stopwatch } from './stopwatch.ts'
import type { Account, Ledger } from './stopwatch.ts'

// Timing is paid for by the segment: the stretch between two reads of the clock, of which a call has one, and two more
// for each call that it makes. So a function with many callees is timed less often.
const FREE_SEGMENTS_PER_FILE = 400
const FREE_SEGMENTS_PER_TEST = 10
/** A sample that claims more than this many times the time that really passed is an outlier, and is not scaled up. */
const OUTLIER_FACTOR = 20

/** About how often the hooks run before the engine optimises them. */
const COLD_SEGMENTS = 2000

/** Chooses which of a target's calls are timed, and adds their times up. */
export class Timing implements Ledger {
  readonly pace = new Pace()
  running: Stopwatch | undefined = undefined
  readonly own: Account = { timeMs: NO_TIME }
  readonly waiting: Account = { timeMs: NO_TIME }
  splitEstimated = false
  #slowestMs = NO_TIME
  #segments = 0
  #timedCalls = 0
  #freeSegments = FREE_SEGMENTS_PER_FILE
  #measuredSegments = 0
  #hasSkipped = false
  /** What was measured, or all the time that passed wherever an untimed call may have run. */
  #atMostMs = NO_TIME
  // The stretch since the last timed call began.
  #stretchStart = NO_TIME
  #stretchCall = 0
  #stretchMeasuredMs = NO_TIME
  #stretchHidesTime = false
  readonly #histogram = new SafeMap<number, number>()

  /** Starts timing a call, which stands for those skipped since the last, and draws the next gap. */
  start(call: number, othersAreRunning: boolean): Stopwatch {
    const passedMs = this.#endStretch(call)
    const stopwatch = new Stopwatch(this, this.pace.gap, passedMs * OUTLIER_FACTOR)
    if (this.#measuredSegments >= this.#freeSegments && !state.tracer?.active) {
      this.pace.adapt(passedMs, (SAMPLE_EVERY_MS * this.#measuredSegments) / this.#timedCalls)
    }
    this.#stretchCall = call + 1
    this.#stretchHidesTime = this.#hasSkipped && othersAreRunning
    this.#timedCalls++
    return stopwatch
  }

  endSampling(calls: number): void {
    this.#endStretch(calls)
    this.#stretchHidesTime = this.#hasSkipped = false
    this.pace.restart()
    this.#freeSegments = max(this.#freeSegments, this.#measuredSegments + FREE_SEGMENTS_PER_TEST)
  }

  #endStretch(calls: number): number {
    const now = host.now()
    const passedMs = now - this.#stretchStart
    const skipped = calls > this.#stretchCall
    this.#atMostMs += skipped || this.#stretchHidesTime ? passedMs : this.#stretchMeasuredMs
    this.#hasSkipped ||= skipped
    this.#stretchStart = now
    this.#stretchCall = calls
    this.#stretchMeasuredMs = NO_TIME
    return passedMs
  }

  addSegment(measuredMs: number, weight: number): void {
    this.#stretchMeasuredMs += measuredMs
    this.#measuredSegments++
    this.#segments += weight
  }

  addDoubt(ms: number): void {
    this.#stretchMeasuredMs += ms
  }

  addCall(durationMs: number, weight: number): void {
    this.#slowestMs = max(this.#slowestMs, durationMs)
    increment(this.#histogram, histogramBucket(durationMs), weight)
  }

  snapshot(): TimeRecording {
    return {
      selfMs: this.own.timeMs,
      waitingMs: this.waiting.timeMs,
      splitEstimated: this.splitEstimated,
      timedCalls: this.#timedCalls,
      atMostMs: this.#atMostMs + this.#stretchMeasuredMs,
      noiseMs:
        this.#segments * clock.readMs +
        min(this.#segments, COLD_SEGMENTS) * clock.coldHookMs +
        sqrt(this.#segments) * clock.tickMs,
      slowestMs: this.#slowestMs,
      histogram: [...this.#histogram].map(([bucket, calls]) => ({ bucket, calls })),
    }
  }
}
