import type { Frame } from './frame.ts'
import type { Edge } from './site.ts'
import type { Tracer } from './tracer.ts'

/** Stands for the current test while several run at once. No test has this id, so every call asks the host. */
export const CONCURRENT = '*'

/** What all targets share. */
class State {
  /** The call that was last about to happen. A target takes it as its origin if it is that call's callee. */
  mark: Edge | undefined = undefined
  /** The generator that has just handed over to a generator of its own making. */
  delegator: Frame | undefined = undefined
  /** The async execution that led to the running code. */
  chain: Frame | undefined = undefined
  test: string | undefined = undefined
  /** Counts every recorded call, and so numbers the executions. */
  serial = 0
  tracer: Tracer | undefined = undefined
}

export const state = new State()
