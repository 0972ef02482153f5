import type { Class, Node } from 'oxc-parser'
import { closest, contains, parentOf, wrapped } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { isCall } from './call-shapes.ts'
import { PROBES } from './probes.ts'
import type { Scope } from './scope.ts'

/**
 * For stack traces, V8 names a function after the next assignment that it parses, which could be one of ours, unless
 * a call ends first. So a function that nothing names or takes at once goes through a call.
 */
export function keepAnonymous(scope: Scope, functions: FunctionNode[], classes: Class[]): void {
  for (const node of [...functions, ...classes.filter((each) => closest(each, assignsStep))]) {
    if (!node.id && staysUnnamed(node)) scope.wrap(node, 'own', `${PROBES}.pass(`, ')')
  }
}

/** The assignment follows the operand at once. Elsewhere a class keeps the name that the user's code gives it. */
function assignsStep(node: Node): boolean {
  return /^(?:(?:Await|Yield)Expression|ThrowStatement)$/.test(node.type) || ('await' in node && node.await)
}

function staysUnnamed(node: Node): boolean {
  const parent = parentOf(node)!
  if (/^(?:Conditional|Logical|Sequence)Expression$/.test(parent.type)) {
    return contains(parent, isCall) || staysUnnamed(parent)
  }
  if ('callee' in parent) return parent.callee !== wrapped(node) && parent.arguments.at(-1) !== wrapped(node)
  if (parent.type === 'TemplateLiteral') return parent.expressions.at(-1) !== wrapped(node)
  return /^(?:(?:Array|Await|Yield)Expression|(?:Return|Throw)Statement)$/.test(parent.type)
}
