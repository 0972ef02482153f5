// A call is rewritten so that its callee is read once, as before, and yet is known to the recorder:
//
//   greet(a, b)      →  (7, m).after((7, f = greet)(a, m.pass(b, s = m.s7.before(w, f))), s = w)
//   user.greet(a, b) →  (7, m).after((7, m).call(f = (t = user).greet, t, a, m.pass(b, s = m.s7.before(w, f, t))), s = w)
//
// `m`, `s` and `w` are the probes, the step and the watcher of probes.ts.
// The `(7, …)` has no effect. It is the token by which runtime/messages.ts restores the engine's error messages.
import type { Argument, CallExpression, MemberExpression, Node } from 'oxc-parser'
import { closest, isClass, isFunction, parentOf, receiverOf, unwrap } from '../targets/ast.ts'
import type { Span } from '../targets/ast.ts'
import { scopeOf } from '../targets/bindings.ts'
import { isCompiled } from '../targets/source-file.ts'
import { among, anchor } from './anchors.ts'
import { calleeOf, isCall, iterationOf, nextToken, optionalLink } from './call-shapes.ts'
import type { Call, Iteration } from './call-shapes.ts'
import { probe, PROBES, STEP, STEP_DONE, WATCHER } from './probes.ts'
import type { Scope } from './scope.ts'
import { openToken } from './subjects.ts'

interface Rewrite {
  call: Call
  site: number
  /** Where the engine places the call in a stack trace. */
  at: number
  fn: string
  receiver: string | undefined
}

/** Where a result is iterated, the engine has one message for a failed call and a failed iteration. */
const ENDINGS: Partial<Record<Iteration, string>> = {
  plain: ' is not a function or its return value is not iterable',
  async: '(...) is not a function or its return value is not async iterable',
}

const KEYWORD =
  /^(?:break|case|catch|continue|default|delete|do|else|export|extends|finally|for|if|import|in|new|return|switch|throw|try|while|with)$/

export class CallEditor {
  readonly #scope: Scope
  /** Each `?.` under a rewritten call, and where what it may skip ends. */
  readonly #links = new Map<Node, number>()

  constructor(scope: Scope) {
    this.#scope = scope
  }

  edit(call: Call): void {
    const scope = this.#scope
    const written = calleeOf(call)
    const callee = unwrap(written)
    const at = this.#positionOf(call)
    const iteration = iterationOf(call)
    const text = scope.module.quote(written, call.type !== 'NewExpression', iteration)
    const ending = iteration && ENDINGS[iteration]
    const site = scope.addSite(call, { kind: 'call', at, text, ending, ...(iteration && { iterated: true }) })
    if (callee.type === 'Super') return this.#editSuper(call as CallExpression, site)

    const depth = nestingOf(call)
    const isMethod = callee.type === 'MemberExpression' && call.type !== 'NewExpression'
    const receiver = isMethod ? this.#keepReceiver(callee, depth) : undefined
    const rewrite = { call, site, at, fn: scope.variable(`f${depth}`), receiver }
    const span = this.#spanWithinChain(call)
    scope.wrap(span, 'own', `(${site}, ${PROBES}).after(`, `${this.#done})`)
    if (call.type === 'CallExpression' && call.optional) this.#editOptionalCall(rewrite, call)
    else this.#editCallee(rewrite, call.type === 'NewExpression' ? written : { start: span.start, end: written.end })
    this.#hookLastOperand(rewrite)
  }

  /** `a?.b(c)` becomes `m.when(t = a)?.(…t.b(c)…)`. Call it after all calls are edited. */
  liftOptionalLinks(): void {
    const scope = this.#scope
    for (const [link, end] of this.#links) {
      scope.specialHooks.add('when')
      const base = receiverOf(link)!
      const start = this.#linkPosition(link)
      scope.edits.wrap({ start, end }, 'role', '?.(', ')')
      if (link.type !== 'MemberExpression') continue
      const receiver = scope.variable(`t${nestingOf(link)}`)
      const [prefix, suffix] = scope.assignment(receiver, base)
      scope.wrap(base, 'role', `${PROBES}.when(${prefix}`, `${suffix})`)
      scope.edits.replace({ start, end: start + 2 }, link.computed ? receiver : `${receiver}.`)
    }
  }

