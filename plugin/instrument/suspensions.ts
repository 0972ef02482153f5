import type { AwaitExpression, ForOfStatement, Node, YieldExpression } from 'oxc-parser'
import { block } from './anchors.ts'
import { RESUMABLE, STEP_DONE, stepTo } from './probes.ts'
import type { Scope } from './scope.ts'
import { openToken } from './subjects.ts'

/** `await x` becomes `k.resume(await k.suspend(x, s = …), s = w)`, which adds no promise and no microtask. */
export function editSuspension(scope: Scope, node: AwaitExpression | YieldExpression): void {
  const step = stepTo(
    scope.addSite(node, { kind: node.type === 'AwaitExpression' ? 'await' : 'yield', at: node.start }),
  )
  const hook = `${RESUMABLE}.${node.type === 'YieldExpression' && node.delegate ? 'delegate' : 'suspend'}(`
  if (node.argument) scope.wrap(node.argument, 'role', hook, `, ${step})`)
  scope.wrap(node, 'own', `${RESUMABLE}.resume(`, `${node.argument ? '' : ` ${hook}void 0, ${step})`}, ${STEP_DONE})`)
}

/** The loop awaits before each trip and when it is left early, so the function is on the stack only inside the body. */
export function editForAwait(scope: Scope, loop: ForOfStatement): void {
  const { edits } = scope
  const step = stepTo(scope.addSite(loop, { kind: 'await', at: loop.start }))
  const whole = withLabels(loop)
  scope.wrap(loop.right, 'role', `${openToken(scope, loop.right)}${RESUMABLE}.delegate(`, `, ${step}))`)
  edits.wrap(whole, 'statement', ...block(whole, 'try {', `;${STEP_DONE}; } finally { ${RESUMABLE}.wake(); }`))
  const endOfTrip = `;${step}; } finally { ${RESUMABLE}.delegate(); }`
  edits.wrap(loop.body, 'trip', ...block(loop.body, `${RESUMABLE}.resume(${STEP_DONE}); try {`, endOfTrip))
}

/** An async generator awaits what it returns. */
export function editAwaitedReturn(scope: Scope, value: Node): void {
  scope.wrap(value, 'role', `${RESUMABLE}.suspend((`, '))')
}

export function withLabels(statement: Node): Node {
  return statement.parent?.type === 'LabeledStatement' ? withLabels(statement.parent) : statement
}
