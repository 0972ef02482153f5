import { append, SafeMap } from './intrinsics.ts'
import { PathCounts } from './path-counts.ts'
import type { TargetRecording } from './recording.ts'
import type { TargetTable } from './table.ts'
import { Throws } from './throws.ts'
import { Timing } from './timing.ts'
import { UnmarkedCalls } from './unmarked-calls.ts'
import { Relation, Variable } from './values.ts'

const DEEPEST_LEVEL = 100_000

/** One test's share of a target's calls. */
export class TestShare {
  calls = 0
  recursive = 0
  deepest = 0
  outgoing = 0
  slowestMs = 0
  readonly throws = new SafeMap<string, number>()
}

/** All that one test file's calls to one target add up to. */
export class Tally {
  declare traceId?: number
  readonly depths = [0]
  depthCapped = false
  unfinished = 0
  unsure = 0
  readonly unmarked = new UnmarkedCalls()
  readonly timing = new Timing()
  readonly throws = new Throws()
  readonly paths: PathCounts
  readonly variables: Variable[] = []
  readonly relations: Relation[] = []
  readonly #tests = new SafeMap<string | undefined, TestShare>()

  constructor(table: TargetTable) {
    this.paths = new PathCounts(table)
    while (this.variables.length < table.variables) append(this.variables, new Variable())
    while (this.relations.length < table.relations) append(this.relations, new Relation())
  }

  shareOf(test: string | undefined): TestShare {
    return this.#tests.get(test) ?? this.#tests.obtain(test, () => new TestShare())
  }

  /** Makes room for a depth, and returns the level that counts it. */
  levelFor(depth: number): number {
    const level = depth > DEEPEST_LEVEL ? DEEPEST_LEVEL : depth
    this.depthCapped ||= level < depth
    while (this.depths.length <= level) append(this.depths, 0)
    return level
  }

  snapshot(index: number): TargetRecording {
    const { depths, depthCapped, unfinished, unsure } = this
    return {
      index,
      traceId: this.traceId,
      depths: depths.slice(0, depths.findLastIndex((calls) => calls > 0) + 1),
      depthCapped,
      unfinished,
      unsure,
      stacks: [...this.unmarked.origins.values()],
      unread: this.unmarked.unread,
      throws: this.throws.snapshot(),
      tests: [...this.#tests].flatMap(([id, { calls, recursive, deepest, outgoing, slowestMs, throws }]) => {
        if (id === undefined || calls === 0) return []
        const thrown = [...throws].map(([type, count]) => ({ type, calls: count }))
        return { id, calls, recursive, deepest, outgoing, slowestMs, throws: thrown }
      }),
      time: this.timing.snapshot(),
      paths: this.paths.snapshot(),
      variables: this.variables.map((variable) => variable.snapshot()),
      relations: this.relations,
    }
  }
}
