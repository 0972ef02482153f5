// Reads the counts of a target's lines, branches and loops, and turns its path numbers back into routes.
import { obtain } from '../../../common/maps.ts'
import type { Path, Paths } from '../../../reporter/profile/model.ts'
import { sum } from '../../../reporter/profile/rows.ts'
import type { FunctionOutline, TargetOutline } from '../../instrument/analyse/outline.ts'
import type { PathEdge, PathNode } from '../../instrument/analyse/path-graph.ts'
import { counterAfter, LOOP_COUNTERS } from '../../instrument/analyse/points.ts'
import type { BranchOutline, LineOutline, LoopOutline } from '../../instrument/analyse/points.ts'
import { PATH_PART_BITS } from '../../protocol/hooks.ts'
import type { PathKey } from '../../protocol/hooks.ts'
import type { PathRecording } from '../../protocol/recording.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { ReadCount } from './counts.ts'

const inSourceOrder = <Row extends { at: number }>(rows: Row[]): Row[] => rows.sort((a, b) => a.at - b.at)

/** A target's code includes that of all the functions in it. Its paths lead only through its own body. */
export class PathReader {
  readonly #source: SourceFile
  readonly #graph: FunctionOutline['graph']
  readonly #branches: Map<BranchOutline, number>
  readonly #loops: LoopOutline[]
  readonly #firstOnLine = new Map<number, LineOutline>()
  readonly #described = new Map<PathKey, Omit<Path, 'calls'>>()

  constructor(source: SourceFile, { functions }: TargetOutline) {
    this.#source = source
    this.#graph = functions[0]?.graph
    this.#branches = new Map(
      inSourceOrder(functions.flatMap(({ branches }) => branches)).map((each, index) => [each, index]),
    )
    this.#loops = inSourceOrder(functions.flatMap(({ loops }) => loops))
    for (const line of inSourceOrder(functions.flatMap(({ lines }) => lines))) {
      obtain(this.#firstOnLine, this.#line(line.at), () => line)
    }
  }

  /** Where a compiler has rearranged the code, its paths are not `followed`, and only the number of runs is known. */
  read(read: ReadCount, recording?: PathRecording, followed = true): Paths {
    const { taken = [], interrupted = 0, untracked = 0 } = (this.#graph && recording) ?? {}
    return {
      possible: Number(this.#graph?.possible ?? 0),
      taken: (followed ? taken : []).map(({ path, count }) => ({
        ...obtain(this.#described, path, () => this.#describe(path)),
        calls: count,
      })),
      untracked: untracked + (followed ? 0 : sum(taken, 'count') + interrupted),
      interrupted: followed ? interrupted : 0,
      unfollowed: this.#branches.size - (this.#graph?.decisions.size ?? 0),
      branches: [...this.#branches.keys()].map(({ at, kind, text, outcomes }) => ({
        line: this.#line(at),
        kind,
        text,
        outcomes: outcomes.map((outcome) => ({
          label: outcome.label,
          line: outcome.at === undefined ? undefined : this.#line(outcome.at),
          ...read(outcome),
        })),
      })),
      loops: this.#loops.map(({ at, text, counter }) => {
        const [entries, trips, mostTrips] = (['entries', 'trips', 'mostTrips'] as const).map(
          (name) => read({ counter: counterAfter(counter, LOOP_COUNTERS[name]) }).count,
        )
        return { line: this.#line(at), text, entries, trips, mostTrips, exact: read({ counter }).exact }
      }),
      lines: [...this.#firstOnLine].map(([line, outline]) => ({ line, ...read(outline) })),
    }
  }

  #describe(key: PathKey): Omit<Path, 'calls'> {
    const { starts, decisions, handlers } = this.#graph!
    const number = numberOf(key)
    const start = starts.findLast(({ offset }) => offset <= number)!
    const route = new Map<PathNode, PathEdge | undefined>()
    let rest = number - start.offset
    for (let node: PathNode | undefined = start.node; node; node = route.get(node)?.to) {
      const edge = node.edges.findLast(({ weight }) => weight <= rest)
      rest -= edge?.weight ?? 0n
      route.set(node, edge)
    }
    const nodes = [...route.keys()]
    const end = nodes.at(-1)!.end!
    const indexOf = (decision: PathNode): number => this.#branches.get(decisions.get(decision)!)!
    const steps = nodes.flatMap((node) => {
      // A `throw` reaches the handler by an edge of its own, so it is the handler that tells that a `try` caught.
      const attempt = handlers.get(node)
      if (attempt) return { branch: indexOf(attempt), outcome: 1 }
      const kind = decisions.get(node)?.kind
      if (!kind || (kind === 'try' && (end === 'loop' || route.has(node.edges[1].to)))) return []
      return { branch: indexOf(node), outcome: node.edges.indexOf(route.get(node)!) }
    })
    const lines = new Set(nodes.flatMap(({ at }) => (at === undefined ? [] : this.#line(at))))
    const from = start === starts[0] ? 'entry' : 'loop'
    return { number: String(number), start: from, end, steps, lines: [...lines].sort((a, b) => a - b) }
  }

  #line(offset: number): number {
    return lineAt(this.#source, offset)
  }
}

function numberOf(key: PathKey): bigint {
  return String(key)
    .split(',')
    .reduceRight((higher, part) => (higher << PATH_PART_BITS) + BigInt(part), 0n)
}
