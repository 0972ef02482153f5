import { SafeMap, SafeWeakMap } from '../../../common/intrinsics.ts'
import { canPeekAtThrown, classNameOf, isObject } from '../peek.ts'
import type { ThrowRecording } from '../../protocol/recording.ts'
import type { Edge } from './site.ts'
import type { Execution } from '../executions/tracer.ts'

export function typeOfThrown(value: unknown): string {
  if (canPeekAtThrown(value)) return classNameOf(value)
  return value === null ? 'null' : typeof value
}

/** The executions of one target that ended by an exception. */
export class Throws {
  readonly #rows = new SafeMap<Edge | undefined, SafeMap<string, ThrowRecording>>()
  /** The depth of the execution that each error last came out of. */
  readonly #depths = new SafeWeakMap<number>()
  #lastPrimitive: { value: unknown; depth: number } | undefined = undefined

  add(type: string, error: unknown, edge: Edge | undefined, depth: number): Execution['thrown'] {
    const row = this.rowFor(type, edge)
    const climbed = (this.#swapDepth(error, depth) ?? -1) > depth
    row.calls++
    if (!climbed) row.errors++
    return { row, climbed }
  }

  rowFor(type: string, edge: Edge | undefined): ThrowRecording {
    const rows = this.#rows.obtain(edge, () => new SafeMap())
    return rows.obtain(type, () => ({
      type,
      site: edge?.site.index,
      callee: edge?.callee?.sighting,
      calls: 0,
      errors: 0,
    }))
  }

  #swapDepth(error: unknown, depth: number): number | undefined {
    if (isObject(error)) {
      const earlier = this.#depths.get(error)
      this.#depths.set(error, depth)
      return earlier
    }
    const earlier = this.#lastPrimitive
    this.#lastPrimitive = { value: error, depth }
    return earlier?.value === error ? earlier?.depth : undefined
  }

  snapshot(): ThrowRecording[] {
    return [...this.#rows.values()].flatMap((rows) => [...rows.values()])
  }
}
