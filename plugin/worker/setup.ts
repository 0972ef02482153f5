// Vitest runs this before each test file.
import { aroundEach, inject, TestRunner } from 'vitest'
import type { Recording } from '../runtime/recording.ts'
import { RUNTIME_GLOBAL } from '../runtime/table.ts'
import { Recorder } from './recorder.ts'
import { META_KEY, SETTINGS_KEY } from './settings.ts'
import type { WorkerSettings } from './settings.ts'

if (!(RUNTIME_GLOBAL in globalThis)) {
  const settings = inject(SETTINGS_KEY as never) as WorkerSettings
  Object.defineProperty(globalThis, RUNTIME_GLOBAL, { value: new Recorder(settings) })
}
const recorder = Reflect.get(globalThis, RUNTIME_GLOBAL) as Recorder
recorder.startFile()

aroundEach((runTest, { task }) => recorder.runTest(task.id, task.concurrent === true, runTest))

// Vitest sends a file's meta when the file starts and ends, even where no `afterAll` runs.
const { file } = TestRunner.getCurrentSuite()
Object.defineProperty(file.meta, META_KEY, {
  enumerable: true,
  configurable: true,
  get(): Recording {
    const finished = file.result !== undefined && file.result.state !== 'run' && file.result.state !== 'queued'
    return { finished, modules: recorder.snapshot(finished), traceFile: recorder.traceFile?.path }
  },
})
