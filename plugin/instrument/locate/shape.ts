// A view of syntax in which source and compiled code look alike: without types, parentheses, imports, optional braces
// and the counters of Istanbul's coverage.
import type { Node } from 'oxc-parser'
import { addTo, obtain } from '../../../common/maps.ts'
import {
  calleeOf,
  childrenOf,
  isCall,
  isClass,
  isFunction,
  isLoop,
  lastName,
  unwrap,
  valueKeysOf,
} from '../../targets/ast.ts'

const NEVER_RUNS = /^(?:Import|Empty|ExportAll|TS(?!Module|Enum|ParameterProperty))/
const MOST_STEPS_TO_A_NAME = 8

// Every operand of a long chain asks about that chain, so the answers are kept.
const chains = new WeakMap<Node, Node>()
const operands = new WeakMap<Node, Node[]>()

function isCoverageCounter(node: Node): boolean {
  if (node.type !== 'UpdateExpression') return false
  let head: Node = node.argument
  while (head.type === 'MemberExpression') head = head.object
  return head.type === 'CallExpression' && lastName(head.callee)?.startsWith('cov_') === true
}

/** The child that a node only wraps. */
function wrappedBy(node: Node): Node | undefined {
  switch (node.type) {
    case 'ChainExpression':
      return node.expression
    case 'TSParameterProperty':
      return node.parameter
    case 'ExportNamedDeclaration':
      return node.declaration ?? undefined
    case 'SequenceExpression': {
      const isIdle = (part: Node): boolean => part.type === 'Literal' || isCoverageCounter(part)
      return node.expressions.slice(0, -1).every(isIdle) ? node.expressions.at(-1) : undefined
    }
    default:
      return unwrap(node) === node ? undefined : childrenOf(node)[0]
  }
}

export function coreOf(node: Node): Node {
  const inner = wrappedBy(node)
  return inner ? coreOf(inner) : node
}

function continuesChain(node: Node, outer: Node): boolean {
  return node.type === 'LogicalExpression' && outer.type === node.type && outer.operator === node.operator
}

/** The node that has this one among its parts. */
export function holderOf(node: Node): Node | undefined {
  let holder = node.parent
  for (let inner = node; holder && wrappedBy(holder) === inner; holder = holder.parent) inner = holder
  if (holder?.type !== 'LogicalExpression') return holder ?? undefined
  return chainOf(holder)
}

/** A printer may regroup `a && (b && c)`, so a chain of one operator counts as one node. */
export function chainOf(node: Node): Node {
  if (node.type !== 'LogicalExpression') return node
  return obtain(chains, node, () => {
    const holder = holderOf(node)
    return holder && continuesChain(node, holder) ? holder : node
  })
}

function operandsOf(chain: Node): Node[] {
  const expand = (operand: Node): Node[] =>
    continuesChain(operand, chain) ? childrenOf(operand).map(coreOf).flatMap(expand) : [operand]
  return obtain(operands, chain, () => expand(chain))
}

/** The children that run, by their role. */
export function partsOf(node: Node): Map<string, Node[]> {
  if (node.type === 'LogicalExpression') return new Map([['operands', operandsOf(node)]])
  const bracesAreOptional = node.type === 'IfStatement' || isLoop(node) || isFunction(node)
  const parts = new Map<string, Node[]>()
  for (const key of valueKeysOf(node)) {
    const value = Reflect.get(node, key) as Node | (Node | null)[] | null | undefined
    const children = Array.isArray(value)
      ? value
      : value?.type === 'BlockStatement' && bracesAreOptional
        ? value.body
        : [value]
    const running: Node[] = []
    for (const child of children) {
      const core = child && coreOf(child)
      if (core && runs(core)) running.push(core)
    }
    parts.set(key, running)
  }
  return parts
}

function runs(node: Node): boolean {
  if (node.type === 'ExpressionStatement') return node.directive == null && !isCoverageCounter(node.expression)
  return node.type === 'ImportExpression' || !NEVER_RUNS.test(node.type)
}

/** Nodes of unlike kinds never stand for each other. */
export function kindOf(node: Node): string {
  if (isFunction(node)) return `Function ${node.async} ${node.generator}`
  if (isClass(node)) return 'Class'
  return 'operator' in node ? node.type + node.operator : node.type
}

/** The kind, and the first name in it. */
export function signatureOf(node: Node): string {
  let inner: Node | undefined = node
  for (let steps = 0; inner && steps < MOST_STEPS_TO_A_NAME; steps++) {
    const name = inner.type === 'Literal' ? String(inner.value) : nameIn(inner)
    if (name !== undefined) return `${kindOf(node)} ${name}`
    inner = childrenOf(inner).find((child) => child.type !== 'Decorator')
    inner &&= coreOf(inner)
  }
  return kindOf(node)
}

/** Equal for two nodes that are the same code throughout. */
export function printOf(node: Node): string {
  const nodes = [node]
  for (const each of nodes) for (const parts of partsOf(each).values()) for (const part of parts) nodes.push(part)
  return nodes.map(signatureOf).join()
}

export function groupBy(nodes: Node[], likeness: (node: Node) => string): Map<string, Node[]> {
  const groups = new Map<string, Node[]>()
  for (const node of nodes) addTo(groups, likeness(node), node)
  return groups
}

function nameIn(node: Node): string | undefined {
  if (isFunction(node) || isClass(node)) return node.id?.name ?? ''
  if (node.type === 'BlockStatement' || node.type === 'ClassBody') return ''
  return node.type === 'PrivateIdentifier' ? node.name : lastName(isCall(node) ? coreOf(calleeOf(node)) : node)
}
