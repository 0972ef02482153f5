import type { Node } from 'oxc-parser'
import { contains, receiverOf, unwrap, wrapped } from '../targets/ast.ts'
import { isCall, isIterated, patternFor } from './call-shapes.ts'
import type { Scope } from './scope.ts'

/** Edits to these would show in an error message, and carry no token of their own. */
const UNTOKENED = /^(?:Logical|Await|Yield|Chain)Expression$/

/** Puts a token on an edited expression that is iterated or destructured, since the engine quotes it if that fails. */
export function editSubject(scope: Scope, node: Node): void {
  if (node !== wrapped(node) || !(isIterated(node) || patternFor(node))) return
  const parent = node.parent!
  const hasOwnHook =
    parent.type === 'YieldExpression' ||
    (parent.type === 'SpreadElement' &&
      isCall(parent.parent!) &&
      scope.siteOf.has(parent.parent!) &&
      parent === lastArgument(parent.parent!))
  if (hasOwnHook || !isQuotedWithEdits(node)) return
  const site = scope.addSite(node, { kind: 'subject', at: node.start, text: scope.module.quote(node, false) })
  const [prefix, suffix] = scope.assignment(scope.variable('v'), node)
  scope.wrap(node, 'role', `(${site}, ${prefix}`, `${suffix})`)
}

function lastArgument(call: Node): Node | undefined {
  return 'arguments' in call ? call.arguments.at(-1) : undefined
}

function isQuotedWithEdits(expression: Node): boolean {
  const node = unwrap(expression)
  if (isCall(node)) return false
  if (node.type === 'MemberExpression' && !node.computed) return isQuotedWithEdits(receiverOf(node)!)
  return node.type !== 'ArrayExpression' && contains(node, ({ type }) => UNTOKENED.test(type))
}
