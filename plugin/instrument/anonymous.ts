import type { Node } from 'oxc-parser'
import { contains, parentOf, wrapped } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { isCall } from './call-shapes.ts'
import { PROBES } from './probes.ts'
import type { Scope } from './scope.ts'

/**
 * For stack traces, V8 names a function after the next assignment that it parses, which could be one of ours, unless
 * a call ends first. So a function that nothing names or takes at once goes through a call.
 */
export function keepAnonymous(scope: Scope, functions: FunctionNode[]): void {
  for (const node of functions) {
    if (!node.id && staysUnnamed(node)) scope.wrap(node, 'own', `${PROBES}.pass(`, ')')
  }
}

function staysUnnamed(node: Node): boolean {
  const parent = parentOf(node)!
  if (parent.type === 'ConditionalExpression' || parent.type === 'LogicalExpression') {
    return contains(parent, isCall) || staysUnnamed(parent)
  }
  if ('callee' in parent) return parent.callee !== wrapped(node) && parent.arguments.at(-1) !== wrapped(node)
  return /^(?:(?:Array|Await|Yield)Expression|ThrowStatement)$/.test(parent.type)
}
