// The observer's listener for `explain`. It hands each execution to the test that it belongs to.
import { append, SafeMap } from '../../../../common/intrinsics.ts'
import { type ExplainSettings, type FileLog, isFocus } from '../../../protocol/explaining.ts'
import type { ObservedFunction } from '../../../protocol/observing.ts'
import type { Listener } from '../listener.ts'
import type { ValueReader } from '../value-reader.ts'
import type { Call } from './call.ts'
import { CallLog, type LogTools } from './call-log.ts'
import { Previews } from './previews.ts'
import { type TestSurroundings, TestWatch } from './test-watch.ts'

export interface ExplainerHost {
  reader: ValueReader
  now: () => number
  /** The id of the test during which the code runs. */
  currentTest: () => string | undefined
  unfinishedNotes: <Note>(listener: Listener<Note>) => Note[]
}

/** For one test file. An execution outside any test has no note. */
export class Explainer implements Listener<Call | undefined> {
  readonly #host: ExplainerHost
  readonly #tools: LogTools
  readonly #running = new SafeMap<string | undefined, TestWatch>()
  readonly #indexes = new SafeMap<string, number>()
  readonly #inFocus = new SafeMap<ObservedFunction, boolean>()
  readonly #file: FileLog = { functions: [], evidence: {}, logs: {}, secrets: [] }

  constructor(settings: ExplainSettings, host: ExplainerHost) {
    const { focus } = settings
    this.#host = host
    this.#tools = {
      settings,
      previews: new Previews(host.reader, settings.masksSecrets),
      now: host.now,
      isInFocus: (fn) =>
        focus !== undefined && this.#inFocus.obtain(fn, () => isFocus(focus, fn) || isFocus(focus, fn.partOf ?? fn)),
    }
  }

  startTest(id: string, isLogged: boolean, test: Pick<TestSurroundings, 'assertions' | 'isOverdue'>): void {
    const watch: TestWatch = new TestWatch(
      {
        ...test,
        reader: this.#host.reader,
        indexOf: (fn) => this.#indexOf(fn),
        unfinished: () => this.#unfinished(watch),
      },
      isLogged ? new CallLog(this.#tools) : undefined,
    )
    this.#running.set(id, watch)
  }

  /** A test that is run again replaces what it left before. */
  endTest(id: string, keepsLog: boolean): void {
    const watch = this.#running.get(id)!
    const { evidence, log } = watch.finish()
    this.#running.delete(id)
    this.#file.evidence[id] = evidence
    if (log && keepsLog) this.#file.logs[id] = log
  }

  /** Evidence is of no use without a log to hold it against. */
  snapshot(): FileLog | undefined {
    if (Object.keys(this.#file.logs).length === 0) return undefined
    return { ...this.#file, secrets: [...this.#tools.previews.secrets.keys()] }
  }

  enter(fn: ObservedFunction, receiver: unknown, args: unknown[], parent: Call | undefined): Call | undefined {
    if (parent?.test.isRunning) return parent.test.enter(fn, receiver, args, parent)
    return this.#running.get(this.#host.currentTest())?.enter(fn, receiver, args, undefined)
  }

  exit(call: Call | undefined, threw: boolean, value: unknown): void {
    if (call?.test.isRunning) call.test.exit(call, threw, value)
  }

  yielded(call: Call | undefined, value: unknown): void {
    if (call?.test.isRunning) call.test.yielded(call, value)
  }

  visit(call: Call | undefined, point: number, value: unknown): void {
    if (call?.test.isRunning) call.test.visit(call, point, value)
  }

  /** By id, since a module that is loaded again has new descriptions of the same functions. */
  #indexOf(fn: ObservedFunction): number {
    const { functions } = this.#file
    return this.#indexes.obtain(fn.id, () => (append(functions, fn), functions.length - 1))
  }

  #unfinished(watch: TestWatch): Call[] {
    const all = this.#host.unfinishedNotes(this)
    const own: Call[] = []
    for (let index = 0; index < all.length; index++) if (all[index]?.test === watch) append(own, all[index]!)
    return own
  }
}
