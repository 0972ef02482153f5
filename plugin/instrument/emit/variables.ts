// The variables through which an edited body reaches the runtime. A running body keeps its own state in them, so a
// usual call allocates nothing and stores no pointer, and a stack overflow cannot leave that state half changed.
import type {
  CallbackHooks,
  ExecutionHooks,
  Pending,
  Probes,
  Receiver,
  ResumableHooks,
  StopwatchHooks,
  Value,
} from '../../protocol/hooks.ts'
import { PROBES_VARIABLE, VARIABLE_PREFIX } from '../../protocol/table.ts'
import { assign, code } from './code.ts'
import type { Code } from './code.ts'

export function variable<Type>(suffix: string): Code<Type> {
  return code(VARIABLE_PREFIX + suffix)
}

export const PROBES = code<Probes>(PROBES_VARIABLE)
export const STOPWATCH = variable<StopwatchHooks | undefined>('w')
export const PENDING = variable<Pending>('s')
/** Of an async function or a generator. */
export const RESUMABLE = variable<ResumableHooks>('k')
/** The one variable that the module holds for its headers. */
export const HEADER_RECEIVER = variable<Receiver>('t')
export const ERROR = variable<Value>('e')

export const NOTHING_PENDING = assign(PENDING, STOPWATCH)

/** Of an observed body. A timer's callback sees that of the body around it, so each has a name of its own. */
export function executionOf(fn: { start: number }): Code<ExecutionHooks> {
  return variable(`o${fn.start}`)
}

/** Callbacks see it from inside the body that declares it, so each body's has a name of its own. */
export function lifetimeOf(body: { node: { start: number } }): Code<CallbackHooks> {
  return variable(`c${body.node.start}`)
}
