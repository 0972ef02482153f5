import { clock } from './clock.ts'
import { NO_TIME } from '../engine.ts'
import { host } from '../host.ts'
import { ceil, increment, max, min, SafeMap, sqrt } from '../../../common/intrinsics.ts'
import { Random } from '../random.ts'
import type { TimeRecording } from '../../protocol/recording.ts'
import { histogramBucket } from '../../../common/scales.ts'
import { state } from '../state.ts'
import { Stopwatch } from './stopwatch.ts'

// Timing is paid for by the segment: the stretch between two reads of the clock, of which a call has one, and two more
// for each call that it makes. So a function with many callees is timed less often.
const FREE_SEGMENTS_PER_FILE = 1000
const FREE_SEGMENTS_PER_TEST = 10
/** After those, about one segment in this time. Calls that come more slowly than that are still all timed. */
const SEGMENT_EVERY_MS = 0.1
/** The time between samples grows with their number, since more add little but garbage. */
const SAMPLES_TO_DOUBLE_INTERVAL = 1000
const LONGEST_STRIDE = 2 ** 20
/** A sample that claims more than this many times the time that really passed is an outlier, and is not scaled up. */
const OUTLIER_FACTOR = 20

/** About how often the hooks run before the engine optimises them. */
const COLD_SEGMENTS = 2000

/** Chooses which of a target's calls are timed, and adds their times up. */
export class Timing {
  /** From the last timed call to the next. */
  gap = 1
  /** The stopwatch of the innermost body on the stack, if that is timed. */
  running: Stopwatch | undefined = undefined
  selfMs = NO_TIME
  waitingMs = NO_TIME
  #slowestMs = NO_TIME
  #segments = 0
  #timedCalls = 0
  #freeSegments = FREE_SEGMENTS_PER_FILE
  #measuredSegments = 0
  #stride = 1
  #samples = 0
  #hasSkipped = false
  /** What was measured, or all the time that passed wherever an untimed call may have run. */
  #atMostMs = NO_TIME
  // The stretch since the last timed call began.
  #stretchStart = NO_TIME
  #stretchCall = 0
  #stretchMeasuredMs = NO_TIME
  #stretchHidesTime = false
  readonly #random = new Random()
  readonly #histogram = new SafeMap<number, number>()

  /** Starts timing a call, which stands for those skipped since the last, and draws the next gap. */
  start(call: number, othersAreRunning: boolean): Stopwatch {
    const passedMs = this.#endStretch(call)
    const stopwatch = new Stopwatch(this, this.gap, passedMs * OUTLIER_FACTOR)
    if (this.#measuredSegments >= this.#freeSegments && !state.tracer?.active) {
      const intervalMs = (SEGMENT_EVERY_MS * this.#measuredSegments) / this.#timedCalls
      const patience = 1 + this.#samples / SAMPLES_TO_DOUBLE_INTERVAL
      const wanted = ceil((intervalMs * patience * this.gap) / max(passedMs, clock.tickMs, 1e-6))
      this.#stride = min(wanted, this.#stride + ceil(this.#stride / 4), LONGEST_STRIDE)
    }
    this.gap = this.#random.gap(this.#stride)
    if (this.gap > 1) this.#samples++
    this.#stretchCall = call + 1
    this.#stretchHidesTime = this.#hasSkipped && othersAreRunning
    this.#timedCalls++
    return stopwatch
  }

  endSampling(calls: number): void {
    this.#endStretch(calls)
    this.#stretchHidesTime = this.#hasSkipped = false
    this.gap = this.#stride = 1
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

  addCall(durationMs: number, weight: number): void {
    this.#slowestMs = max(this.#slowestMs, durationMs)
    increment(this.#histogram, histogramBucket(durationMs), weight)
  }

  snapshot(): TimeRecording {
    return {
      selfMs: this.selfMs,
      waitingMs: this.waitingMs,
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
