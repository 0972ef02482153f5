// A call is rewritten so that its callee is read once, as before, and yet is known to the runtime:
//
//   greet(a)      →  (v = (7, f = greet)((v = a, s = m.s7.before(w, f), v)), m.after(v, s = w))
//   user.greet(a) →  (v = (7, m).call(f = (t = user).greet, t, (v = a, s = m.s7.before(w, f, t), v)), m.after(v, s = w))
//
// `m`, `s` and `w` are the probes, what is pending and the stopwatch of variables.ts.
// The `(7, …)` has no effect. It is the token by which runtime/calls/messages.ts restores the engine's error messages.
import type { CallExpression, MemberExpression, Node } from 'oxc-parser'
import type { Callee, ConnectionHandle, Receiver, StopwatchHooks, Value } from '../../protocol/hooks.ts'
import { calleeOf, closest, isCall, isClass, isFunction, optionalLink, receiverOf, unwrap } from '../../targets/ast.ts'
import type { Call, Span } from '../../targets/ast.ts'
import { scopeOf } from '../../targets/bindings.ts'
import { isSubject } from '../locate/quoting.ts'
import { anchor } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import {
  addCallSite,
  anchored,
  callThroughHook,
  operandsOf,
  positionOf,
  replaceOpening,
  upToArguments,
} from './call-parts.ts'
import { assign, call, code, hole, member, sequence } from './code.ts'
import type { Code } from './code.ts'
import { subjectToken, token } from './subjects.ts'
import { lifetimeOf, NOTHING_PENDING, PENDING, PROBES, STOPWATCH } from './variables.ts'

interface Rewrite {
  node: Call
  site: number
  /** Where the engine places the call in a stack trace. */
  at: number
  fn: Code<Callee>
  receiver: Code<Receiver> | undefined
}

/** Edits the calls in a function's body. */
export class CallEditor {
  readonly #body: BodyEditor
  /** Each `?.` under a rewritten call, and where what it may skip ends. */
  readonly #links = new Map<Node, number>()

  constructor(body: BodyEditor) {
    this.#body = body
  }

  edit(node: Call): void {
    const body = this.#body
    const written = calleeOf(node)
    const callee = unwrap(written)
    const site = addCallSite(body, node)
    const at = positionOf(body, node)
    if (callee.type === 'Super') return this.#editSuper(node, site)

    const depth = nestingOf(node)
    const isMethod = callee.type === 'MemberExpression' && node.type !== 'NewExpression'
    const receiver = isMethod ? this.#keepReceiver(callee, depth) : undefined
    const rewrite = { node, site, at, fn: body.variable<Callee>(`f${depth}`), receiver }
    const span = this.#spanWithinChain(node)
    body.wrap(span, 'own', this.#after(node, site))
    if (node.type === 'CallExpression' && node.optional) this.#editOptionalCall(rewrite, node)
    else this.#editCallee(rewrite, node.type === 'NewExpression' ? written : { start: span.start, end: written.end })
    this.#hookLastOperand(rewrite)
  }

  /** `a?.b(c)` becomes `m.when(t = a)?.(…t.b(c)…)`. Call it after all calls are edited. */
  liftOptionalLinks(): void {
    const body = this.#body
    for (const [link, end] of this.#links) {
      const base = receiverOf(link)!
      const start = this.#linkPosition(link)
      body.edits.wrap({ start, end }, 'role', '?.(', ')')
      if (link.type !== 'MemberExpression') continue
      const receiver = body.variable<Receiver>(`t${nestingOf(link)}`)
      body.wrap(base, 'role', call(PROBES, 'when', body.keep(receiver, base)))
      body.edits.replace({ start, end: start + 2 }, link.computed ? receiver : `${receiver}.`)
    }
  }

  #keepReceiver(method: MemberExpression, depth: number): Code<Receiver> {
    const body = this.#body
    if (method.object.type === 'Super') return code('this')
    const receiver = body.variable<Receiver>(`t${depth}`)
    // Where the member itself is optional, lifting its link fills the variable.
    if (!method.optional)
      body.wrap(this.#spanWithinChain(method.object), 'role', `(${body.keep(receiver, method.object)})`)
    return receiver
  }

  #editCallee(rewrite: Rewrite, callee: Span): void {
    const body = this.#body
    const { node, site, at, fn, receiver } = rewrite
    const kept = body.keep(fn, calleeOf(node))
    if (receiver === undefined) {
      // The engine points at the opening parenthesis, or for a template at the one before it.
      const value = code<Callee>(kept.replace(hole(), hole() + anchor(at)))
      body.wrap(callee, 'role', token(site, this.#last(rewrite, value)))
      if (node.type === 'CallExpression') replaceOpening(body, node, `${anchor(at)}(`)
      return
    }
    const self = this.#last(rewrite, receiver)
    const probes = anchored(token(site, PROBES), at)
    if (node.type === 'CallExpression') return callThroughHook(body, node, callee, probes, kept, self)
    const tag = assign(body.variable('tag'), code(`${member(probes, 'call')}.bind(0, ${kept}, ${self})`))
    body.wrap(callee, 'role', token(site, tag))
  }

  /** `a.b?.(c)` becomes `m.when(f = (t = a).b)?.(m.call(f, t, c))`. */
  #editOptionalCall(rewrite: Rewrite, node: CallExpression): void {
    const body = this.#body
    const { site, at, fn, receiver } = rewrite
    body.wrap(node.callee, 'role', call(PROBES, 'when', body.keep(fn, node.callee)))
    if (receiver !== undefined) this.#spanWithinChain(node.callee)
    const self = this.#last(rewrite, receiver ?? code<Receiver>('void 0'))
    replaceOpening(body, node, upToArguments(node, anchored(token(site, PROBES), at), fn, self))
  }

  #editSuper(node: Call, site: number): void {
    const owner = closest(node, isClass)
    const name = owner && isClass(owner) ? (owner.id?.name ?? '') : ''
    const fn = call(PROBES, 'parentOf', scopeOf(name, node) === owner ? code<Value>(name) : undefined)
    const rewrite = { node, site, at: node.start, fn, receiver: undefined }
    this.#hookLastOperand(rewrite)
    const called = operandsOf(node).length === 0 ? sequence([this.#before(rewrite)], hole()) : hole()
    this.#body.wrap(node, 'own', this.#after(node, site, called))
  }

  /** Without operands, the last of the callee and the receiver takes the hook. */
  #last<Type>(rewrite: Rewrite, value: Code<Type>): Code<Type> {
    return operandsOf(rewrite.node).length === 0 ? this.#body.pass(value, this.#before(rewrite)) : value
  }

  #hookLastOperand(rewrite: Rewrite): void {
    const body = this.#body
    const last = operandsOf(rewrite.node).at(-1)
    const before = this.#before(rewrite)
    if (last?.type === 'SpreadElement')
      body.wrap(last.argument, 'role', subjectToken(body, last.argument, call(PROBES, 'spread', hole(), before)))
    else if (last) body.wrap(last, 'role', body.thenDo(last, before))
  }

