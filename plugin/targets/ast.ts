import { visitorKeys } from 'oxc-parser'
import type {
  AccessorProperty,
  ArrowFunctionExpression,
  CallExpression,
  Class,
  Function as FunctionSyntax,
  NewExpression,
  Node,
  PropertyDefinition,
  TaggedTemplateExpression,
} from 'oxc-parser'
import { obtain } from '../../common/maps.ts'

export type FunctionNode = FunctionSyntax | ArrowFunctionExpression

export type Call = CallExpression | NewExpression | TaggedTemplateExpression

export interface Span {
  start: number
  end: number
}

const TYPE_KEYS = new Set(['typeAnnotation', 'typeParameters', 'typeArguments', 'returnType', 'superTypeArguments'])
const TYPE_ONLY = /^TS(?:Interface|TypeAlias|Declare|EmptyBody|Abstract|IndexSignature|ClassImplements)/

const valueKeys = new Map(
  Object.entries(visitorKeys).map(([type, keys]) => [
    type,
    TYPE_ONLY.test(type) ? [] : keys.filter((key) => !TYPE_KEYS.has(key)),
  ]),
)

export function valueKeysOf(node: Node): string[] {
  return valueKeys.get(node.type) ?? []
}

/** The children that can hold code, in source order. */
export function childrenOf(node: Node): Node[] {
  const children: Node[] = []
  for (const key of valueKeysOf(node)) {
    const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key]
    if (Array.isArray(child)) {
      for (const item of child) if (item) children.push(item)
    } else if (child) children.push(child)
  }
  return children
}

/** Visits `root` and all below it. Returning false from `visit` skips a node's children. */
export function walk(root: Node, visit: (node: Node) => boolean | void): void {
  // A loop, since a long chain of `+` or `else if` is deeper than the call stack.
  const pending = [root]
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) === false) continue
    const children = childrenOf(node)
    for (let index = children.length - 1; index >= 0; index--) {
      children[index].parent = node
      pending.push(children[index])
    }
  }
}

/** Whether `test` fits a node that runs when `root` does: nested functions are left out. */
export function contains(root: Node, test: (node: Node) => boolean): boolean {
  let found = false
  walk(root, (node) => {
    found ||= test(node)
    return !found && !isFunction(node)
  })
  return found
}

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression' || node.type === 'FunctionDeclaration'
  )
}

export function isClass(node: Node): node is Class {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression'
}

/** A function without text of its own, such as a component's setup script. What it holds is written at the top level. */
export function isImplicit(node: Node): boolean {
  return 'implicit' in node
}

export function isWrittenFunction(node: Node): boolean {
  return isFunction(node) && !isImplicit(node)
}

export function isField(node: Node): node is PropertyDefinition | AccessorProperty {
  return node.type === 'PropertyDefinition' || node.type === 'AccessorProperty'
}

const fieldsOfClasses = new WeakMap<Class, Node[]>()

/** The fields of each instance that have a value other than a function. */
export function instanceFields(node: Class): Node[] {
  return obtain(fieldsOfClasses, node, () =>
    node.body.body.filter(
      (member) => isField(member) && !member.static && member.value && !isFunction(unwrap(member.value)),
    ),
  )
}

export function isCall(node: Node): node is Call {
  return node.type === 'CallExpression' || node.type === 'NewExpression' || node.type === 'TaggedTemplateExpression'
}

export function calleeOf(call: Call): Node {
  return call.type === 'TaggedTemplateExpression' ? call.tag : call.callee
}

/** `greet` in `greet.call(user)`, since the recorder looks through `call` and `apply`. */
export function writtenCallee(call: Call): Node {
  const callee = unwrap(calleeOf(call))
  return callee.type === 'MemberExpression' && /^(?:call|apply)$/.test(lastName(callee) ?? '')
    ? unwrap(callee.object)
    : callee
}

/** The nearest `?.` at or under a node, within one chain. */
export function optionalLink(node: Node): Node | undefined {
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression' && node.type !== 'TSNonNullExpression') {
    return undefined
  }
  return 'optional' in node && node.optional ? node : optionalLink(receiverOf(node)!)
}

export type Loop = Node & { type: `${'For' | 'ForIn' | 'ForOf' | 'While' | 'DoWhile'}Statement` }

export function isLoop(node: Node): node is Loop {
  return /^(?:For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)
}

function isWrapper(node: Node): node is Node & { expression: Node } {
  switch (node.type) {
    case 'ParenthesizedExpression':
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
      return true
    default:
      return false
  }
}

/** The expression inside any parentheses and type casts. */
export function unwrap(node: Node): Node {
  return isWrapper(node) ? unwrap(node.expression) : node
}

/** The expression with all the parentheses and type casts around it. */
export function wrapped(node: Node): Node {
  return node.parent && isWrapper(node.parent) ? wrapped(node.parent) : node
}

export function parentOf(node: Node): Node | undefined {
  return wrapped(node).parent ?? undefined
}

export function closest(node: Node, test: (ancestor: Node) => boolean): Node | undefined {
  let ancestor = node.parent
  while (ancestor && !test(ancestor)) ancestor = ancestor.parent
  return ancestor ?? undefined
}

/** The statement that a `break` or `continue` leads out of, or its label. */
export function destinationOf(jump: Node & { type: 'BreakStatement' | 'ContinueStatement' }): Node {
  return closest(jump, (ancestor) =>
    jump.label
      ? ancestor.type === 'LabeledStatement' && ancestor.label.name === jump.label.name
      : isLoop(ancestor) || (jump.type === 'BreakStatement' && ancestor.type === 'SwitchStatement'),
  )!
}

export function withLabels(statement: Node): Node {
  return statement.parent?.type === 'LabeledStatement' ? withLabels(statement.parent) : statement
}

/** The statements at the top of a module, those of an implicit function among them. */
export function topLevelOf(program: Node): Node[] {
  return childrenOf(program).flatMap((node) => (isFunction(node) && isImplicit(node) ? childrenOf(node.body!) : node))
}

/** The next link towards the head of a chain of calls and members. */
export function receiverOf(node: Node): Node | undefined {
  if (node.type === 'MemberExpression') return node.object
  if (node.type === 'CallExpression' || node.type === 'NewExpression') return node.callee
  if (node.type === 'TaggedTemplateExpression') return node.tag
  return node.type === 'ChainExpression' || isWrapper(node) ? node.expression : undefined
}

/** The head of a chain: `test` in `test.each(rows)(name)`. */
function headOf(node: Node): Node {
  const receiver = receiverOf(node)
  return receiver ? headOf(receiver) : node
}

export function headName(node: Node): string | undefined {
  const head = headOf(node)
  return head.type === 'Identifier' ? head.name : undefined
}

/** The last name in an expression: `parse` in `csv.parse`. */
export function lastName(expression: Node): string | undefined {
  const node = unwrap(expression)
  if (node.type === 'Identifier') return node.name
  if (node.type !== 'MemberExpression') return undefined
  if (node.property.type === 'PrivateIdentifier') return `#${node.property.name}`
  if (node.computed) return node.property.type === 'Literal' ? String(node.property.value) : undefined
  return node.property.name
}
