import {
  append,
  callWith,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isArray,
  max,
  min,
  SafeMap,
} from '../../../common/intrinsics.ts'
import { sizeBucket } from '../../../common/scales.ts'
import type { GrowthRecording, SizeKind, SizeRecording } from '../../protocol/recording.ts'
import { canPeek } from '../peek.ts'

// oxlint-disable typescript/unbound-method
const { isView } = ArrayBuffer
const getterOf = (prototype: object, key: string): unknown => getOwnPropertyDescriptor(prototype, key)!.get
const lengthOfTypedArray = getterOf(getPrototypeOf(Uint8Array.prototype) as object, 'length')
const sizeOfMap = getterOf(Map.prototype, 'size')
const sizeOfSet = getterOf(Set.prototype, 'size')
const { prototype: MAP } = Map
const { prototype: SET } = Set

/** One argument of a timed call, as it was at the entry. */
export interface SizedArgument {
  variable: number
  kind: SizeKind
  size: number
}

/** By the engine's own getters, so that none of a subclass runs. They throw for what only looks like a collection. */
function sizeBy(getter: unknown, value: object): number | undefined {
  try {
    return callWith(getter, value) as number
  } catch {
    return undefined
  }
}

function sizeOfCollection(value: object): number | undefined {
  for (let holder: unknown = value; canPeek(holder); holder = getPrototypeOf(holder)) {
    if (holder === MAP || holder === SET) return sizeBy(holder === MAP ? sizeOfMap : sizeOfSet, value)
  }
  return undefined
}

/** Those of some values that have a length or a size. */
export function sizesOf(values: unknown[]): SizedArgument[] {
  const sized: SizedArgument[] = []
  for (let index = 0; index < values.length; index++) {
    const value = values[index]
    let kind: SizeKind = 'array'
    let size: number | undefined
    if (typeof value === 'string') {
      kind = 'string'
      size = value.length
    } else if (!canPeek(value)) continue
    else if (isArray(value)) size = value.length
    else if (isView(value)) size = sizeBy(lengthOfTypedArray, value)
    else {
      kind = 'collection'
      size = sizeOfCollection(value)
    }
    if (size !== undefined) append(sized, { variable: index, kind, size })
  }
  return sized
}

/** The work and time of one target's calls, by the size of each argument. It keeps two rows for each doubling. */
export class Growth {
  readonly #rows = new SafeMap<string, Omit<GrowthRecording, 'sizes'> & { sizes: SafeMap<number, SizeRecording> }>()

  add(sized: SizedArgument[], work: number, ms: number): void {
    for (let index = 0; index < sized.length; index++) {
      const { variable, kind, size } = sized[index]
      const { sizes } = this.#rows.obtain(kind + variable, () => ({ variable, kind, sizes: new SafeMap() }))
      const row = sizes.obtain(sizeBucket(size), () => ({
        smallest: size,
        largest: size,
        calls: 0,
        leastWork: work,
        mostWork: work,
        fastestMs: ms,
      }))
      row.calls++
      row.smallest = min(row.smallest, size)
      row.largest = max(row.largest, size)
      row.leastWork = min(row.leastWork, work)
      row.mostWork = max(row.mostWork, work)
      row.fastestMs = min(row.fastestMs, ms)
    }
  }

  snapshot(): GrowthRecording[] {
    return [...this.#rows.values()].map(({ sizes, ...parameter }) => ({ ...parameter, sizes: [...sizes.values()] }))
  }
}
