// Vitest runs this before each test file.
import type { File } from '@vitest/runner'
import { aroundEach, inject, TestRunner } from 'vitest'
import type { Recording } from '../protocol/recording.ts'
import { RUNTIME_GLOBAL } from '../protocol/table.ts'
import { Recorder } from './recorder.ts'
import { META_KEY, SETTINGS_KEY } from '../protocol/settings.ts'
import type { WorkerSettings } from '../protocol/settings.ts'

const settings = inject(SETTINGS_KEY as never) as WorkerSettings | undefined
// A Vitest too old for the plugin still runs this file, with the reporter off.
if (settings) recordFile(settings)

function recordFile(given: WorkerSettings): void {
  if (!(RUNTIME_GLOBAL in globalThis)) Object.defineProperty(globalThis, RUNTIME_GLOBAL, { value: new Recorder(given) })
  const recorder = Reflect.get(globalThis, RUNTIME_GLOBAL) as Recorder
  recorder.startFile()

  aroundEach((runTest, { task, signal }) => recorder.runTest(task.id, task.concurrent === true, signal, runTest))

  // Vitest sends a file's meta when the file starts and ends, even where no `afterAll` runs.
  const { file } = TestRunner.getCurrentSuite()
  Object.defineProperty(file.meta, META_KEY, {
    enumerable: true,
    configurable: true,
    get(): Recording {
      const finished = hasEnded(file)
      const modules = recorder.snapshot(finished)
      return { finished, modules, required: finished ? requiredFiles() : [], traceFile: recorder.traceFile?.path }
    },
  })
}

function hasEnded({ result }: File): boolean {
  return result !== undefined && result.state !== 'run' && result.state !== 'queued'
}

/** Vitest gives each module a `require`, whose cache in a vm pool is not Node's own. A browser has none. */
function requiredFiles(): string[] {
  const files = typeof require === 'function' ? Object.keys(require.cache) : []
  return files.filter((file) => !file.includes('node_modules'))
}
