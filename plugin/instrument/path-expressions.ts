// Each function takes what follows an expression, and returns the node at which the expression starts.
import type { AssignmentExpression, Node } from 'oxc-parser'
import { childrenOf, isClass, isFunction, unwrap } from '../targets/ast.ts'
import { isCall, optionalLink } from './call-shapes.ts'
import type { PathBuilder } from './path-builder.ts'
import type { PathBranch, PathNode } from './path-graph.ts'

export interface Outcomes {
  truthy: PathNode
  falsy: PathNode
  nullish: PathNode
}

export function either(truthy: PathNode, falsy: PathNode): Outcomes {
  return { truthy, falsy, nullish: falsy }
}

export function followExpression(paths: PathBuilder, node: Node | null | undefined, next: PathNode): PathNode {
  if (!node || isFunction(node) || isClass(node) || node.type.endsWith('Pattern')) return next
  if (node.type === 'LogicalExpression') return followCondition(paths, node, either(next, next))
  if (node.type === 'AssignmentExpression' && /^(?:\|\||&&|\?\?)=$/.test(node.operator)) {
    return followLogicalAssignment(paths, node, next)
  }
  if (node.type === 'ConditionalExpression') {
    paths.followed.add(node)
    const alternate = followArm(paths, node.alternate, next)
    return followCondition(paths, node.test, either(followArm(paths, node.consequent, next), alternate))
  }
  const site = paths.scope.siteOf.get(node)
  if (isCall(node) && site === undefined) return next
  const last = site === undefined ? next : paths.step(next, { site, at: paths.scope.module.sites[site].at })
  // What a `?.` may skip is left out, or a path would claim branches that never ran.
  const children = childrenOf(node).slice(0, optionalLink(node) ? 1 : undefined)
  return children.reduceRight((following, child) => followExpression(paths, child, following), last)
}

function followArm(paths: PathBuilder, arm: Node, next: PathNode): PathNode {
  return paths.step(followExpression(paths, arm, next), { at: arm.start })
}

/** Follows short circuits to where they lead, so that `if (a && b)` has three paths and not four. */
export function followCondition(
  paths: PathBuilder,
  expression: Node,
  outcomes: Outcomes,
  kind: PathBranch['kind'] = 'condition',
): PathNode {
  const node = unwrap(expression)
  if (node.type === 'UnaryExpression' && node.operator === '!' && unwrap(node.argument).type === 'LogicalExpression') {
    return followCondition(paths, node.argument, either(outcomes.falsy, outcomes.truthy))
  }
  if (node.type !== 'LogicalExpression') return followOperand(paths, expression, outcomes, kind)
  paths.followed.add(node)
  const right = paths.step(followCondition(paths, node.right, outcomes), { at: node.right.start })
  if (node.operator === '&&') return followCondition(paths, node.left, { ...outcomes, truthy: right })
  if (node.operator === '??') return followCondition(paths, node.left, { ...outcomes, nullish: right })
  return followCondition(paths, node.left, either(outcomes.truthy, right))
}

function followOperand(paths: PathBuilder, operand: Node, outcomes: Outcomes, kind: PathBranch['kind']): PathNode {
  const { truthy, falsy, nullish } = outcomes
  if (truthy === falsy && falsy === nullish) return followExpression(paths, operand, truthy)
  const { scope } = paths
  const value = scope.variable('v')
  const ways: [label: string, to: PathNode, test?: string][] = [[truthy === falsy ? 'not nullish' : 'true', truthy]]
  if (truthy !== falsy) ways.push(['false', falsy, falsy === nullish ? `!${value}` : `(!${value} & ${value} != null)`])
  if (falsy !== nullish) ways.push(['nullish', nullish, `(${value} == null)`])
  const outcomeList = ways.map(([label, to]): [string, PathNode] => [label, to])
  const decision = paths.decide(unwrap(operand), kind, outcomeList)
  paths.pendingEdits.push((path) => {
    const updates = ways.flatMap(([, , test], index) => (test ? path.addIf(test, decision.edges[index].weight) : []))
    const [prefix, suffix] = scope.assignment(value, operand)
    scope.wrap(operand, 'role', `(${prefix}`, `${suffix}, ${updates.join(', ')}, ${value})`)
  })
  return followExpression(paths, operand, decision)
}

function followLogicalAssignment(paths: PathBuilder, node: AssignmentExpression, next: PathNode): PathNode {
  const right = unwrap(node.right)
  // Anything around an anonymous function would cost it the name that the assignment gives it.
  if (isFunction(right) || isClass(right)) return followExpression(paths, node.left, next)
  paths.followed.add(node)
  const [kept, assigned] = { '||=': ['true', 'false'], '&&=': ['false', 'true'] }[node.operator as string] ?? [
    'not nullish',
    'nullish',
  ]
  const decision = paths.decide(node.left, 'condition', [
    [kept, next],
    [assigned, followArm(paths, node.right, next)],
  ])
  paths.pendingEdits.push((path) =>
    paths.scope.wrap(node.right, 'role', `(${path.add(decision.edges[1].weight)}, `, ')'),
  )
  return followExpression(paths, node.left, decision)
}
