// Where the engine quotes code in an error message, so that an edit there would show.
import type { Node } from 'oxc-parser'
import { isCall, parentOf, wrapped } from '../../targets/ast.ts'

/** The engine words a failure differently for each: a `for await`, a spread argument, a `yield*`, and all others. */
export type Iteration = 'async' | 'argument' | 'delegated' | 'plain'

/** How the result of an expression is iterated as soon as it is there, if it is. */
export function iterationOf(node: Node): Iteration | undefined {
  const parent = parentOf(node)
  switch (parent?.type) {
    case 'ForOfStatement':
      if (parent.right !== wrapped(node)) return undefined
      return parent.await ? 'async' : 'plain'
    case 'YieldExpression':
      return parent.delegate ? 'delegated' : undefined
    case 'SpreadElement':
      if (parent.parent!.type === 'ObjectExpression') return undefined
      return isCall(parent.parent!) ? 'argument' : 'plain'
    default:
      return patternFor(node)?.type === 'ArrayPattern' ? 'plain' : undefined
  }
}

/** The pattern that an expression is destructured by. */
export function patternFor(node: Node): Node | undefined {
  const parent = parentOf(node)
  const self = wrapped(node)
  let pattern: Node | undefined
  if (parent?.type === 'VariableDeclarator' && parent.init === self) pattern = parent.id
  const assigns = parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern'
  if (assigns && parent.right === self) pattern = parent.left
  return pattern?.type === 'ArrayPattern' || pattern?.type === 'ObjectPattern' ? pattern : undefined
}

/** A subject is an expression that is iterated or destructured. */
export function isSubject(node: Node): boolean {
  return node === wrapped(node) && (iterationOf(node) !== undefined || patternFor(node) !== undefined)
}
