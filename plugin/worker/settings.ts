import type { Recording } from '../runtime/recording.ts'

/** What the plugin tells its workers, through Vitest's `provide`. */
export interface WorkerSettings {
  keepsSamples: boolean
}

export const SETTINGS_KEY = 'vitest-cer'

/** Where a test file's task carries its recording to the reporter. */
export const META_KEY = 'cer'

export interface RecordedMeta {
  [META_KEY]?: Recording
}
