// Finds the source's functions, points and calls in the compiled code. What is not found there is not counted.
import type { Node } from 'oxc-parser'
import { isCall, isClass, isField, isFunction, isImplicit, wrapped } from '../../targets/ast.ts'
import type { CallOutline } from '../analyse/calls.ts'
import type { Outline } from '../analyse/outline.ts'
import type { Point } from '../analyse/points.ts'
import { pairByMap } from './by-map.ts'
import type { CompiledFile } from './compiled-file.ts'
import { mustStayAsWritten } from './headers.ts'
import { Pairs } from './pairs.ts'
import { coreOf, holderOf, kindOf } from './shape.ts'

/** Where a compiler may put a default or the value of a field, and still evaluate it just as often. */
const HOLDS_VALUE = /^(?:(?:Assignment|Conditional|Call)Expression|AssignmentPattern|PropertyDefinition)$/

/** Most compilers only drop the types, so the two trees are first held side by side. The map is for what is left. */
export function pairWithSource(outline: Outline, calls: CallOutline[], compiled: CompiledFile): Pairs {
  const { source } = outline
  const pairs = new Pairs(source)
  if (compiled.setup) pairs.add(source.program.body.find(isImplicit)!, compiled.setup, true)
  pairs.add(source.program, compiled.program)
  const isAllFound =
    outline.observed.every(({ node }) => pairs.compiledOf(node)) &&
    calls.every(({ node }) => pairs.compiledOf(node)) &&
    [...outline.functions.values()].every(
      ({ entry, points }) => pairs.compiledOf(entry.node) && points.every((point) => findPoint(pairs, point)),
    )
  if (!isAllFound) pairByMap(pairs, source, compiled)
  return pairs
}

export function findPoint(pairs: Pairs, point: Point): Node | undefined {
  if (point.kind === 'operand') return findCondition(pairs, point.node)
  const found = pairs.compiledOf(point.node)
  switch (point.kind) {
    case 'value':
      return [pairs.inPlaceOf(point.node), found].find((node) => node && isValue(node))
    case 'optional':
      // A call that stays as it is written would lose its `this` to a counter.
      return found && 'optional' in found && found.optional && !(isCall(found) && mustStayAsWritten(found))
        ? found
        : undefined
    case 'declarator':
      return found?.parent?.type === 'VariableDeclaration' && !found.parent.kind.includes('using') ? found : undefined
    case 'switch':
      return found && 'cases' in found && 'cases' in point.node && found.cases.length === point.node.cases.length
        ? found
        : undefined
    case 'try':
      return found?.type === 'TryStatement' && found.handler ? found : undefined
    case 'statement':
      // A declaration may have become an expression, or the head of a loop.
      return found && /Statement$|Declaration$/.test(found.type) && !isInLoopHead(found) ? found : undefined
    default:
      return found
  }
}

/** A compiler may turn a condition round, or join it to the next one. What is in its place then has another value. */
function findCondition(pairs: Pairs, condition: Node): Node | undefined {
  const [written, found] = [coreOf(condition), pairs.inPlaceOf(condition)]
  if (!found || kindOf(found) === kindOf(written)) return found
  const isTurned = isNegation(written) !== isNegation(found) || [written, found].every(isComparison)
  return isTurned || found.type === 'LogicalExpression' ? undefined : found
}

function isNegation(node: Node): boolean {
  return node.type === 'UnaryExpression' && node.operator === '!'
}

function isComparison(node: Node): boolean {
  return node.type === 'BinaryExpression'
}

function isValue(node: Node): boolean {
  const self = wrapped(node)
  const holder = holderOf(node)!
  // No counter could give a function the name of a computed field.
  if (isField(holder) && holder.computed && (isFunction(node) || isClass(node))) return false
  return HOLDS_VALUE.test(holder.type) && ['left', 'callee', 'key'].every((role) => Reflect.get(holder, role) !== self)
}

function isInLoopHead(node: Node): boolean {
  return node.parent!.type.startsWith('For') && Reflect.get(node.parent!, 'body') !== node
}
