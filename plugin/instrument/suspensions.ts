import type { AwaitExpression, ForOfStatement, Node, YieldExpression } from 'oxc-parser'
import { block } from './anchors.ts'
import { probe } from './scope.ts'
import type { Scope } from './scope.ts'
import { openToken } from './subjects.ts'

/** `await x` becomes `c.resume(await c.suspend(x))`, which adds no promise and no microtask. */
export function editSuspension(scope: Scope, node: AwaitExpression | YieldExpression): void {
  const { frame } = scope
  const site = probe(
    'site',
    scope.addSite(node, { kind: node.type === 'AwaitExpression' ? 'await' : 'yield', at: node.start }),
  )
  const hook = `${frame}.${node.type === 'YieldExpression' && node.delegate ? 'delegate' : 'suspend'}(`
  if (node.argument) scope.wrap(node.argument, 'role', hook, `, ${site})`)
  scope.wrap(node, 'own', `${frame}.resume(`, node.argument ? ')' : ` ${hook}void 0, ${site}))`)
}

/** The loop awaits before each trip and when it is left early, so the frame is on the stack only inside the body. */
export function editForAwait(scope: Scope, loop: ForOfStatement): void {
  const { frame, edits } = scope
  const site = probe('site', scope.addSite(loop, { kind: 'await', at: loop.start }))
  const whole = withLabels(loop)
  scope.wrap(loop.right, 'role', `${openToken(scope, loop.right)}${frame}.delegate(`, `, ${site}))`)
  edits.wrap(whole, 'statement', ...block(whole, 'try {', `;${frame}.after(); } finally { ${frame}.wake(); }`))
  const endOfTrip = `;${frame}.at(0, ${site}); } finally { ${frame}.delegate(); }`
  edits.wrap(loop.body, 'trip', ...block(loop.body, `${frame}.resume(); try {`, endOfTrip))
}

/** An async generator awaits what it returns. */
export function editAwaitedReturn(scope: Scope, value: Node): void {
  scope.wrap(value, 'role', `${scope.frame}.suspend((`, '))')
}

export function withLabels(statement: Node): Node {
  return statement.parent?.type === 'LabeledStatement' ? withLabels(statement.parent) : statement
}
