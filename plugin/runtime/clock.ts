import { host } from './host.ts'
import { min } from './intrinsics.ts'
import { state } from './state.ts'

const CALIBRATION_READS = 200

/** An untimed call costs about this share of a clock read, on any machine. */
const READS_PER_UNTIMED_CALL = 0.25

/** The program's own time: it stands still while the recorder works. */
class Clock {
  readMs = 0
  /** Above 0 where the clock ticks more slowly than it can be read, as in browsers. */
  tickMs = 0
  #lostMs = 0

  calibrate(): void {
    const start = host.now()
    let last = start
    let step = Infinity
    let stoodStill = false
    for (let read = 0; read < CALIBRATION_READS || step === Infinity; read++) {
      const time = host.now()
      if (time > last) step = min(step, time - last)
      else stoodStill = true
      last = time
    }
    this.tickMs = stoodStill ? step : 0
    this.readMs = stoodStill ? min(step, 0.0001) : step
  }

  /** Reads the time. Hand it to `resume` when the recorder's work is done. */
  pause(): number {
    return host.now() - this.#lostMs - this.#allowance()
  }

  resume(pausedAt: number): void {
    this.#lostMs = host.now() + this.readMs - this.#allowance() - pausedAt
  }

  #allowance(): number {
    return state.serial * this.readMs * READS_PER_UNTIMED_CALL
  }
}

export const clock = new Clock()
