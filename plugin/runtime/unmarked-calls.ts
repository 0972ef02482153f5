import { clock } from './clock.ts'
import { ceil, SafeMap } from './intrinsics.ts'
import { Random } from './random.ts'
import type { Arrivals, StackRecording } from './recording.ts'
import { readOrigin } from './stack.ts'
import type { Entrance } from './stack.ts'
import { state } from './state.ts'

const EXACT_READS = 10_000
/** Past that limit the gaps grow with the calls, so that reading costs ever less per call. */
const SAMPLES_PER_DOUBLING = 200

export function noArrivals(): Arrivals {
  return { fresh: 0, recursive: 0, route: undefined }
}

/** Finds the callers of calls that no site marked, by reading the stack. */
export class UnmarkedCalls {
  readonly unread = noArrivals()
  readonly origins = new SafeMap<string, StackRecording>()
  #reads = 0
  #countdown = 1
  readonly #random = new Random()

  /** Returns the counter that this call belongs in. */
  arrive(entrance: Entrance, depth: number): Arrivals {
    return --this.#countdown > 0 ? this.unread : this.#read(entrance, depth)
  }

  #read(entrance: Entrance, depth: number): Arrivals {
    const now = clock.pause()
    const origin = readOrigin(entrance)
    const key = typeof origin === 'string' ? origin : `${origin.line}:${origin.column}:${origin.file}`
    const row = this.origins.obtain(key, () => ({ ...noArrivals(), origin, sampled: noArrivals() }))
    const gap = this.#gapSoFar()
    clock.resume(now)
    if (this.#reads++ < EXACT_READS || state.tracer?.active) return row
    // A sample stands for the calls until the next one.
    this.#countdown = this.#random.gap(gap)
    row.sampled[depth === 0 ? 'fresh' : 'recursive'] += gap
    return this.unread
  }

  #gapSoFar(): number {
    return ceil((this.unread.fresh + this.unread.recursive + 1) / SAMPLES_PER_DOUBLING)
  }
}
