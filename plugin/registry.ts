import type { TestModule } from 'vitest/node'
import type { Profile, TestRun } from '../reporter/profile/model.ts'
import type { TargetSection } from '../reporter/render.ts'
import type { CerOptions } from './options.ts'
import type { Observation } from './protocol/observing.ts'
import type { Run } from './run.ts'
import type { PluginConfig } from './selection.ts'

export const PLUGIN_NAME = 'vitest-cer'
export const COMMAND_PLUGIN_NAME = 'vitest-cer:command'
export const REPORTER_NAME = 'cer'

export interface Published {
  profile: Profile
  outDir: string
  sections: readonly TargetSection[]
}

export interface Recorded {
  profile: Profile
  /** Each test file's part of it, and its tests by Vitest's ids. */
  parts: { module: TestModule; profile: Profile; tests: Map<string, TestRun> }[]
  /** The project's files that Node loaded, past Vite. */
  nativeFiles: string[]
}

/** What `vitest-cer run` asks for. It is the `api` of the plugin that the command adds. */
export interface CommandRequest {
  options: CerOptions
  /** Folders outside the project that Vite may serve to a DOM environment or a browser. */
  readable?: string[]
  /** Has the observer's hooks emitted, for a listener that the command sets up. With `everything` no report is made. */
  observes?: Observation
  /** What to record, given `options` and what the configs ask for. Without it, `options` alone. */
  select?(own: PluginConfig, configured: PluginConfig[]): PluginConfig[]
  /** Takes the place of the summary in the terminal. */
  show?(published: Published): Promise<void>
  /** Takes the place of the whole report: nothing is written, and no budget is checked. */
  take?(recorded: Recorded): void
}

/** Global, since each config file may be bundled with its own copy of this module. */
export const runsByRoot: Map<string, Run> = ((globalThis as Record<symbol, Map<string, Run>>)[
  Symbol.for('vitest-cer.runs')
] ??= new Map())

/** An entry of `config.reporters`: the name that the user gave, or the instance that has replaced it. */
export function isOurReporter(entry: object): boolean {
  return (Array.isArray(entry) ? entry[0] : (entry as { name?: string }).name) === REPORTER_NAME
}

/** Why a version of Vitest is not supported, if it is not. */
export function refusalOf(version: string): string | undefined {
  const [major, minor] = version.split('.').map(Number)
  const isTooOld = major < 4 || (major === 4 && minor < 1)
  return isTooOld ? `Vitest 4.1 or later is needed, but this is Vitest ${version}.` : undefined
}