  #keepReceiver(member: MemberExpression, depth: number): string {
    if (member.object.type === 'Super') return 'this'
    const receiver = this.#scope.variable(`t${depth}`)
    // Where the member itself is optional, lifting its link fills the variable.
    if (member.optional) return receiver
    const [prefix, suffix] = this.#scope.assignment(receiver, member.object)
    this.#scope.wrap(this.#spanWithinChain(member.object), 'role', `(${prefix}`, `${suffix})`)
    return receiver
  }

  #editCallee({ call, site, at, fn, receiver }: Rewrite, callee: Span): void {
    const scope = this.#scope
    const [prefix, suffix] = scope.assignment(fn, calleeOf(call))
    const hook =
      operandsOf(call).length === 0 ? [`${PROBES}.pass(`, `, ${this.#before(site, fn, receiver)})`] : ['', '']
    if (receiver === undefined) {
      // A compiler gives the opening parenthesis no mapping, so the one before it must lead to the same place.
      scope.wrap(callee, 'role', `(${site}, ${hook[0]}${prefix}`, `${anchor(at)}${suffix}${hook[1]})`)
      if (call.type === 'CallExpression') this.#replaceOpening(call, `${anchor(at)}(`)
      return
    }
    scope.specialHooks.add('call')
    const invoke = `(${site}, ${PROBES}).${anchor(at)}call`
    const self = `, ${hook[0]}${receiver}${hook[1]}`
    if (call.type === 'TaggedTemplateExpression') {
      scope.wrap(
        callee,
        'role',
        `(${site}, ${scope.variable('tag')} = ${invoke}.bind(0, ${prefix}`,
        `${suffix}${self}))`,
      )
    } else {
      scope.wrap(callee, 'role', `${invoke}(${prefix}`, suffix)
      this.#replaceOpening(call as CallExpression, self + (hook[0] ? '' : ', '))
    }
  }

  /** `a.b?.(c)` becomes `m.when(f = (t = a).b)?.(m.call(f, t, c))`. */
  #editOptionalCall({ site, at, fn, receiver }: Rewrite, call: CallExpression): void {
    const scope = this.#scope
    const [prefix, suffix] = scope.assignment(fn, call.callee)
    scope.specialHooks.add('call')
    scope.wrap(call.callee, 'role', `${PROBES}.when(${prefix}`, `${suffix})`)
    if (receiver !== undefined) this.#spanWithinChain(call.callee)
    const self = receiver ?? 'void 0'
    const rest =
      call.arguments.length > 0 ? `${self}, ` : `${PROBES}.pass(${self}, ${this.#before(site, fn, receiver)})`
    this.#replaceOpening(call, `(${site}, ${PROBES}).${anchor(at)}call(${fn}, ${rest}`)
  }

  #editSuper(call: CallExpression, site: number): void {
    const { edits } = this.#scope
    const owner = closest(call, isClass)
    const name = owner && isClass(owner) ? (owner.id?.name ?? '') : ''
    const parent = `${PROBES}.parentOf(${scopeOf(name, call) === owner ? name : ''})`
    const before = call.arguments.length === 0 ? this.#before(site, parent, undefined) : ''
    this.#hookLastOperand({ call, site, at: call.start, fn: parent, receiver: undefined })
    // Compilers look for a statement that is just `super(…)`, to put the class's fields after it.
    const statement = parentOf(call)
    if (statement?.type === 'ExpressionStatement') {
      edits.wrap(
        statement,
        'statement',
        ...among(statement, before && `${before};`, `;${PROBES}.after(0${this.#done});`),
      )
    } else this.#scope.wrap(call, 'own', `${PROBES}.after((${before && `${before}, `}`, `)${this.#done})`)
  }

  #hookLastOperand({ call, site, fn, receiver }: Rewrite): void {
    const last = operandsOf(call).at(-1)
    if (!last) return
    const suffix = `), ${this.#before(site, fn, receiver)})`
    if (last.type !== 'SpreadElement') return this.#scope.wrap(last, 'role', `${PROBES}.pass((`, suffix)
    this.#scope.wrap(last.argument, 'role', `${openToken(this.#scope, last.argument)}${PROBES}.spread((`, `${suffix})`)
  }

  /** A bystander counts nothing. It only marks its calls. */
  #before(site: number, fn: string, receiver: string | undefined): string {
    const hook = this.#scope.owner === undefined ? 'mark(' : `before(${WATCHER}, `
    return `${STEP} = ${probe('site', site)}.${hook}${fn}${receiver === undefined ? '' : `, ${receiver}`})`
  }

  /** The last argument of `after`. */
  get #done(): string {
    return this.#scope.owner === undefined ? '' : `, ${STEP_DONE}`
  }

  /** Replaces all from the callee to the opening parenthesis: any `?.` and type arguments too. */
  #replaceOpening(call: CallExpression, text: string): void {
    const start = nextToken(this.#scope.module.source, call.callee.end)
    this.#scope.edits.replace({ start, end: this.#openingOf(call) + 1 }, text)
  }

  #openingOf(call: CallExpression): number {
    const { source } = this.#scope.module
    const afterCallee = nextToken(source, call.callee.end) + (call.optional ? 2 : 0)
    return nextToken(source, call.typeArguments?.end ?? afterCallee)
  }

  #positionOf(call: Call): number {
    if (call.type === 'NewExpression') return call.start
    if (call.type === 'TaggedTemplateExpression') return call.quasi.start
    const compiled = isCompiled(this.#scope.module.source)
    const callee = compiled ? unwrap(call.callee) : call.callee
    const name = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee
    if (name.type === 'Super') return name.start
    // The engine points at the parenthesis unless a plain name stands right before it. No compiler maps that one.
    if (compiled) return name.type.endsWith('Identifier') ? name.start : callee.end
    return name.type === 'Identifier' && !KEYWORD.test(name.name) && !call.optional ? name.start : this.#openingOf(call)
  }

  /** A node's span from the last `?.` under it, which is then lifted so that it also skips our text. */
  #spanWithinChain(node: Node): Span {
    const link = optionalLink(node)
    if (!link) return node
    this.#links.set(link, Math.max(node.end, this.#links.get(link) ?? 0))
    return { start: this.#linkPosition(link), end: node.end }
  }

  #linkPosition(link: Node): number {
    return nextToken(this.#scope.module.source, receiverOf(link)!.end)
  }
}

function operandsOf(call: Call): Argument[] {
  return call.type === 'TaggedTemplateExpression' ? call.quasi.expressions : call.arguments
}

/** How many calls have their callee and receiver in variables while this node is evaluated. */
function nestingOf(node: Node): number {
  let depth = 0
  for (let child = node, parent = node.parent; parent && !isFunction(parent); child = parent, parent = parent.parent) {
    if ((isCall(parent) || parent.type === 'MemberExpression') && receiverOf(parent) !== child) depth++
  }
  return depth
}
