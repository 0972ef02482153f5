import { getPrototypeOf, SafeMap, SafeWeakMap, slice } from '../../../common/intrinsics.ts'
import { NEXT_NAVIGATION, REACT_SUSPENSION, THENABLE } from '../../../common/signals.ts'
import { canPeek, canPeekAtThrown, classNameOf, isObject, ownValue } from '../peek.ts'
import type { ThrowRecording } from '../../protocol/recording.ts'
import type { Connection } from './connection.ts'
import type { Execution } from '../executions/tracer.ts'

export function typeOfThrown(value: unknown): string {
  if (!canPeekAtThrown(value)) return value === null ? 'null' : typeof value
  if (startsWith(value, 'message', 'Suspense Exception: This is not a real error')) return REACT_SUSPENSION
  if (startsWith(value, 'digest', 'NEXT_REDIRECT') || startsWith(value, 'digest', 'NEXT_HTTP_ERROR'))
    return NEXT_NAVIGATION
  const name = classNameOf(value)
  return name !== 'Promise' && isThenable(value) ? THENABLE : name
}

function startsWith(object: object, key: string, start: string): boolean {
  const text = ownValue(object, key)
  return typeof text === 'string' && slice(text, 0, start.length) === start
}

function isThenable(value: unknown): boolean {
  for (let holder = value; canPeek(holder); holder = getPrototypeOf(holder)) {
    if (typeof ownValue(holder, 'then') === 'function') return true
  }
  return false
}

/** The executions of one target that ended by an exception. */
export class Throws {
  readonly #rows = new SafeMap<Connection | undefined, SafeMap<string, ThrowRecording>>()
  /** The depth of the execution that each error last came out of. */
  readonly #depths = new SafeWeakMap<number>()
  #lastPrimitive: { value: unknown; depth: number } | undefined = undefined

  add(type: string, error: unknown, connection: Connection | undefined, depth: number): Execution['thrown'] {
    const row = this.rowFor(type, connection)
    const climbed = (this.#swapDepth(error, depth) ?? -1) > depth
    row.calls++
    if (!climbed) row.errors++
    return { row, climbed }
  }

  rowFor(type: string, connection: Connection | undefined): ThrowRecording {
    const rows = this.#rows.obtain(connection, () => new SafeMap())
    return rows.obtain(type, () => ({
      type,
      site: connection?.siteIndex,
      callee: connection?.callee,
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
