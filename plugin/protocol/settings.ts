/** What the plugin tells its workers, through Vitest's `provide`. */
export interface WorkerSettings {
  keepsSamples: boolean
  trace?: TraceSettings
}

/** Where raw executions go, and how many bytes of them all test files may leave there. */
export interface TraceSettings {
  folder: string
  maxBytes: number
}

export const SETTINGS_KEY = 'vitest-cer'

/** Stands for a test's id where code runs beside a test, and nothing tells which one it belongs to. */
export const UNKNOWN_TEST = '?'

/** Where a test file's task carries its recording to the reporter. */
export const META_KEY = 'cer'

/** Goes in place of a recording that a fault of ours has spoiled. */
export interface WorkerFault {
  fault: string
}
