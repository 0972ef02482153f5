import { callWith, defineProperty, getPrototypeOf, isArray } from '../../common/intrinsics.ts'
import type { Callee, ExpressionHooks, Value } from '../protocol/hooks.ts'
import type { Connection } from './calls/connection.ts'
import { host } from './host.ts'
import type { Stopwatch } from './timing/stopwatch.ts'

function pass<Given>(value: Given): Given {
  return value
}

/** The hooks that are the same for every edited body. */
export const HOOKS: ExpressionHooks = Object.assign(Object.create(null) as object, {
  call: callWith as ExpressionHooks['call'],
  pass,

  after(value: Value, stopwatch?: Stopwatch): Value {
    if (stopwatch !== undefined) stopwatch.returned()
    return value
  },

  /** Spreading anything but an array runs user code before the call, which must not take the mark. */
  spread(value: Value, connection: Connection): Value {
    if (host.isProxy?.(value) || !isArray(value)) connection.unmark()
    return value
  },

  when: (value) => (value === undefined || value === null ? undefined : pass),

  /** Where the class is not known, any function stands in as an unknown callee. */
  parentOf: (derived) =>
    (typeof derived === 'function' && host.isProxy?.(derived) !== true ? getPrototypeOf(derived) : callWith) as Callee,

  named: (fn, value) => defineProperty(fn, 'name', { value }),
  lifetime: () => ({ open: true }),
} satisfies ExpressionHooks)
