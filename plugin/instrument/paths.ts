import type { Node, TryStatement } from 'oxc-parser'
import { closest, contains, isFunction, isLoop, walk } from '../targets/ast.ts'
import type { CatchEdge } from './exceptions.ts'
import { PathBuilder } from './path-builder.ts'
import { followExpression } from './path-expressions.ts'
import { MOST_PATHS, numberStarts } from './path-graph.ts'
import type { PathGraph } from './path-graph.ts'
import { PathRegister } from './path-register.ts'
import { StatementPaths } from './path-statements.ts'
import type { Scope } from './scope.ts'

const BRANCHING = /^(?:IfStatement|ConditionalExpression|LogicalExpression|SwitchStatement|CatchClause)$/

export interface PathPlan {
  /** Missing if the paths cannot be numbered. */
  graph: PathGraph | undefined
  unfollowed: number
  /** The code for the number of the path so far. */
  key: string
  catchEdges: Map<TryStatement, CatchEdge>
}

/** Numbers the paths through a target's own body. Call it after its events are edited. */
export function followPaths(scope: Scope, tries: TryStatement[]): PathPlan {
  const body = scope.node.body!
  const paths = new PathBuilder(scope)
  const statements = new StatementPaths(paths)
  const end = paths.end('return')
  const entry =
    body.type === 'BlockStatement'
      ? statements.follow(body, end)
      : paths.step(followExpression(paths, body, end), { at: body.start, startsStatement: true })
  const { possible, starts } = numberStarts(entry, paths.restarts)
  const { catchEdges } = statements
  if (possible > MOST_PATHS || tries.some(jumpsOutOfFinally)) {
    return { graph: undefined, unfollowed: countBranches(scope, new Set()), key: '0', catchEdges }
  }
  statements.possible = possible
  const path = new PathRegister(scope, 'p', possible)
  for (const edit of paths.pendingEdits) edit(path)
  const graph = { possible, starts, nodes: paths.nodes, loops: paths.loops, tries: paths.tries }
  return { graph, unfollowed: countBranches(scope, paths.followed), key: path.key, catchEdges }
}

/** Such a jump replaces whatever the path was about to do, which no edge can say. */
export function jumpsOutOfFinally({ finalizer }: TryStatement): boolean {
  const leaves = (node: Node): boolean => {
    if (node.type !== 'BreakStatement' && node.type !== 'ContinueStatement') return node.type === 'ReturnStatement'
    const destination = closest(node, (ancestor) =>
      node.label
        ? ancestor.type === 'LabeledStatement' && ancestor.label.name === node.label.name
        : isLoop(ancestor) || (node.type === 'BreakStatement' && ancestor.type === 'SwitchStatement'),
    )
    return destination!.start < finalizer!.start
  }
  return finalizer !== null && contains(finalizer, leaves)
}

function countBranches({ node: target, module }: Scope, followed: Set<Node>): number {
  let count = 0
  walk(target.body!, (node) => {
    if ((BRANCHING.test(node.type) || isLoop(node)) && !followed.has(node)) count++
    return !(isFunction(node) && module.namedFunctions.has(node))
  })
  return count
}
