// Turns path numbers back into routes, and adds the routes up into counts for lines, branches and loops.
import { obtain } from '../../../common/maps.ts'
import type { Branch, Path, Paths } from '../../../reporter/profile/model.ts'
import { sum } from '../../../reporter/profile/rows.ts'
import { REGISTER_BITS } from '../../instrument/path-graph.ts'
import type { PathGraph, PathNode } from '../../instrument/path-graph.ts'
import type { InterruptedPath, PathKey, PathRecording } from '../../protocol/recording.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'

type Edge = PathNode['edges'][number]

interface Step {
  node: PathNode
  /** Missing at the end. */
  edge: Edge | undefined
}

/** Reads the path counters of one target. */
export class PathReader {
  readonly #source: SourceFile
  readonly #graph: PathGraph
  readonly #decisions: Map<PathNode, number>
  readonly #firstOnLine = new Map<number, PathNode>()
  readonly #handlers: Map<PathNode, PathNode>
  readonly #described = new Map<PathKey, { route: Step[]; path: Omit<Path, 'calls'> }>()

  constructor(source: SourceFile, graph: PathGraph) {
    this.#source = source
    this.#graph = graph
    const placed = graph.nodes.filter(({ at }) => at !== undefined).sort((a, b) => a.at! - b.at!)
    this.#decisions = new Map(placed.filter(({ branch }) => branch).map((node, index) => [node, index]))
    this.#handlers = new Map(graph.tries.map(({ node, handler }) => [handler, node]))
    for (const node of placed.filter(({ startsStatement }) => startsStatement)) {
      if (!this.#firstOnLine.has(this.#line(node))) this.#firstOnLine.set(this.#line(node), node)
    }
  }

  /** An `unfinished` execution never reported its last path, so with one every count is only a lower bound. */
  read(recording: PathRecording, unfinished: number): Omit<Paths, 'unfollowed'> {
    const counts: Counts = new Map()
    const doubts: Counts = new Map()
    const taken = recording.taken.map(({ path: key, count }) => {
      const { route, path } = obtain(this.#described, key, () => this.#describe(key))
      add(counts, route, count)
      return { ...path, calls: count }
    })
    for (const interrupted of recording.interrupted) {
      const { certain, doubtful } = this.#split(interrupted)
      add(counts, certain, interrupted.count)
      add(doubts, doubtful, interrupted.count)
    }

    const countOf = (part: PathNode | Edge): Tally => ({
      count: counts.get(part) ?? 0,
      doubt: (doubts.get(part) ?? 0) + unfinished + recording.untracked,
    })
    return {
      possible: Number(this.#graph.possible),
      taken,
      untracked: recording.untracked,
      // A caught exception ends no run: its path goes on in the `catch`.
      interrupted: sum(
        recording.interrupted.filter(({ caughtBy }) => caughtBy === undefined),
        'count',
      ),
      branches: [...this.#decisions.keys()].map((node) => this.#branch(node, countOf)),
      loops: this.#graph.loops
        .map(({ at, text, entry, body }, index) => ({
          line: lineAt(this.#source, at),
          text,
          entries: countOf(entry).count,
          trips: countOf(body).count,
          mostTrips: recording.mostTrips[index] ?? 0,
          exact: countOf(entry).doubt + countOf(body).doubt === 0,
        }))
        .sort((a, b) => a.line - b.line),
      lines: [...this.#firstOnLine].map(([line, node]) => ({ line, ...stated(countOf(node)) })),
    }
  }

  #branch(node: PathNode, countOf: (part: PathNode | Edge) => Tally): Branch {
    const { kind, text, labels } = node.branch!
    let tallies = node.edges.map(countOf)
    if (kind === 'try') {
      // A `throw` reaches the handler by an edge of its own.
      const [entered, caught] = [countOf(node), countOf(node.edges[1].to)]
      const count = Math.max(entered.count - caught.count - caught.doubt, 0)
      tallies = [{ count, doubt: entered.doubt + caught.doubt }, caught]
    }
    const outcomes = labels.map((label, index) => ({
      label,
      line: this.#ownLine(node.edges[index].to),
      ...stated(tallies[index]),
    }))
    return { line: this.#line(node), kind, text, outcomes }
  }

  #ownLine(node: PathNode): number | undefined {
    if (node.predecessors > 1 && !this.#handlers.has(node)) return undefined
    if (node.at !== undefined) return this.#line(node)
    return node.edges.length === 1 ? this.#ownLine(node.edges[0].to) : undefined
  }

  #describe(key: PathKey): { route: Step[]; path: Omit<Path, 'calls'> } {
    const route = this.#route(key)
    const end = route.at(-1)!.node.end!
    const visited = new Set(route.map(({ node }) => node))
    const steps = route.flatMap(({ node, edge }) => {
      const tryOfHandler = this.#handlers.get(node)
      if (tryOfHandler) return { branch: this.#decisions.get(tryOfHandler)!, outcome: 1 }
      if (!node.branch || (node.branch.kind === 'try' && (end === 'loop' || visited.has(node.edges[1].to)))) return []
      return { branch: this.#decisions.get(node)!, outcome: node.edges.indexOf(edge!) }
    })
    const lines = new Set(route.flatMap(({ node }) => (node.at === undefined ? [] : this.#line(node))))
    const start = numberOf(key) < this.#graph.starts[0].node.routes ? 'entry' : 'loop'
    const path = { number: String(numberOf(key)), start, end, steps, lines: [...lines].sort((a, b) => a - b) } as const
    return { route, path }
  }

  #route(key: PathKey): Step[] {
    const start = this.#graph.starts.findLast(({ offset }) => offset <= numberOf(key))!
    let rest = numberOf(key) - start.offset
    const route: Step[] = []
    for (let node: PathNode | undefined = start.node; node; node = route.at(-1)!.edge?.to) {
      const edge: Edge | undefined = node.edges.findLast(({ weight }) => weight <= rest)
      rest -= edge?.weight ?? 0n
      route.push({ node, edge })
    }
    return route
  }

  /**
   * The number of a path that was cut short is that of a whole one, which goes on by edges that weigh nothing. The
   * site says where it stopped. Without one, only the part up to its last weight is known to have run.
   */
  #split({ path, site, caughtBy }: InterruptedPath): { certain: Step[]; doubtful: Step[] } {
    const whole = this.#route(path)
    // What came before the `try` is counted with the path that went on in its `catch`.
    const route = whole.slice(whole.findIndex(({ node }) => node === this.#graph.tries[caughtBy ?? -1]?.node) + 1)
    const stop = site === undefined ? -1 : route.findIndex(({ node }) => node.site === site)
    if (stop >= 0) return { certain: route.slice(0, stop + 1), doubtful: [] }
    const known = route.findLastIndex(({ edge }) => edge?.weight) + 1
    return { certain: route.slice(0, known), doubtful: route.slice(known) }
  }

  #line(node: PathNode): number {
    return lineAt(this.#source, node.at!)
  }
}

type Counts = Map<PathNode | Edge, number>

interface Tally {
  count: number
  /** How many more times it may have run. */
  doubt: number
}

function add(counts: Counts, route: Step[], count: number): void {
  for (const { node, edge } of route) {
    counts.set(node, (counts.get(node) ?? 0) + count)
    if (edge) counts.set(edge, (counts.get(edge) ?? 0) + count)
  }
}

function stated({ count, doubt }: Tally): { count: number; exact: boolean } {
  return { count, exact: doubt === 0 }
}

function numberOf(key: PathKey): bigint {
  return String(key)
    .split(',')
    .reduceRight((higher, part) => (higher << REGISTER_BITS) + BigInt(part), 0n)
}
