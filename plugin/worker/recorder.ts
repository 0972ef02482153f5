import { Runtime } from '../runtime/index.ts'
import type { ModuleRecording } from '../runtime/recording.ts'
import { AwaitChain } from './await-chain.ts'
import { ConcurrentTests } from './concurrent-tests.ts'
import { node } from './node.ts'
import type { WorkerSettings } from './settings.ts'

/** The runtime, joined to its surroundings. Without isolation it serves one test file after another. */
export class Recorder {
  readonly #runtime: Runtime
  readonly #awaits = node && new AwaitChain(node.promiseHooks)
  readonly #concurrent = new ConcurrentTests()

  constructor({ keepsSamples }: WorkerSettings) {
    this.#runtime = new Runtime({
      now: performance.now.bind(performance),
      isProxy: node?.types.isProxy,
      followAwaits: this.#awaits && (() => this.#awaits!.start(this.#runtime.state)),
      concurrentTest: () => this.#concurrent.current(),
      keepsSamples,
    })
  }

  load(tableJson: string, importList: unknown): unknown {
    return this.#runtime.load(tableJson, importList)
  }

  startFile(): void {
    this.#awaits?.stop()
    this.#runtime.startFile()
  }

  async runTest(id: string, concurrent: boolean, run: () => Promise<void>): Promise<void> {
    this.#runtime.startTest(id, concurrent)
    try {
      await (concurrent ? this.#concurrent.run(id, run) : run())
    } finally {
      this.#runtime.endTest()
    }
  }

  snapshot(finished: boolean): ModuleRecording[] {
    // In a vm pool the hooks would outlive the file's context.
    if (finished) this.#awaits?.stop()
    return this.#runtime.snapshot()
  }
}
