import type { Callee, Thrown } from '../../../reporter/profile/model.ts'
import { Stretches } from '../../../reporter/trace/stretches.ts'
import type { Execution } from '../../../reporter/trace/model.ts'
import type { RawExecution, Traced } from '../../protocol/recording.ts'
import { type CallerArrivals, UNKNOWN_CALLER } from '../names/callers.ts'

type TestOf = (id: string) => { name: string } | undefined

/** One test file's raw executions, and the names that the collector gave to the rows that they refer to. */
export class TracePart {
  readonly file: string
  readonly #testFile: Pick<Execution, 'file' | 'project'>
  readonly #testOf: TestOf
  readonly #targets = new Map<number | undefined, string>()
  readonly #callers = new Map<number | undefined, Execution['caller']>()
  readonly #callees = new Map<number | undefined, Omit<Execution['calls'][number], 'calls' | 'timeMs'>>()
  readonly #throws = new Map<number | undefined, NonNullable<Execution['thrown']>>()

  constructor(file: string, testFile: Pick<Execution, 'file' | 'project'>, testOf: TestOf) {
    this.file = file
    this.#testFile = testFile
    this.#testOf = testOf
  }

  nameTarget({ traceId }: Traced, id: string, arrivals: CallerArrivals[]): void {
    this.#targets.set(traceId, id)
    for (const row of arrivals) {
      const { site, ...identity } = row.caller
      this.#callers.set(row.traceId, { ...identity, ...site })
    }
  }

  nameCallee({ traceId }: Traced, { calls, timeMs, sites, ...identity }: Callee): void {
    this.#callees.set(traceId, { ...identity, line: sites[0].line })
  }

  nameThrow({ traceId }: Traced, { type, origins }: Thrown): void {
    const [origin] = origins.map(({ errors, ...place }) => place)
    this.#throws.set(traceId, { type, origin })
  }

  *executions(): Generator<Execution> {
    const stretches = new Stretches(this.file)
    // A full disk may leave half a line at the end.
    for (let text; (text = stretches.next('\n', Infinity)).endsWith('\n');) {
      for (const line of text.slice(0, -1).split('\n')) {
        const execution = this.#name(JSON.parse(line))
        if (execution) yield execution
      }
    }
  }

  #name([id, parent, ...raw]: RawExecution): Execution | undefined {
    const [
      tally,
      arrivals,
      test,
      depth,
      start,
      duration,
      self,
      waiting,
      unfinished,
      throwRow,
      climbed,
      ...connections
    ] = raw
    const target = this.#targets.get(tally)
    // In watch mode, its file was edited while the test ran.
    if (target === undefined) return undefined
    const thrown = this.#throws.get(throwRow)
    return {
      target,
      ...this.#testFile,
      id: id || undefined,
      parent: parent || undefined,
      test: this.#testOf(test)?.name,
      depth,
      startMs: start / 1e6,
      durationMs: duration / 1e6,
      selfMs: self / 1e6,
      waitingMs: waiting > 0 ? waiting / 1e6 : undefined,
      outcome: thrown ? 'threw' : unfinished ? 'unfinished' : 'returned',
      caller: this.#callers.get(arrivals) ?? UNKNOWN_CALLER,
      thrown: thrown && climbed ? { type: thrown.type } : thrown,
      calls: connections.flatMap(([connection, calls, time]) => {
        const callee = this.#callees.get(connection)
        return callee ? { ...callee, calls, timeMs: time / 1e6 } : []
      }),
    }
  }
}
