import type { Resumable } from './async/resumable.ts'
import type { Target } from './target.ts'
import type { Tracer } from './executions/tracer.ts'

/** Stands for the current test while several run at once, so that every call asks the host. */
export const CONCURRENT = '*'

/** What all targets share. */
class State {
  /** The async execution that led to the running code. */
  chain: Resumable | undefined = undefined
  /** The async executions and generators, of all targets, that have started and not ended. */
  unfinished = 0
  test: string | undefined = undefined
  /** Those that have run since a test last started or ended. */
  targetsInTest: Target[] = []
  tracer: Tracer | undefined = undefined
}

export const state = new State()
