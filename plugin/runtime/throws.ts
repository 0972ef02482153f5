import { SafeMap, SafeWeakMap } from './intrinsics.ts'
import { canPeekAtThrown, classNameOf, isObject } from './peek.ts'
import type { ThrowRecording } from './recording.ts'
import type { Edge } from './site.ts'
import type { Execution } from './tracer.ts'

interface Thrower {
  depth: number
  serial: number
}

export function typeOfThrown(value: unknown): string {
  if (canPeekAtThrown(value)) return classNameOf(value)
  return value === null ? 'null' : typeof value
}

/** The executions of one target that ended by an exception. */
export class Throws {
  readonly #rows = new SafeMap<Edge | undefined, SafeMap<string, ThrowRecording>>()
  readonly #throwers = new SafeWeakMap<Thrower>()
  #lastPrimitive: (Thrower & { value: unknown }) | undefined = undefined

  add(type: string, error: unknown, edge: Edge | undefined, { depth, serial }: Thrower): Execution['thrown'] {
    const rows = this.#rows.obtain(edge, () => new SafeMap())
    const row = rows.obtain(type, () => ({
      type,
      site: edge?.site.index,
      callee: edge?.callee?.sighting,
      calls: 0,
      errors: 0,
    }))
    const earlier = this.#swapThrower(error, { depth, serial })
    const climbed = earlier !== undefined && earlier.depth > depth && earlier.serial > serial
    row.calls++
    if (!climbed) row.errors++
    return { row, climbed }
  }

  #swapThrower(error: unknown, thrower: Thrower): Thrower | undefined {
    if (isObject(error)) {
      const earlier = this.#throwers.get(error)
      this.#throwers.set(error, thrower)
      return earlier
    }
    const earlier = this.#lastPrimitive
    this.#lastPrimitive = { ...thrower, value: error }
    return earlier?.value === error ? earlier : undefined
  }

  snapshot(): ThrowRecording[] {
    return [...this.#rows.values()].flatMap((rows) => [...rows.values()])
  }
}
