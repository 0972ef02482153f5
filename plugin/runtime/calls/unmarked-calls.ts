import { Arrivals } from './arrivals.ts'
import type { Entrance } from '../host.ts'
import { ceil, SafeMap } from '../../../common/intrinsics.ts'
import { Random } from '../random.ts'
import type { StackOrigin, StackRecording } from '../../protocol/recording.ts'
import { readOrigin } from './stack.ts'
import { state } from '../state.ts'

const EXACT_READS = 300
/** Past that limit the gaps grow with the calls, so that reading costs ever less per call. */
const SAMPLES_PER_DOUBLING = 100
/** While all reads agree there is nothing to share out, and a sample only has to notice a second caller. */
const SAMPLES_WHILE_ALL_AGREE = 15

interface Origin {
  origin: StackOrigin
  read: Arrivals
  sampled: Arrivals
}

/** Finds the callers of calls that no site marked, by reading the stack. */
export class UnmarkedCalls {
  /** The calls past the limit on reads. */
  readonly unread: Arrivals
  readonly #origins = new SafeMap<string, Origin>()
  readonly #random = new Random()
  #reads = 0
  /** The count of unread calls at which the next sample is due. */
  #nextSample = 0

  constructor(unread: Arrivals) {
    this.unread = unread
  }

  /** Returns the counter that this call belongs in. */
  arrive(entrance: Entrance, depth: number): Arrivals {
    const unread = this.#unreadCalls()
    if (unread < this.#nextSample) return this.unread
    const origin = readOrigin(entrance)
    const key =
      typeof origin === 'string'
        ? origin
        : `${origin.line}:${origin.column}:${origin.under?.line}:${origin.under?.column}:${origin.file}`
    const { read, sampled } = this.#origins.obtain(key, () => ({
      origin,
      read: new Arrivals(),
      sampled: new Arrivals(),
    }))
    if (this.#reads++ < EXACT_READS || state.tracer?.active) return read
    // A sample stands for the calls until the next one.
    const gap = ceil((unread + EXACT_READS) / (this.#origins.size > 1 ? SAMPLES_PER_DOUBLING : SAMPLES_WHILE_ALL_AGREE))
    sampled[depth === 0 ? 'fresh' : 'recursive'] += gap
    this.#nextSample = unread + this.#random.gap(gap)
    return this.unread
  }

  /** How many calls after the one that has just arrived need no read. */
  callsToNextRead(): number {
    return this.#nextSample - this.#unreadCalls() - 1
  }

  #unreadCalls(): number {
    return this.unread.fresh + this.unread.recursive
  }

  snapshot(): StackRecording[] {
    return [...this.#origins.values()].map(({ origin, read, sampled }) => ({ ...read.snapshot(), origin, sampled }))
  }
}
