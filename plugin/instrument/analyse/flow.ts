import type { Node } from 'oxc-parser'
import type { Counter } from '../../protocol/hooks.ts'
import type { Span } from '../../targets/ast.ts'
import { excerpt, lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { createNode } from './path-graph.ts'
import type { PathNode, Restart } from './path-graph.ts'
import type { BranchOutline, LineOutline, LoopOutline, Point } from './points.ts'

/** Hands out some counters in a row, and returns the first. */
export type TakeCounters = (count: number) => Counter

type LineKind = 'statement' | 'declarator' | 'case' | 'value'

/** The flow of control through one function, as it is built: last node first. */
export class Flow {
  readonly points: Point[] = []
  readonly loops: LoopOutline[] = []
  readonly branches: BranchOutline[] = []
  /** The branches on the paths. */
  readonly decisions = new Map<PathNode, BranchOutline>()
  /** The decision of each `try`, by the node at which its handler starts. */
  readonly handlers = new Map<PathNode, PathNode>()
  readonly restarts: Restart[] = []
  readonly takeCounters: TakeCounters
  /** False in code that the paths do not lead through, such as a `finally` block. */
  isOnPaths = true
  readonly #source: SourceFile
  readonly #firstOnLine = new Map<number, { at: number; kind: LineKind; node: Node }>()
  readonly #outcomeEdges: [BranchOutline, PathNode][] = []

  constructor(source: SourceFile, takeCounters: TakeCounters) {
    this.#source = source
    this.takeCounters = takeCounters
  }

  visit(next: PathNode, at?: number): PathNode {
    return createNode([next], { at })
  }

  end(end: PathNode['end']): PathNode {
    return createNode([], { end })
  }

  /** `successors` are in the order of the branch's outcomes. */
  decide(branch: BranchOutline, successors: PathNode[]): PathNode {
    const node = createNode(successors, { at: branch.at })
    this.branches.push(branch)
    this.#outcomeEdges.push([branch, node])
    if (this.isOnPaths) this.decisions.set(node, branch)
    return node
  }

  onPaths<Part>(part: Part): Part | undefined {
    return this.isOnPaths ? part : undefined
  }

  /** Follows code that is counted, but lies on no path. */
  apart(follow: (end: PathNode) => void): void {
    const { isOnPaths } = this
    this.isOnPaths = false
    follow(this.end('return'))
    this.isOnPaths = isOnPaths
  }

  restartAt(node: PathNode, latches: PathNode[]): Restart {
    const restart = { node, latches, offset: 0n }
    this.restarts.push(restart)
    return restart
  }

  /** Only the first of them on each line gets a counter. */
  startsLine(kind: LineKind, node: Node, at = node.start): void {
    const line = lineAt(this.#source, at)
    if (at < (this.#firstOnLine.get(line)?.at ?? Infinity)) this.#firstOnLine.set(line, { at, kind, node })
  }

  text(span: Span): string {
    return excerpt(this.#source, span)
  }

  /** Completes the points and the branches, and returns the lines. */
  finish(): LineOutline[] {
    for (const [{ outcomes }, { edges }] of this.#outcomeEdges) {
      outcomes.forEach((outcome, index) => (outcome.at = this.#ownCode(edges[index].to)))
    }
    return [...this.#firstOnLine.values()]
      .sort((a, b) => a.at - b.at)
      .map(({ at, kind, node }) => {
        const counter = this.takeCounters(1)
        this.points.push({ kind, node, counter })
        return { at, counter }
      })
  }

  #ownCode(node: PathNode): number | undefined {
    if (node.predecessors > 1 && !this.handlers.has(node)) return undefined
    return node.at ?? (node.edges.length === 1 ? this.#ownCode(node.edges[0].to) : undefined)
  }
}