  #before({ node, site: index, fn, receiver }: Rewrite): Code<ConnectionHandle> {
    const body = this.#body
    const { lead, calls } = body.placed
    const site = lead ? call(body.site(index), 'within', lifetimeOf(lead)) : body.site(index)
    const hook = calls.get(node)?.owner
      ? call(site, 'before', body.keepsState ? STOPWATCH : undefined, fn, receiver)
      : call(site, 'mark', fn, receiver)
    return code(assign(PENDING, hook))
  }

  #after(node: Call, site: number, called = hole()): Code<Value> {
    const body = this.#body
    const done = body.keepsState ? code<StopwatchHooks>(NOTHING_PENDING) : undefined
    // The engine places a read from a call's result at the dot, and one from anything else at the name.
    const isReadFrom = node.parent?.type === 'MemberExpression' && node.parent.object === node
    if (mayBeQuoted(node) || !body.mayHold(node) || (done && isReadFrom))
      return call(token(site, PROBES), 'after', called, done)
    if (!done) return called
    const result = body.variable<Value>('v')
    return sequence([assign(result, called)], call(PROBES, 'after', result, done))
  }

  /** A node's span from the last `?.` under it, which is then lifted so that it also skips our text. */
  #spanWithinChain(node: Node): Span {
    const link = optionalLink(node)
    if (!link) return node
    this.#links.set(link, Math.max(node.end, this.#links.get(link) ?? 0))
    return { start: this.#linkPosition(link), end: node.end }
  }

  #linkPosition(link: Node): number {
    return this.#body.nextToken(receiverOf(link)!.end)
  }
}

/** Whether an error about something around a call could quote it. */
function mayBeQuoted(node: Node): boolean {
  const { parent } = node
  if (isSubject(node) || (parent && isCall(parent) && calleeOf(parent) === node)) return true
  return parent != null && !isFunction(parent) && !parent.type.endsWith('Statement') && mayBeQuoted(parent)
}

/** How many calls have their callee and receiver in variables while this node is evaluated. */
function nestingOf(node: Node): number {
  let depth = 0
  for (let child = node, parent = node.parent; parent && !isFunction(parent); child = parent, parent = parent.parent) {
    if ((isCall(parent) || parent.type === 'MemberExpression') && receiverOf(parent) !== child) depth++
  }
  return depth
}
