// Pairs code that a compiler has given another form. The map says which node a form stands for.
import type { Node } from 'oxc-parser'
import { closest, isFunction, lastName } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import { coreOf, holderOf } from './shape.ts'

/** The written nodes that start where the map leads from the start of a compiled node, outermost first. */
export type Origins = (compiled: Node) => Node[]

type Pair = [written: Node, compiled: Node]

/** `list.map((item) => …)` as `list.map(_temp)`. `declared` are the compiled functions by their names. */
export function movedFunction(node: Node, origins: Origins, declared: Map<string, FunctionNode>): Pair | undefined {
  const compiled = node.type === 'Identifier' && declared.get(node.name)
  const written = compiled && compiled.id !== node && origins(node).find((each) => isFunction(each) && !each.id)
  return written ? [written, compiled] : undefined
}

export function rewrittenForm(node: Node, origins: Origins): Pair | undefined {
  return (
    returnedVariable(node, origins) ??
    assignedDeclaration(node, origins) ??
    testedDefault(node, origins) ??
    renderingArrow(node, origins)
  )
}

/** `() => <p />` as `() => jsx('p', …)`, where the arrow itself has no mapping. */
function renderingArrow(node: Node, origins: Origins): Pair | undefined {
  const body = node.type === 'ArrowFunctionExpression' ? coreOf(node.body) : undefined
  if (body?.type !== 'CallExpression') return undefined
  const isElement = ({ type }: Node): boolean => type === 'JSXElement' || type === 'JSXFragment'
  const [tag] = [body, ...body.arguments].flatMap(origins).filter(({ type }) => type.startsWith('JSX'))
  const element = tag && (isElement(tag) ? tag : closest(tag, isElement))
  const written = element && holderOf(element)
  return written?.type === 'ArrowFunctionExpression' && written.params.length === (node as FunctionNode).params.length
    ? [written, node]
    : undefined
}

/** `return <p />` as `t = <p />; return t`. */
function returnedVariable(node: Node, origins: Origins): Pair | undefined {
  if (node.type !== 'ReturnStatement' || node.argument?.type !== 'Identifier') return undefined
  const holders = origins(node.argument).map(holderOf)
  const written = holders.find((holder) => holder?.type === 'ReturnStatement')
  return written && [written, node]
}

/** `const list = []` as `let list; … list = []`. */
function assignedDeclaration(node: Node, origins: Origins): Pair | undefined {
  if (node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression') return undefined
  const { left } = node.expression
  const written = origins(node).find((each) => each.type === 'VariableDeclaration')
  const [only, ...others] = written?.declarations ?? []
  const isSame = only?.init && others.length === 0 && left.type === 'Identifier' && lastName(only.id) === left.name
  return isSame ? [written!, node] : undefined
}

/** The default of `size = 5` as `t === undefined ? 5 : t`. */
function testedDefault(node: Node, origins: Origins): Pair | undefined {
  if (node.type !== 'ConditionalExpression' || node.test.type !== 'BinaryExpression') return undefined
  const { left, operator, right } = node.test
  const isUndefined = lastName(right) === 'undefined' || (right.type === 'UnaryExpression' && right.operator === 'void')
  const keepsValue = left.type === 'Identifier' && lastName(node.alternate) === left.name
  const written = origins(node).find((each) => each.type === 'AssignmentPattern')
  return written && operator === '===' && isUndefined && keepsValue
    ? [coreOf(written.right), coreOf(node.consequent)]
    : undefined
}
