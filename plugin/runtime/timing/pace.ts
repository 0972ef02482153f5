import { ceil, max, min } from '../../../common/intrinsics.ts'
import type { CallbackPace } from '../../protocol/hooks.ts'
import { NO_TIME } from '../engine.ts'
import { Random } from '../random.ts'
import { clock } from './clock.ts'

/** Events that come more slowly than one in this time are all timed. Of quicker ones, about that many are. */
export const SAMPLE_EVERY_MS = 0.1

/** The time between samples grows with their number, since more add little but garbage. */
const SAMPLES_TO_DOUBLE_INTERVAL = 1000
const LONGEST_STRIDE = 2 ** 20
const FREE_EVENTS_PER_FILE = 100
const FREE_EVENTS_PER_TEST = 10

const random = new Random()

/** Decides which events of one kind are timed, so that reading the clock takes a bounded share of the time. */
export class Pace implements CallbackPace {
  /** From the last timed event to the next. */
  gap = 1
  /** The time that the last gap took. */
  passedMs = NO_TIME
  private eventsLeft = 0
  private stride = 1
  private samples = 0
  private freeEvents = FREE_EVENTS_PER_FILE
  private lastTimedAt = NO_TIME

  /** Counts an event. Call `take` if it is to be timed. */
  isDue(): boolean {
    return --this.eventsLeft < 0
  }

  /** Returns how many events went untimed before this one. */
  take(now: number, timesAll: boolean): number {
    const untimed = this.gap - 1
    this.passedMs = now - this.lastTimedAt
    this.lastTimedAt = now
    if (!timesAll && this.freeEvents-- <= 0) this.adapt(this.passedMs, SAMPLE_EVERY_MS)
    this.eventsLeft = this.gap - 1
    return untimed
  }

  /** Draws the next gap, so that it will take about `intervalMs`. */
  adapt(passedMs: number, intervalMs: number): void {
    const patience = 1 + this.samples / SAMPLES_TO_DOUBLE_INTERVAL
    const wanted = ceil((intervalMs * patience * this.gap) / max(passedMs, clock.tickMs, 1e-6))
    this.stride = min(wanted, this.stride + ceil(this.stride / 4), LONGEST_STRIDE)
    this.gap = random.gap(this.stride)
    if (this.gap > 1) this.samples++
  }

  /** Has the first events of the next test timed. */
  restart(): void {
    this.gap = this.stride = 1
    this.eventsLeft = 0
    this.freeEvents = max(this.freeEvents, FREE_EVENTS_PER_TEST)
  }
}
