import type { ModuleHooks, PlainCopy, RuntimeHooks } from '../protocol/hooks.ts'
import { inertLink } from '../protocol/inert.ts'
import { Runtime } from '../runtime/index.ts'
import type { ModuleRecording } from '../protocol/recording.ts'
import type { Listener } from '../runtime/executions/listener.ts'
import { observer } from '../runtime/executions/observer.ts'
import { state } from '../runtime/state.ts'
import { AwaitChain } from './await-chain.ts'
import { readCallSites } from './call-sites.ts'
import { ConcurrentTests } from './concurrent-tests.ts'
import { Leftovers } from './leftovers.ts'
import { node } from './node.ts'
import { UNKNOWN_TEST } from '../protocol/settings.ts'
import { observePromises, stopObservingPromises } from './observed-promises.ts'
import type { TraceSettings, WorkerSettings } from '../protocol/settings.ts'
import { TraceFile } from './trace-file.ts'

/** The runtime, joined to its surroundings. Without isolation it serves one test file after another. */
export class Recorder implements RuntimeHooks {
  readonly #runtime: Runtime
  readonly #awaits = node && new AwaitChain(node.promiseHooks)
  readonly #concurrent = new ConcurrentTests()
  readonly #leftovers = node && new Leftovers(node, () => this.#soleTest !== undefined && this.#runtime.doubtTest())
  readonly #trace: TraceSettings | undefined
  /** A test that timed out goes on running beside the later ones. */
  #hasStraggler = false
  /** The test that runs alone, if one does. */
  #soleTest: string | undefined
  /** What left a module unrecorded. It spoils all later recordings, since the module may be used again. */
  #fault: unknown
  traceFile: TraceFile | undefined

  constructor({ keepsSamples, trace }: WorkerSettings) {
    this.#trace = trace
    this.#runtime = new Runtime({
      now: performance.now.bind(performance),
      isProxy: node?.types.isProxy,
      followAwaits: this.#awaits && (() => this.#awaits!.start()),
      concurrentTest: () => this.#currentTest(),
      readStack: readCallSites,
      keepsSamples,
    })
  }

  register(key: string, plainCopy: PlainCopy): void {
    this.#runtime.register(key, plainCopy)
  }

  load(table: string, plainCopy: PlainCopy): ModuleHooks {
    try {
      return this.#runtime.load(table, plainCopy)
    } catch (error) {
      // A full stack is the program's own, and the next call loads the module again.
      if ((error as Error).name === 'RangeError') throw error
      this.#fault = error
      return { link: inertLink }
    }
  }

  startFile(): void {
    this.#hasStraggler = false
    this.#awaits?.stop()
    const file = (this.traceFile = TraceFile.open(this.#trace))
    this.#runtime.startFile(file && ((text) => file.write(text)))
    this.observe(state.tracer)
  }

  /** The listener hears of single executions until the test file ends. */
  observe<Note>(listener: Listener<Note> | undefined): void {
    observer.listen(listener)
    if (listener) observePromises()
    else stopObservingPromises()
  }

  unfinished<Note>(listener: Listener<Note>): Note[] {
    return observer.unfinished(listener)
  }

  /** The id of the test during which the code runs, even if an earlier one may have left it behind. */
  runningTest(): string | undefined {
    return state.test === undefined ? undefined : (this.#soleTest ?? this.#concurrent.current())
  }

  /** Returns what to call in place of `run`. */
  startTest(id: string, isConcurrent: boolean, run: () => Promise<void>): () => Promise<void> {
    const concurrent = isConcurrent || this.#hasStraggler
    this.#runtime.startTest(id, concurrent)
    this.#soleTest = concurrent ? undefined : id
    if (!concurrent) this.#leftovers?.startTest(state.unfinished > 0)
    return concurrent ? () => this.#concurrent.run(id, run) : run
  }

  endTest(wasAborted: boolean): void {
    this.#hasStraggler ||= wasAborted
    this.#soleTest = undefined
    this.#leftovers?.stopFollowing()
    this.#runtime.endTest()
  }

  #currentTest(): string {
    if (this.#soleTest === undefined) return this.#concurrent.current()
    this.#leftovers!.doubtAfterTurn()
    // The runtime asks no more until it is made to doubt.
    return (state.test = this.#leftovers!.isRunning() ? UNKNOWN_TEST : this.#soleTest)
  }

  snapshot(finished: boolean): ModuleRecording[] {
    if (finished) {
      // In a vm pool the hooks would outlive the file's context.
      this.#awaits?.stop()
      this.observe(undefined)
      state.tracer?.finish()
      this.traceFile?.close()
    }
    if (this.#fault) throw this.#fault
    return this.#runtime.snapshot()
  }
}
