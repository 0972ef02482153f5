// Logs the outcome of every call to the functions that a comparison watches, in memory that does not grow with them.
import { append, SafeMap } from '../../../common/intrinsics.ts'
import type { ObservedFunction } from '../../protocol/observing.ts'
import type { Call, CallLog, Facet, OutcomeSettings } from '../../protocol/outcomes.ts'
import { UNKNOWN_TEST } from '../../protocol/settings.ts'
import type { Listener } from '../executions/listener.ts'
import type { ValueReader } from '../executions/value-reader.ts'
import { isObject } from '../peek.ts'
import { Digester, mix } from './digest.ts'

/** How many values are read of a result, and of an argument or `this`. */
const RESULT_BOUND = 200_000
const INPUT_BOUND = 5000
/** How many values are read for one function in one test file, after which only small ones are. */
const BUDGET = 2_000_000
const SMALL_BOUND = 100

const MOST_CALLS_KEPT = 200
const MOST_CALLS_WITH_FACETS = 20
const MOST_YIELDS_WITH_FACETS = 5

interface Watched {
  isShared: boolean
  isEdited: boolean
  valuesRead: number
  /** By test, for the outermost calls and for the nested ones. */
  logs: [SafeMap<string, CallLog>, SafeMap<string, CallLog>]
}

/** A call under way. */
interface Open {
  watched: Watched
  log: CallLog
  call: Call
  /** `this` and then the arguments, with the digest that each had at entry. */
  inputs: unknown[]
  digests: number[]
  yields: number
  isFrugal: boolean
  hasUnreadInput: boolean
  hasUnreadResult: boolean
}

interface Note {
  /** It is a call to an edited function, or one of those led to it. */
  nests: boolean
  open: Open | undefined
}

export class OutcomeListener implements Listener<Note> {
  readonly logs: CallLog[] = []
  readonly #watched = new SafeMap<string, Watched>()
  readonly #digester: Digester
  readonly #currentTest: () => string | undefined

  constructor(
    { shared, own, edited, moved }: OutcomeSettings,
    reader: ValueReader,
    currentTest: () => string | undefined,
  ) {
    this.#digester = new Digester(reader, moved)
    this.#currentTest = currentTest
    for (const id of [...shared, ...own]) {
      const [isShared, isEdited] = [!own.includes(id), edited.includes(id)]
      this.#watched.set(id, { isShared, isEdited, valuesRead: 0, logs: [new SafeMap(), new SafeMap()] })
    }
  }

  enter(fn: ObservedFunction, receiver: unknown, args: unknown[], parent: Note | undefined): Note {
    const nested = parent?.nests === true
    const watched = this.#watched.get(fn.id)
    if (!watched) return { nests: nested, open: undefined }
    const log = this.#logOf(watched, fn, nested)
    log.calls++
    if (!watched.isShared) return { nests: nested, open: undefined }

    const facets = log.calls <= MOST_CALLS_WITH_FACETS ? [] : undefined
    const call: Call = { input: 0, result: 0, state: 0, facets, skipped: false }
    if (log.calls <= MOST_CALLS_KEPT) append(log.first, call)
    const isFrugal = watched.valuesRead > BUDGET
    const open: Open = {
      watched,
      log,
      call,
      inputs: [receiver],
      digests: [],
      yields: 0,
      isFrugal,
      hasUnreadInput: false,
      hasUnreadResult: false,
    }
    for (let index = 0; index < args.length; index++) append(open.inputs, args[index])
    for (let index = 0; index < open.inputs.length; index++) {
      append(open.digests, this.#digest(open, open.inputs[index], INPUT_BOUND))
      open.hasUnreadInput ||= this.#digester.wasCut || this.#digester.metHidden
      // An optional parameter that is added and not passed makes no other input.
      if (open.inputs[index] !== undefined) call.input = mix(mix(call.input, index), open.digests[index])
    }
    if (!call.skipped) log.inputs = (log.inputs + call.input) | 0
    return { nests: nested || watched.isEdited, open }
  }

  yielded({ open }: Note, value: unknown): void {
    if (!open) return
    const facets = open.yields < MOST_YIELDS_WITH_FACETS ? open.call.facets : undefined
    this.#give(open, value, facets, ['yielded', open.yields], 2 + open.yields++)
  }

  exit({ open }: Note, threw: boolean, value: unknown): void {
    if (!open) return
    const { call, log, inputs, digests } = open
    this.#give(open, value, call.facets, [threw ? 'threw' : 'result'], threw ? 1 : 0)
    for (let index = 0; index < inputs.length; index++) {
      if (!isObject(inputs[index])) continue
      const digest = this.#digest(open, inputs[index], INPUT_BOUND)
      if (digest === digests[index]) continue
      call.state = mix(mix(call.state, index), digest)
      if (call.facets)
        this.#digest(open, inputs[index], INPUT_BOUND, call.facets, index === 0 ? ['this'] : ['argument', index - 1])
    }
    if (!call.skipped) log.outcomes = (log.outcomes + mix(call.input, call.state)) | 0
    // A call that gives nothing back is there for what it does to its inputs.
    if (call.skipped || open.hasUnreadResult || (value === undefined && open.hasUnreadInput)) log.unread++
  }

  /** Adds to the sums at once, since an abandoned generator never exits. */
  #give(open: Open, value: unknown, facets: Facet[] | undefined, path: Facet['path'], turn: number): void {
    const { call, log } = open
    const digest = mix(turn, this.#digest(open, value, RESULT_BOUND, facets, path))
    open.hasUnreadResult ||= this.#digester.wasCut || this.#digester.metHidden
    call.result = mix(call.result, digest)
    if (call.skipped) return
    log.results = (log.results + digest) | 0
    log.outcomes = (log.outcomes + mix(~call.input, digest)) | 0
  }

  #digest(
    { watched, log, call, isFrugal }: Open,
    value: unknown,
    bound: number,
    facets?: Facet[],
    path?: Facet['path'],
  ): number {
    const digest = this.#digester.digest(value, isFrugal ? SMALL_BOUND : bound, facets, path)
    watched.valuesRead += this.#digester.read
    if (isFrugal && this.#digester.wasCut && !call.skipped) {
      call.skipped = true
      log.skipped++
    }
    return digest
  }

  #logOf({ logs }: Watched, { id, parameters }: ObservedFunction, nested: boolean): CallLog {
    const current = this.#currentTest()
    const test = current === undefined || current === UNKNOWN_TEST ? '' : current
    let log = logs[+nested].get(test)
    if (!log) {
      log = {
        id,
        test,
        nested,
        parameters,
        calls: 0,
        inputs: 0,
        results: 0,
        outcomes: 0,
        skipped: 0,
        unread: 0,
        first: [],
      }
      logs[+nested].set(test, log)
      append(this.logs, log)
    }
    return log
  }
}
