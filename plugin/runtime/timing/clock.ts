import { NO_TIME, outOfLine } from '../engine.ts'
import { host } from '../host.ts'
import { min } from '../../../common/intrinsics.ts'

const CALIBRATION_READS = 100
/** Some hosts stop the clock while code runs. It then counts as one that ticks each millisecond. */
const MOST_READS = 1_000_000

/** An untimed call costs about this share of a clock read, on any machine. */
const READS_PER_UNTIMED_CALL = 0.25

/** The program's own time: it stands still while the recorder works. */
class Clock {
  readMs = NO_TIME
  /** Above 0 where the clock ticks more slowly than it can be read, as in browsers. */
  tickMs = NO_TIME
  /** What the hooks around a call add to its time until the engine has optimised them. */
  coldHookMs = NO_TIME
  lostMs = NO_TIME

  calibrate(): void {
    let last = host.now()
    let step = Infinity
    let stoodStill = false
    for (let read = 0; read < (step === Infinity ? MOST_READS : CALIBRATION_READS); read++) {
      const time = host.now()
      if (time > last) step = min(step, time - last)
      else stoodStill = true
      last = time
    }
    if (step === Infinity) step = 1
    this.tickMs = stoodStill ? step : 0
    this.readMs = stoodStill ? min(step, 0.0001) : step
  }

  /** What recording calls without timing them took. The clock ran on through that. */
  costOf(untimedCalls: number): number {
    return untimedCalls * this.readMs * READS_PER_UNTIMED_CALL
  }
}

export const clock = new Clock()

function stopClock<Result>(work: (now: number) => Result, overlookedMs = 0): Result {
  const now = host.now() - clock.lostMs - overlookedMs
  const result = work(now)
  clock.lostMs = host.now() + clock.readMs - now
  return result
}

/** Does slow work of ours with the program's clock stopped. */
export const aside = outOfLine(stopClock)
