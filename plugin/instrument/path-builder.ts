import type { Node } from 'oxc-parser'
import type { Span } from '../targets/ast.ts'
import { excerpt } from '../targets/source-file.ts'
import { createNode } from './path-graph.ts'
import type { PathBranch, PathLoop, PathNode, PathTry, Restart } from './path-graph.ts'
import type { PathRegister } from './path-register.ts'
import type { Scope } from './scope.ts'

/** The graph of one target as it is built, last node first. */
export class PathBuilder {
  readonly scope: Scope
  readonly nodes: PathNode[] = []
  readonly restarts: Restart[] = []
  readonly loops: PathLoop[] = []
  readonly tries: PathTry[] = []
  /** The branching syntax that has a place in the graph. */
  readonly followed = new Set<Node>()
  /** Edits wait until all paths are counted: only then is the register's width known. */
  readonly pendingEdits: ((path: PathRegister) => void)[] = []

  constructor(scope: Scope) {
    this.scope = scope
  }

  step(next: PathNode, details: Partial<PathNode>): PathNode {
    return this.#add([next], details)
  }

  end(end: PathNode['end']): PathNode {
    return this.#add([], { end })
  }

  decide(tested: Span, kind: PathBranch['kind'], outcomes: [label: string, to: PathNode][]): PathNode {
    const branch = { at: tested.start, kind, text: this.text(tested), labels: outcomes.map(([label]) => label) }
    const successors = outcomes.map(([, to]) => to)
    return this.#add(successors, { at: tested.start, branch })
  }

  restartAt(node: PathNode, latches: PathNode[]): Restart {
    const restart = { node, latches, offset: 0n }
    this.restarts.push(restart)
    return restart
  }

  text(span: Span): string {
    return excerpt(this.scope.module.source, span)
  }

  #add(successors: PathNode[], details: Partial<PathNode>): PathNode {
    const node = createNode(successors, details)
    this.nodes.push(node)
    return node
  }
}
