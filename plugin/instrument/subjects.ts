// A subject is an expression that is iterated or destructured. The engine quotes it if that fails, so an edited one
// gets a token, which runtime/messages.ts replaces with the original.
import type { Node } from 'oxc-parser'
import { contains, parentOf, receiverOf, unwrap, wrapped } from '../targets/ast.ts'
import { isCompiled } from '../targets/source-file.ts'
import { isCall, iterationOf, optionalLink, patternFor } from './call-shapes.ts'
import { PROBES } from './probes.ts'
import type { Scope } from './scope.ts'

/** Edits to these would show in an error message, and carry no token of their own. */
const UNTOKENED = /^(?:Logical|Await|Yield)Expression$/

export function editSubject(scope: Scope, node: Node): void {
  if (node !== wrapped(node) || !(iterationOf(node) || patternFor(node)) || hasOwnHook(scope, node)) return
  if (isQuotedFromStart(scope, node)) {
    const text = scope.module.quote(isCall(node) ? receiverOf(node)! : node)
    const site = scope.addSite(node, {
      kind: 'subject',
      at: node.start,
      text,
      ending: isCall(node) ? undefined : ' is not iterable',
    })
    scope.wrap(node, 'role', `${scope.variable(`q${site}`, `${PROBES}.pass`)}(`, ')')
  } else if (isQuotedWithEdits(node)) {
    scope.wrap(node, 'role', `${openToken(scope, node)}${PROBES}.pass(`, '))')
  }
}

/** The start of `(7, v = subject)`. */
export function openToken(scope: Scope, subject: Node): string {
  const iteration = iterationOf(subject)
  const mayBeCall = iteration === 'async' && isCall(unwrap(subject)) ? ' is not a function or its return value' : ''
  const text = scope.module.quote(subject, false, iteration) + mayBeCall
  return `(${scope.addSite(subject, { kind: 'subject', at: subject.start, text })}, ${scope.variable('v')} = `
}

function hasOwnHook(scope: Scope, node: Node): boolean {
  const iteration = iterationOf(node)
  if (iteration !== 'argument') return iteration === 'async' || iteration === 'delegated'
  const call = node.parent!.parent!
  return scope.siteOf.has(call) && 'arguments' in call && call.arguments.at(-1) === node.parent
}

/**
 * The engine quotes the `…` of `const [a] = …` only if its position is where it starts, as that of `f()` or `await x`
 * is, and that of `(0, module.f)()` is not. So such a subject's token is the name of a function around it.
 */
function isQuotedFromStart(scope: Scope, node: Node): boolean {
  if (parentOf(node)?.type !== 'VariableDeclarator' || !iterationOf(node)) return false
  const inner = isCompiled(scope.module.source) ? unwrap(node) : node
  if (inner.type === 'AwaitExpression' || inner.type === 'YieldExpression') return true
  if (!('callee' in node) || node.callee.type !== 'Identifier' || !scope.siteOf.has(node)) return false
  return node.type === 'NewExpression' || !(optionalLink(node) || scope.module.isImport(node.callee.name, node))
}

function isQuotedWithEdits(expression: Node): boolean {
  const node = unwrap(expression)
  if (isCall(node)) return false
  if (node.type === 'MemberExpression' && !node.computed) return isQuotedWithEdits(receiverOf(node)!)
  const isEdited = (part: Node): boolean =>
    UNTOKENED.test(part.type) || (isCall(part) && optionalLink(part) !== undefined)
  return node.type !== 'ArrayExpression' && contains(node, isEdited)
}
