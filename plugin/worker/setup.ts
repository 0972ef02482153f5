// Vitest runs this before each test file.
import { aroundEach, inject } from 'vitest'
import { parseJson, toJson } from '../../common/intrinsics.ts'
import type { Recording } from '../protocol/recording.ts'
import { RUNTIME_GLOBAL } from '../protocol/hooks.ts'
import { sendWithFile } from './file-meta.ts'
import { NativeFiles } from './native-files.ts'
import { node } from './node.ts'
import { Recorder } from './recorder.ts'
import { META_KEY, SETTINGS_KEY } from '../protocol/settings.ts'
import type { WorkerFault, WorkerSettings } from '../protocol/settings.ts'

const settings = inject(SETTINGS_KEY as never) as WorkerSettings | undefined
// A Vitest too old for the plugin still runs this file, with the reporter off.
if (settings) recordFile(settings)

/** In a pool that we do not know, a fault of ours costs the file's recording, and neither fails nor hangs a test. */
function recordFile(given: WorkerSettings): void {
  let fault: WorkerFault | undefined
  function guarded<Result>(work: () => Result): Result | undefined {
    try {
      return fault ? undefined : work()
    } catch (error) {
      fault = { fault: String((error as Error | undefined)?.stack ?? error) }
      return undefined
    }
  }

  const recorder = guarded(() => {
    if (!(RUNTIME_GLOBAL in globalThis))
      Object.defineProperty(globalThis, RUNTIME_GLOBAL, { value: new Recorder(given) })
    const shared = Reflect.get(globalThis, RUNTIME_GLOBAL) as Recorder
    shared.startFile()
    return shared
  })!
  const nativeFiles = guarded(() => new NativeFiles())!

  aroundEach(async (runTest, { task, signal }) => {
    const run = guarded(() => recorder.startTest(task.id, task.concurrent === true, runTest)) ?? runTest
    try {
      await run()
    } finally {
      guarded(() => recorder.endTest(signal.aborted))
    }
  })

  sendWithFile(
    META_KEY,
    (finished) =>
      guarded((): Recording => {
        const modules = recorder.snapshot(finished)
        const recording = {
          finished,
          modules,
          required: finished ? nativeFiles.finish() : [],
          traceFile: recorder.traceFile?.path,
        }
        // Cloudflare's pool refuses to send an instance of a class, and then waits for ever.
        return node ? recording : parseJson(toJson(recording))
      }) ?? fault,
  )
}
