// A subject is an expression that is iterated or destructured. The engine quotes it if that fails, so an edited one
// gets a token, which runtime/calls/messages.ts replaces with the original.
import type { Node } from 'oxc-parser'
import type { Value } from '../../protocol/hooks.ts'
import { TOKEN_VARIABLE } from '../../protocol/table.ts'
import { contains, isCall, isFunction, optionalLink, parentOf, receiverOf, unwrap, walk } from '../../targets/ast.ts'
import { isSubject, iterationOf } from '../locate/quoting.ts'
import type { BodyEditor } from './body-editor.ts'
import { assign, hole, member, sequence } from './code.ts'
import type { Code } from './code.ts'

export function token<Type>(site: number, value: Code<Type>): Code<Type> {
  return sequence([String(site)], value)
}

export function editSubject(body: BodyEditor, node: Node): void {
  if (!isSubject(node) || hasOwnHook(body, node)) return
  if (isQuotedFromStart(body, node)) {
    const text = body.module.quote(isCall(node) ? receiverOf(node)! : node)
    const site = body.addSite(node, { kind: 'subject', text, ending: isCall(node) ? undefined : ' is not iterable' })
    body.variables.set(TOKEN_VARIABLE + site, member(body.probes, 'pass'))
    body.wrap(node, 'role', `${TOKEN_VARIABLE}${site}(${hole()})`)
  } else if (isQuotedWithEdits(body, node)) {
    body.wrap(node, 'role', subjectToken(body, node, body.pass(hole())))
  }
}

/** `(7, v = subject)`. */
export function subjectToken(body: BodyEditor, subject: Node, value: Code<Value | undefined>): Code<unknown> {
  const iteration = iterationOf(subject)
  const mayBeCall = iteration === 'async' && isCall(unwrap(subject)) ? ' is not a function or its return value' : ''
  const text = body.module.quote(subject, false, iteration) + mayBeCall
  return token(body.addSite(subject, { kind: 'subject', text }), assign(body.variable<unknown>('v'), value))
}

/** Whether an edit that carries no token of its own would show where the engine quotes an expression. */
export function showsEdits(body: BodyEditor, expression: Node): boolean {
  let shows = false
  walk(expression, (part) => {
    const lacksToken = !isCall(part) || optionalLink(part) !== undefined
    shows ||= body.counted.has(part) || (body.siteOf.has(part) && lacksToken)
    // The engine quotes no part of these.
    return !shows && !isFunction(part) && part.type !== 'ConditionalExpression'
  })
  return shows
}

function hasOwnHook(body: BodyEditor, node: Node): boolean {
  const iteration = iterationOf(node)
  if (iteration !== 'argument')
    return body.suspensions !== undefined && (iteration === 'async' || iteration === 'delegated')
  const call = node.parent!.parent!
  return body.siteOf.has(call) && 'arguments' in call && call.arguments.at(-1) === node.parent
}

/**
 * The engine quotes the `…` of `const [a] = …` only if its position is where it starts, as that of `f()` or `await x`
 * is, and that of `(0, module.f)()` is not. So such a subject's token is the name of a function around it.
 */
function isQuotedFromStart(body: BodyEditor, node: Node): boolean {
  if (parentOf(node)?.type !== 'VariableDeclarator' || !iterationOf(node) || !body.siteOf.has(node)) return false
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') return true
  if (!('callee' in node) || node.callee.type !== 'Identifier') return false
  return node.type === 'NewExpression' || !(optionalLink(node) || body.module.isImport(node.callee.name, node))
}

function isQuotedWithEdits(body: BodyEditor, expression: Node): boolean {
  const node = unwrap(expression)
  if (body.counted.has(node)) return true
  if (isCall(node) || node.type === 'ArrayExpression') return false
  // Of an optional chain that is iterated, the engine quotes only a call.
  if (node.type === 'ChainExpression' && iterationOf(node)) return contains(node, (part) => body.siteOf.has(part))
  if (node.type === 'MemberExpression' && !node.computed) return isQuotedWithEdits(body, node.object)
  return showsEdits(body, node)
}
