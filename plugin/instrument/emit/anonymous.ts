import type { Node } from 'oxc-parser'
import { closest, contains, isCall, isClass, isFunction, parentOf, wrapped } from '../../targets/ast.ts'
import type { BodyEditor } from './body-editor.ts'
import { hole } from './code.ts'

/**
 * For stack traces, V8 names a function after the next assignment that it parses, which could be one of ours, unless
 * a call ends first. So a function that nothing names or takes at once goes through a call.
 */
export function keepAnonymous(body: BodyEditor): void {
  for (const node of body.nodes) {
    const mayBeNamed = isFunction(node) || (isClass(node) && closest(node, assignsPending) !== undefined)
    if (mayBeNamed && !node.id && staysUnnamed(node)) body.wrap(node, 'own', body.pass(hole()))
  }
}

/** The assignment follows the operand at once. Elsewhere a class keeps the name that the user's code gives it. */
function assignsPending(node: Node): boolean {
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
