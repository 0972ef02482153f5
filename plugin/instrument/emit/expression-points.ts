// The counters that stand inside expressions.
import type { AssignmentExpression, Node } from 'oxc-parser'
import { FALSY, NULLISH } from '../../protocol/hooks.ts'
import type { Counter, Distinctions, Value } from '../../protocol/hooks.ts'
import { isClass, isField, isFunction, lastName, receiverOf, unwrap, wrapped } from '../../targets/ast.ts'
import { counterAfter } from '../analyse/points.ts'
import type { Point } from '../analyse/points.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, code, hole, literal, member, sequence } from './code.ts'
import type { PathRegister } from './path-register.ts'

type PointOf<Kind> = Point & { kind: Kind }

export function editOperand(body: BodyEditor, point: PointOf<'operand'>, node: Node, path?: PathRegister): void {
  const { counter, distinctions } = point
  if (!path || !point.path) return countOutcome(body, node, counter, distinctions)
  const value = body.variable<Value>('v')
  const isFalsy = distinctions & FALSY ? [`!${value}`] : []
  const isNullish = distinctions & NULLISH ? [`(${value} == null)`] : []
  // The edges are in the order of the counters. A nullish value is falsy too, and must take one edge only.
  const tests = [...isFalsy.map((test) => [test, ...isNullish.map((other) => `!${other}`)].join(' & ')), ...isNullish]
  const updates = tests.map((test, index) => path.addIf(`(${test})`, point.path![index + 1].weight))
  const count = body.count(counter, [...isFalsy, ...isNullish].map((test) => ` + ${test}`).join(''))
  body.counted.add(node)
  body.wrap(node, 'count', sequence([body.keep(value, node), count, ...updates], value))
}

export function editOptional(body: BodyEditor, { counter }: PointOf<'optional'>, link: Node): void {
  body.counted.add(link)
  countOutcome(body, receiverOf(link)!, counter, NULLISH as Distinctions)
}

function countOutcome(body: BodyEditor, node: Node, counter: Counter, distinctions: Distinctions): void {
  body.counted.add(node)
  const counters = member(body.probes, 'counters')
  body.wrap(node, 'count', call(counters, 'decide', hole(), literal(counter), literal(distinctions)))
}

export function editAssignment(body: BodyEditor, point: PointOf<'assignment'>, node: Node, path?: PathRegister): void {
  const update = point.path && path?.add(point.path.weight)
  body.counted.add(node)
  body.wrap(node, 'own', sequence([body.count(point.counter)], hole()))
  editValue(body, counterAfter(point.counter, 1), (node as AssignmentExpression).right, update)
}

export function editValue(body: BodyEditor, counter: Counter, node: Node, update?: string): void {
  // A function takes its name from what it is assigned to, but only if nothing stands around it.
  const name = JSON.stringify(givenName(node))
  // Only as a computed key is this one a name like any other.
  const key = name === '"__proto__"' ? `[${name}]` : name
  body.counted.add(unwrap(node))
  body.wrap(
    node,
    'count',
    sequence([body.count(counter), update], name ? code(`{ ${key}: ${hole()} }[${name}]`) : hole()),
  )
}

function givenName(node: Node): string | undefined {
  const value = unwrap(node)
  const holder = wrapped(node).parent!
  if (!(isFunction(value) || isClass(value)) || value.id) return undefined
  if (!isField(holder)) {
    // A name in parentheses is not handed on.
    const left = 'left' in holder && holder.left.start === holder.start ? holder.left : undefined
    return left?.type === 'Identifier' ? left.name : undefined
  }
  if (holder.key.type === 'PrivateIdentifier') return `#${holder.key.name}`
  return holder.key.type === 'Literal' ? String(holder.key.value) : lastName(holder.key)
}
