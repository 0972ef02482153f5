// The variables of an edited body through which it reaches the runtime. runtime/watcher.ts explains the last two.
import { probeName } from '../protocol/table.ts'
import type { Probe } from '../protocol/table.ts'

export const PROBES = '__cer_m'
/** Of an async function or a generator. */
export const RESUMABLE = '__cer_k'
export const WATCHER = '__cer_w'
export const STEP = '__cer_s'

export function probe(kind: Probe, index: number): string {
  return `${PROBES}.${probeName(kind, index)}`
}

/** Says that an `await`, a `yield` or a `throw` is under way. */
export function stepTo(site: number): string {
  return `${STEP} = ${probe('site', site)}.idle`
}

/** Says that nothing is under way any more, and gives the watcher. */
export const STEP_DONE = `${STEP} = ${WATCHER}`
