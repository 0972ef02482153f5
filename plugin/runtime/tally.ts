import type { Arrivals } from './calls/arrivals.ts'
import { NO_TIME } from './engine.ts'
import { append, SafeMap } from '../../common/intrinsics.ts'
import { PathCounts } from './paths/path-counts.ts'
import type { TargetRecording } from '../protocol/recording.ts'
import { Relation } from './values/relation.ts'
import type { Connection } from './calls/connection.ts'
import type { TargetTable } from '../protocol/table.ts'
import { Throws } from './calls/throws.ts'
import { Timing } from './timing/timing.ts'
import { UnmarkedCalls } from './calls/unmarked-calls.ts'
import { Growth } from './values/growth.ts'
import { Variable } from './values/variable.ts'

/** One test's share of a target's calls. */
export class TestShare {
  readonly id: string | undefined
  calls = 0
  recursive = 0
  deepest = 0
  outgoing = 0
  slowestMs = NO_TIME
  totalMs = NO_TIME
  readonly throws = new SafeMap<string, number>()

  constructor(id: string | undefined) {
    this.id = id
  }
}

/** All that one test file's calls to one target add up to. */
export class Tally {
  declare traceId?: number
  readonly depths = [0]
  depthCapped = false
  unfinished = 0
  unsure = 0
  /** The calls that the target makes. */
  readonly connections: Connection[] = []
  readonly unmarked: UnmarkedCalls
  readonly timing = new Timing()
  readonly throws = new Throws()
  readonly growth = new Growth()
  readonly paths: PathCounts
  readonly variables: Variable[] = []
  readonly relations: Relation[] = []
  /** The test that calls count for. It gets the growth of the totals, so that no call has to count twice. */
  share: TestShare | undefined = undefined
  readonly #shares = new SafeMap<string | undefined, TestShare>()
  readonly #settled = { calls: 0, recursive: 0, outgoing: 0, totalMs: NO_TIME }

  constructor(table: TargetTable, unread: Arrivals) {
    this.unmarked = new UnmarkedCalls(unread)
    this.paths = new PathCounts(table.paths)
    while (this.variables.length < table.variables) append(this.variables, new Variable())
    while (this.relations.length < table.relations) append(this.relations, new Relation())
  }

  countFor(test: string | undefined, calls: number): TestShare {
    if (this.share !== undefined && this.share.id === test) return this.share
    this.#settle(calls)
    return (this.share = this.#shares.obtain(test, () => new TestShare(test)))
  }

  endTest(calls: number): void {
    this.#settle(calls)
    this.share = undefined
    this.timing.endSampling(calls)
    for (let index = 0; index < this.connections.length; index++) this.connections[index].pace.restart()
  }

  #settle(calls: number): void {
    const { share, connections } = this
    const settled = this.#settled
    const recursive = calls - this.depths[0]
    let outgoing = 0
    let totalMs = this.timing.own.timeMs
    for (let index = 0; index < connections.length; index++) {
      outgoing += connections[index].calls
      totalMs += connections[index].timeMs
    }
    if (share !== undefined) {
      share.calls += calls - settled.calls
      share.recursive += recursive - settled.recursive
      share.outgoing += outgoing - settled.outgoing
      share.totalMs += totalMs - settled.totalMs
    }
    settled.calls = calls
    settled.recursive = recursive
    settled.outgoing = outgoing
    settled.totalMs = totalMs
  }

  snapshot(index: number): TargetRecording {
    const { depths, depthCapped, unfinished, unsure, traceId } = this
    return {
      index,
      traceId,
      depths: depths.slice(0, depths.findLastIndex((calls) => calls > 0) + 1),
      depthCapped,
      unfinished,
      unsure,
      stacks: this.unmarked.snapshot(),
      unread: this.unmarked.unread,
      throws: this.throws.snapshot(),
      tests: [...this.#shares.values()].flatMap(({ id, throws, ...counts }) => {
        if (id === undefined || counts.calls === 0) return []
        return { id, ...counts, throws: [...throws].map(([type, calls]) => ({ type, calls })) }
      }),
      time: this.timing.snapshot(),
      paths: this.paths.snapshot(),
      variables: this.variables.map((variable) => variable.snapshot()),
      relations: this.relations,
      growth: this.growth.snapshot(),
    }
  }
}
