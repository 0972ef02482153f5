// A header is the default of a parameter or the value of a class's field: code that runs outside any function's body,
// where we can have neither a variable nor a `catch`.
import type { Node } from 'oxc-parser'
import { calleeOf, isCall, isField, isFunction, optionalLink, unwrap } from '../../targets/ast.ts'
import type { Call, FunctionNode } from '../../targets/ast.ts'
import { isSubject, patternFor } from './quoting.ts'

export type Root = { header: Node } | { fn: FunctionNode }

/** The header or the function's body in which a node runs. There is none for a place that we leave alone. */
export function rootOf(node: Node): Root | undefined {
  let header: Node | undefined
  for (let inner = node, outer = node.parent; outer; inner = outer, outer = outer.parent) {
    if (outer.type === 'StaticBlock') return undefined
    if (isFunction(outer) && outer.body === inner) return { fn: outer }
    if (outer.type === 'AssignmentPattern' && outer.right === inner) header = inner
    const isFieldValue = isField(outer) && outer.value === inner
    if (isFieldValue) header = inner
    if (isFieldValue || isFunction(outer)) return header && !mayBeQuoted(node, header) ? { header } : undefined
  }
  return undefined
}

/** A call that the engine knows by its shape, or whose receiver is out of our reach. */
export function mustStayAsWritten(call: Call, isInHeader = 'header' in (rootOf(call) ?? {})): boolean {
  const callee = unwrap(calleeOf(call))
  if ((callee.type === 'Identifier' && callee.name === 'eval') || callee.type === 'ChainExpression') return true
  // To edit this call, the `?.` before it would have to be edited too.
  const link = optionalLink(callee)
  if (link && isCall(link) && mustStayAsWritten(link, isInHeader)) return true
  const usesSuper = callee.type === 'Super' || (callee.type === 'MemberExpression' && callee.object.type === 'Super')
  return isInHeader && (usesSuper || call.type === 'TaggedTemplateExpression' || optionalLink(call) !== undefined)
}

/** Without a `catch`, nothing could take our text out of the message again. */
function mayBeQuoted(node: Node, header: Node): boolean {
  for (let inner = node; ; inner = inner.parent!) {
    const { parent } = inner
    if (isSubject(inner) && !cannotFailQuoted(inner)) return true
    if (inner === header) return false
    if (parent && isCall(parent) && calleeOf(parent) === inner && mustStayAsWritten(parent, true)) return true
  }
}

/** A literal always fits its pattern, and the engine does not quote the default of a whole parameter that is an object. */
function cannotFailQuoted(subject: Node): boolean {
  const isObjectPattern = patternFor(subject)?.type === 'ObjectPattern'
  const isOfParameter = subject.parent?.parent != null && isFunction(subject.parent.parent)
  return (
    subject.type === 'ArrayExpression' || (isObjectPattern && (subject.type === 'ObjectExpression' || isOfParameter))
  )
}
