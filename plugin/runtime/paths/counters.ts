import { NativeFloat64Array } from '../../../common/intrinsics.ts'
import { FALSY, NULLISH } from '../../protocol/hooks.ts'
import type { Counter, CounterHooks, Distinctions, Trips, Value } from '../../protocol/hooks.ts'
import type { ModuleRecording } from '../../protocol/recording.ts'
import { state } from '../state.ts'

/** How often the functions, lines, branches and loops of one module ran. */
export class Counters implements CounterHooks {
  readonly counts: Float64Array

  constructor(length: number) {
    this.counts = new NativeFloat64Array(length)
  }

  decide(value: Value, first: Counter, distinctions: Distinctions): Value {
    const isFalsy = (distinctions & FALSY) !== 0 && !value
    const isNullish = (distinctions & NULLISH) !== 0 && (value === undefined || value === null)
    this.counts[first + +isFalsy + +isNullish]++
    return value
  }

  trip(trips: Counter, soFar: Trips): void {
    const { counts } = this
    counts[trips]++
    state.work++
    if (soFar > counts[trips + 1]) counts[trips + 1] = soFar
  }

  reset(): void {
    this.counts.fill(0)
  }

  snapshot(): ModuleRecording['counts'] {
    const counts: ModuleRecording['counts'] = []
    this.counts.forEach((count, counter) => count > 0 && counts.push([counter, count]))
    return counts
  }
}
