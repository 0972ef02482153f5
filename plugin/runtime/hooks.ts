import { aside } from './clock.ts'
import { host } from './host.ts'
import { callWith, getPrototypeOf, isArray } from './intrinsics.ts'
import type { Module } from './module.ts'
import type { Edge, Site } from './site.ts'

const pass = <Value>(value: Value): Value => value

/**
 * What edited code calls around each of its calls. A hook that stands inside an expression returns its first
 * argument, which is all that code sent elsewhere as text needs of it.
 */
export abstract class Hooks {
  declare call: typeof callWith
  /** The call, `await`, `yield` or `throw` that is under way. */
  abstract readonly edge: Edge | undefined
  protected abstract readonly module: Module

  /** Wraps the last argument: all that is left of the call is to make it. */
  abstract before<Value>(value: Value, site: Site, fn: unknown, receiver?: unknown): Value

  /** Spreading anything but an array runs user code before the call, which must not take the mark. */
  beforeSpread<Value>(value: Value, site: Site, fn: unknown, receiver?: unknown): Value {
    this.before(value, site, fn, receiver)
    if (host.isProxy?.(value) || !isArray(value)) this.edge?.marks?.unmark()
    return value
  }

  /** Carries the short circuit of `?.` past the calls that are rewritten after it. */
  when(value: unknown): typeof pass | undefined {
    return value === undefined || value === null ? undefined : pass
  }

  /** The constructor that `super(…)` calls. An anonymous class cannot say, so any function stands in as unknown. */
  parentOf(derived?: unknown): unknown {
    return typeof derived === 'function' && host.isProxy?.(derived) !== true ? getPrototypeOf(derived) : callWith
  }

  /** Keeps the engine from naming a function after the variable of ours that it is assigned to. */
  pass<Value>(value: Value): Value {
    return value
  }

  /** An exception leaves the function. */
  threw(error: unknown): void {
    // The callee may have failed before its body could take the mark.
    this.edge?.marks?.unmark()
    aside(() => this.module.messages.restore(error))
  }
}

Hooks.prototype.call = callWith
