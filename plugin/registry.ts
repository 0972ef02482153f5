import type { Run } from './run.ts'

export const PLUGIN_NAME = 'vitest-cer'
export const REPORTER_NAME = 'cer'

/** Global, since each config file may be bundled with its own copy of this module. */
export const runsByRoot: Map<string, Run> = ((globalThis as Record<symbol, Map<string, Run>>)[
  Symbol.for('vitest-cer.runs')
] ??= new Map())

/** An entry of `config.reporters`: the name that the user gave, or the instance that has replaced it. */
export function isOurReporter(entry: object): boolean {
  return (Array.isArray(entry) ? entry[0] : (entry as { name?: string }).name) === REPORTER_NAME
}
