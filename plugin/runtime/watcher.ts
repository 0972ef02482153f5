// A running body keeps its own state, in two variables of the edited code: its watcher and its step. So a usual call
// allocates nothing and stores no pointer, and a stack overflow cannot leave that state half changed.
import { Edge } from './calls/site.ts'
import type { Site } from './calls/site.ts'

/** Takes over the calls of a body that needs more than counting. Most bodies have none. */
export interface Watcher {
  call(site: Site, fn: unknown, receiver: unknown): Edge
  returned(): void
}

/** The call, `await`, `yield` or `throw` that is under way. Between them it is the watcher, so one test finds both. */
export type Step = Edge | Watcher | undefined

export function edgeOf(step: Step): Edge | undefined {
  return step instanceof Edge ? step : undefined
}
