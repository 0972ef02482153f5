// Each function takes what follows an expression, and returns the node at which the expression starts.
import type { AssignmentExpression, Class, Node } from 'oxc-parser'
import { FALSY, NULLISH } from '../../protocol/hooks.ts'
import type { Counter, Distinctions } from '../../protocol/hooks.ts'
import {
  childrenOf,
  instanceFields,
  isClass,
  isField,
  isFunction,
  optionalLink,
  receiverOf,
  unwrap,
} from '../../targets/ast.ts'
import { constructorOf } from '../../targets/functions.ts'
import type { Flow } from './flow.ts'
import type { PathNode } from './path-graph.ts'
import { counterAfter } from './points.ts'

export interface Outcomes {
  truthy: PathNode
  falsy: PathNode
  nullish: PathNode
}

/** The counter of the times that each `?.` met a nullish value, or was skipped since one before it had. */
const shortCircuits = new WeakMap<Node, Counter>()

export function either(truthy: PathNode, falsy: PathNode): Outcomes {
  return { truthy, falsy, nullish: falsy }
}

export function followExpression(flow: Flow, node: Node | null | undefined, next: PathNode): PathNode {
  if (!node || isFunction(node)) return next
  if (isClass(node)) flow.apart((end) => followClass(flow, node, end))
  else if (node.type === 'AssignmentPattern') flow.apart((end) => followDefault(flow, node, end))
  else if (node.type === 'LogicalExpression') return followCondition(flow, node, either(next, next))
  else if (node.type === 'AssignmentExpression' && /^(?:\|\||&&|\?\?)=$/.test(node.operator))
    return followLogicalAssignment(flow, node, next)
  else if (node.type === 'ConditionalExpression') {
    const alternate = followArm(flow, node.alternate, next)
    return followCondition(flow, node.test, either(followArm(flow, node.consequent, next), alternate))
  } else if (optionalLink(node)) return followOptional(flow, node, next)
  else {
    if (node.type === 'VariableDeclarator' && node.init) flow.startsLine('declarator', node, node.init.start)
    return followAll(flow, childrenOf(node), next)
  }
  return next
}

function followAll(flow: Flow, nodes: Node[], next: PathNode): PathNode {
  return nodes.reduceRight((following, node) => followExpression(flow, node, following), next)
}

function followArm(flow: Flow, arm: Node, next: PathNode): PathNode {
  return flow.visit(followExpression(flow, arm, next), arm.start)
}

/** What a `?.` may skip is on no path, or a path would claim branches that never ran. */
function followOptional(flow: Flow, node: Node, next: PathNode): PathNode {
  const [base, ...skippable] = childrenOf(node)
  flow.apart((end) => followAll(flow, skippable, end))
  const first = followExpression(flow, base, next)
  if (optionalLink(node) !== node) return first
  const counter = flow.takeCounters(2)
  const nullish = { counter: counterAfter(counter, 1), minus: shortCircuits.get(optionalLink(receiverOf(node)!)!) }
  shortCircuits.set(node, nullish.counter)
  flow.points.push({ kind: 'optional', node, counter })
  flow.branches.push({
    at: base.end - 1,
    kind: 'condition',
    text: flow.text(base),
    outcomes: [
      { label: 'not nullish', counter },
      { label: 'nullish', ...nullish },
    ],
  })
  return first
}

function followDefault(flow: Flow, { left, right }: Node & { type: 'AssignmentPattern' }, end: PathNode): void {
  const counter = flow.takeCounters(1)
  const typeStart = (left as { typeAnnotation?: { start: number } | null }).typeAnnotation?.start
  const text = flow.text({ start: left.start, end: typeStart ?? left.end }).trim()
  flow.points.push({ kind: 'value', node: right, counter })
  flow.branches.push({ at: left.start, kind: 'default', text, outcomes: [{ label: 'used', counter }] })
  followAll(flow, [left, right], end)
}

function followClass(flow: Flow, node: Class, end: PathNode): void {
  const ofConstructor = constructorOf(node) ? instanceFields(node) : []
  followExpression(flow, node.superClass, end)
  for (const member of node.body.body) {
    if ('key' in member) followExpression(flow, member.key, end)
    if (!ofConstructor.includes(member)) followField(flow, member)
  }
}

export function followField(flow: Flow, member: Node): void {
  if (!isField(member) || !member.value) return
  flow.startsLine('value', member.value)
  flow.apart((end) => followExpression(flow, member.value, end))
}

/** Follows short circuits to where they lead, so that `if (a && b)` has three paths and not four. */
export function followCondition(flow: Flow, expression: Node, outcomes: Outcomes, loop?: Node): PathNode {
  const node = unwrap(expression)
  if (node.type === 'UnaryExpression' && node.operator === '!' && unwrap(node.argument).type === 'LogicalExpression') {
    return followCondition(flow, node.argument, either(outcomes.falsy, outcomes.truthy))
  }
  if (node.type !== 'LogicalExpression') return followOperand(flow, node, outcomes, loop)
  const right = flow.visit(followCondition(flow, node.right, outcomes), node.right.start)
  if (node.operator === '&&') return followCondition(flow, node.left, { ...outcomes, truthy: right })
  if (node.operator === '??') return followCondition(flow, node.left, { ...outcomes, nullish: right })
  return followCondition(flow, node.left, either(outcomes.truthy, right))
}

/** `loop` is given if the operand is its whole test. */
function followOperand(flow: Flow, node: Node, { truthy, falsy, nullish }: Outcomes, loop?: Node): PathNode {
  if (truthy === falsy && falsy === nullish) return followExpression(flow, node, truthy)
  const ways: [label: string, to: PathNode][] = [[truthy === falsy ? 'not nullish' : 'true', truthy]]
  if (truthy !== falsy) ways.push(['false', falsy])
  if (falsy !== nullish) ways.push(['nullish', nullish])
  const counter = flow.takeCounters(ways.length)
  const outcomes = ways.map(([label], index) => ({ label, counter: counterAfter(counter, index) }))
  const decision = flow.decide(
    { at: (loop ?? node).start, kind: loop ? 'loop' : 'condition', text: flow.text(node), outcomes },
    ways.map(([, to]) => to),
  )
  const distinctions = ((truthy === falsy ? 0 : FALSY) | (falsy === nullish ? 0 : NULLISH)) as Distinctions
  flow.points.push({ kind: 'operand', node, counter, distinctions, path: flow.onPaths(decision.edges) })
  return followExpression(flow, node, decision)
}

const LOGICAL_ASSIGNMENTS: Record<string, [kept: string, assigned: string]> = {
  '||=': ['true', 'false'],
  '&&=': ['false', 'true'],
  '??=': ['not nullish', 'nullish'],
}

function followLogicalAssignment(flow: Flow, node: AssignmentExpression, next: PathNode): PathNode {
  const [kept, assigned] = LOGICAL_ASSIGNMENTS[node.operator]
  const counter = flow.takeCounters(2)
  const outcomes = [
    { label: kept, counter, minus: counterAfter(counter, 1) },
    { label: assigned, counter: counterAfter(counter, 1) },
  ]
  const decision = flow.decide({ at: node.start, kind: 'condition', text: flow.text(node.left), outcomes }, [
    next,
    followArm(flow, node.right, next),
  ])
  flow.points.push({ kind: 'assignment', node, counter, path: flow.onPaths(decision.edges[1]) })
  return followExpression(flow, node.left, decision)
}
