// A header has no variables of its own, so its site holds the callee and the receiver. With `h` for the site:
//
//   greet(a)      →  h.done(h.hold(void 0, greet)(m.pass(a, h.go())))
//   user.greet(a) →  h.done(m.call(h.hold(t = user, t.greet), h.held(t = void 0), m.pass(a, h.go())))
//
// `t` belongs to the module. No code of the user's runs between a write to it and the read, so all headers can share it.
import type { Callee, HeaderSiteHooks, Receiver } from '../../protocol/hooks.ts'
import { calleeOf, unwrap } from '../../targets/ast.ts'
import type { Call } from '../../targets/ast.ts'
import { anchor } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { addCallSite, anchored, callThroughHook, operandsOf, positionOf, replaceOpening } from './call-parts.ts'
import { aroundHoles, call, code, hole, member } from './code.ts'
import type { Code } from './code.ts'
import { HEADER_RECEIVER, lifetimeOf } from './variables.ts'

export function editHeaderCall(body: BodyEditor, node: Call): void {
  const { probes, placed } = body
  const own = member(probes, `h${addCallSite(body, node)}`)
  const site: Code<HeaderSiteHooks> = placed.lead ? call(own, 'within', lifetimeOf(placed.lead)) : own
  const at = positionOf(body, node)
  const last = operandsOf(node).at(-1)
  const go = call(site, 'go')
  const orGo = <Type>(value: Code<Type>): Code<Type> => (last ? value : body.pass(value, go))

  body.wrap(node, 'own', call(site, 'done', hole()))
  if (last?.type === 'SpreadElement') body.wrap(last.argument, 'role', call(probes, 'spread', hole(), go))
  else if (last) body.wrap(last, 'role', body.pass(hole(), go))

  const callee = calleeOf(node)
  const method = unwrap(callee)
  if (node.type === 'CallExpression' && method.type === 'MemberExpression') {
    // The receiver and the rest of the callee are two holes of one call.
    const rest = code<Callee>(HEADER_RECEIVER + hole())
    const [before, ...others] = aroundHoles(call(site, 'hold', body.keep(HEADER_RECEIVER, method.object), rest))
    body.wrap(method.object, 'role', before + hole() + others[0])
    body.edits.wrap(method, 'count', '', others[1])
    const receiver: Code<Receiver> = call(site, 'held', code(`${HEADER_RECEIVER} = void 0`))
    callThroughHook(body, node, callee, anchored(probes, at), hole(), orGo(receiver))
  } else {
    body.wrap(callee, 'role', `(${orGo(call(site, 'hold', undefined, hole()))})`)
    if (node.type === 'CallExpression') replaceOpening(body, node, `${anchor(at)}(`)
  }
}
