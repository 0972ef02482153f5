// Writes down each execution. Its nesting comes from the observer, and its times and calls from its stopwatch: while a
// trace is written, every call is timed.
import { append, floor, max, SafeMap, toJson } from '../../../common/intrinsics.ts'
import type { Traced } from '../../protocol/recording.ts'
import type { Connection } from '../calls/connection.ts'
import type { Listener } from './listener.ts'
import { observer } from './observer.ts'

const BUFFER_LENGTH = 65_536

/** What is known of an execution when it starts. */
export interface Entry {
  tally: Traced
  arrivals: Traced
  test: string | undefined
  depth: number
  resumable: boolean
}

/** An execution's number in its test file, from 1, and that of the one that led to it, or 0. */
interface Nesting {
  id: number
  parent: number
}

const nanoseconds = (ms: number): number => floor(ms * 1e6 + 0.5)

export class Execution {
  selfMs = 0
  waitingMs = 0
  /** Its row among the target's throws, and whether the error came out of a deeper execution. */
  thrown: { row: Traced; climbed: boolean } | undefined = undefined
  written = false
  lastSeenAt: number
  readonly calls = new SafeMap<Connection, { count: number; timeMs: number }>()
  readonly tracer: Tracer
  readonly entry: Entry
  /** The observer is told of a body before its target is. */
  readonly nesting = observer.running?.note as Nesting | undefined
  readonly startedAt: number

  constructor(tracer: Tracer, entry: Entry, now: number) {
    this.tracer = tracer
    this.entry = entry
    this.startedAt = this.lastSeenAt = tracer.steady(now)
  }

  call(connection: Connection): void {
    if (connection.callee !== undefined) this.calls.obtain(connection, () => ({ count: 0, timeMs: 0 })).count++
  }

  charge(now: number, connection: Connection | undefined, ms: number): void {
    const row = connection?.leavesTarget ? this.calls.get(connection) : undefined
    if (row) row.timeMs += ms
    else this.selfMs += ms
    this.lastSeenAt = this.tracer.steady(now)
  }
}

/** One test file's executions, as lines of `RawExecution`. The recording says what their numbers stand for. */
export class Tracer implements Listener<Nesting> {
  /** False once there is no more room. */
  active = true
  readonly #write: (text: string) => boolean
  readonly #open = new SafeMap<Execution, true>()
  readonly #earlyCalls = new SafeMap<Traced, Connection[]>()
  #buffer = ''
  #ids = 0
  #executions = 0
  #origin: number | undefined = undefined
  #latest = 0

  constructor(write: (text: string) => boolean) {
    this.#write = write
  }

  enter(_fn: unknown, _receiver: unknown, _args: unknown, parent: Nesting | undefined): Nesting {
    return { id: ++this.#executions, parent: parent?.id ?? 0 }
  }

  /** The time since the first execution. Taking our own cost out can set the clock back, which would break nesting. */
  steady(now: number): number {
    return (this.#latest = max(this.#latest, nanoseconds(now - (this.#origin ??= now))))
  }

  /** A call in a target's header, which belongs to the execution that is about to begin. */
  callEarly(tally: Traced, connection: Connection): void {
    if (this.active)
      append(
        this.#earlyCalls.obtain(tally, () => []),
        connection,
      )
  }

  begin(entry: Entry, now: number): Execution {
    const execution = new Execution(this, entry, now)
    this.#open.set(execution, true)
    const early = this.#earlyCalls.get(entry.tally) ?? []
    for (let index = 0; index < early.length; index++) execution.call(early[index])
    this.#earlyCalls.delete(entry.tally)
    return execution
  }

  end(execution: Execution, unfinished = false): void {
    if (!execution.written && this.active) this.#buffer += this.#line(execution, unfinished)
    execution.written = true
    this.#open.delete(execution)
    if (this.#buffer.length > BUFFER_LENGTH) this.#flush()
  }

  /** The synchronous executions that have ended beyond a depth, with a stack too full to say how. */
  leftOpen(tally: Traced, depth: number): Execution[] {
    const found: Execution[] = []
    this.#open.forEach((_, execution) => {
      const { entry, thrown } = execution
      if (entry.tally === tally && entry.depth > depth && !entry.resumable && !thrown) append(found, execution)
    })
    return found
  }

  /** A synchronous execution that is still open has ended, with a stack too full to say so. */
  finish(): void {
    this.#open.forEach((_, execution) => this.end(execution, execution.entry.resumable))
    this.#flush()
    this.active = false
  }

  #line(execution: Execution, unfinished: boolean): string {
    const { entry, nesting, startedAt, lastSeenAt, selfMs, waitingMs, thrown } = execution
    let calls = ''
    execution.calls.forEach(({ count, timeMs }, connection) => {
      calls += `,[${this.#idOf(connection.arrivals)},${count},${nanoseconds(timeMs)}]`
    })
    const who = `${this.#idOf(entry.tally)},${this.#idOf(entry.arrivals)},${toJson(entry.test ?? '')},${entry.depth}`
    const when = `${startedAt},${lastSeenAt - startedAt},${nanoseconds(selfMs)},${nanoseconds(waitingMs)}`
    const how = `${+unfinished},${thrown ? this.#idOf(thrown.row) : 0},${+(thrown?.climbed ?? 0)}`
    return `[${nesting?.id ?? 0},${nesting?.parent ?? 0},${who},${when},${how}${calls}]\n`
  }

  #idOf(row: Traced): number {
    return (row.traceId ??= ++this.#ids)
  }

  #flush(): void {
    try {
      this.active &&= this.#write(this.#buffer)
      this.#buffer = ''
    } catch {
      // The stack is full. The next execution to end tries again.
    }
  }
}
