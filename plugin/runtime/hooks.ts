// What edited code calls around each of its calls. A hook that stands inside an expression returns its first
// argument, which is all that code sent elsewhere as text needs of it.
import { host } from './host.ts'
import { callWith, getPrototypeOf, isArray } from '../../common/intrinsics.ts'
import type { Edge } from './calls/site.ts'
import type { Watcher } from './watcher.ts'

function pass<Value>(value: Value): Value {
  return value
}

export const HOOKS = {
  __proto__: null,
  call: callWith,

  /** Makes room for an assignment of ours, or keeps the engine from naming a function after one. */
  pass,

  /** Wraps a call. */
  after<Value>(value: Value, watcher?: Watcher): Value {
    if (watcher !== undefined) watcher.returned()
    return value
  },

  /** Spreading anything but an array runs user code before the call, which must not take the mark. */
  spread<Value>(value: Value, edge: Edge): Value {
    if (host.isProxy?.(value) || !isArray(value)) edge.unmark()
    return value
  },

  /** Carries the short circuit of `?.` past the calls that are rewritten after it. */
  when(value: unknown): typeof pass | undefined {
    return value === undefined || value === null ? undefined : pass
  },

  /** The constructor that `super(…)` calls. An anonymous class cannot say, so any function stands in as unknown. */
  parentOf(derived?: unknown): unknown {
    return typeof derived === 'function' && host.isProxy?.(derived) !== true ? getPrototypeOf(derived) : callWith
  },
}
