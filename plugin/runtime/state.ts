import type { ChainLink } from './async/chain-link.ts'
import { NO_TIME } from './engine.ts'
import type { Tracer } from './executions/tracer.ts'

/** Stands for the current test while several run at once, or it is in doubt, so that a call asks the host. */
export const CONCURRENT = '*'

/** What all targets share. */
class State {
  /** The async execution that led to the running code. */
  chain: ChainLink | undefined = undefined
  /** Goes up with each reaction to a promise, while awaits are followed. */
  reactions = 0
  /** The async executions and generators, of all targets, that have started and not ended. */
  unfinished = 0
  /** The loop trips, callback runs and calls of all targets so far. It soon outgrows a small integer. */
  work = NO_TIME
  test: string | undefined = undefined
  /** Those that have run since a test last started or ended. */
  targetsInTest: { endTest(): void; doubtTest(): void }[] = []
  tracer: Tracer | undefined = undefined
}

export const state = new State()
