// Tells the runtime each time that an async function or a generator leaves the stack, and comes back.
import type { AwaitExpression, BlockStatement, Node, YieldExpression } from 'oxc-parser'
import { isLoop, withLabels } from '../../targets/ast.ts'
import type { Loop } from '../../targets/ast.ts'
import { block, unmapped } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, hole } from './code.ts'
import { subjectToken } from './subjects.ts'
import { NOTHING_PENDING, variable } from './variables.ts'

/** A compiler's own `await` leaves the stack like any other, so these go by the compiled code alone. */
export function editSuspensions(body: BodyEditor, returned: Node[]): void {
  for (const node of body.nodes) {
    if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') editSuspension(body, node)
    else if (node.type === 'BlockStatement') editDisposals(body, node)
    else if (isLoop(node) && awaitsBetweenTrips(node)) editAwaitingLoop(body, node)
  }
  // An async generator awaits what it returns.
  if (body.fn.async && body.fn.generator) {
    for (const value of returned) body.wrap(value, 'role', call(body.suspensions!, 'suspend', hole()))
  }
}

/** `await x` becomes `k.resume(await k.suspend(x, s = …), s = w)`, which adds no promise and no microtask. */
function editSuspension(body: BodyEditor, node: AwaitExpression | YieldExpression): void {
  const pending = body.pend(body.addSite(node, { kind: node.type === 'AwaitExpression' ? 'await' : 'yield' }))
  const hook = node.type === 'YieldExpression' && node.delegate ? 'delegate' : 'suspend'
  if (node.argument) body.wrap(node.argument, 'role', call(body.suspensions!, hook, hole(), pending))
  const operand = node.argument ? '' : ` ${call(body.suspensions!, hook, undefined, pending)}`
  body.wrap(node, 'own', call(body.suspensions!, 'resume', hole(), NOTHING_PENDING).replace(hole(), hole() + operand))
}

function isAwaitUsing(node: Node | null): boolean {
  return node?.type === 'VariableDeclaration' && node.kind === 'await using'
}

function awaitsBetweenTrips(loop: Loop): boolean {
  return loop.type === 'ForOfStatement'
    ? loop.await || isAwaitUsing(loop.left)
    : 'init' in loop && isAwaitUsing(loop.init)
}

/** The loop awaits around its trips and when it is left early, so the function is on the stack only inside the body. */
function editAwaitingLoop(body: BodyEditor, loop: Loop): void {
  const pending = body.pend(body.addSite(loop, { kind: 'await' }))
  const whole = withLabels(loop)
  if (loop.type === 'ForOfStatement' && loop.await)
    body.wrap(loop.right, 'role', subjectToken(body, loop.right, call(body.suspensions!, 'delegate', hole(), pending)))
  const endOfLoop = `;${NOTHING_PENDING}; } finally { ${call(body.suspensions!, 'wake')}; }`
  body.edits.wrap(whole, 'statement', ...block(whole, 'try {', endOfLoop))
  const startOfTrip = `${call(body.suspensions!, 'resume', undefined, NOTHING_PENDING)}; try {`
  const endOfTrip = `;${pending}; } finally { ${call(body.suspensions!, 'delegate')}; }`
  body.edits.wrap(loop.body, 'trip', ...block(loop.body, startOfTrip, endOfTrip))
}

/**
 * The awaits of `await using` have no place for a hook. But a block disposes of its resources in reverse, so two of ours
 * can stand around them. One between two of the user's could add a microtask.
 */
function editDisposals(body: BodyEditor, { body: statements }: BlockStatement): void {
  const declarations = statements.filter(isAwaitUsing)
  if (declarations.length === 0) return
  const using = (hook: 'waker' | 'suspender'): string =>
    unmapped(`;using ${variable(hook)} = ${call(body.suspensions!, hook)};`)
  const span = { start: declarations[0].start, end: declarations.at(-1)!.end }
  body.edits.wrap(span, 'statement', using('waker'), using('suspender'))
}
