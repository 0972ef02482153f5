// From a node or a position in the source to the function that is there.
import type { Node } from 'oxc-parser'
import { obtain } from '../../common/maps.ts'
import { childrenOf, isClass, isFunction, unwrap } from './ast.ts'
import { constructorOf, runnerOf } from './functions.ts'
import type { SourceFunction } from './functions.ts'
import { classOf } from './names.ts'
import { lastAtOrBefore, lineAt } from './source-file.ts'
import type { SourceFile } from './source-file.ts'

const sortedChildren = new WeakMap<Node, Node[]>()
const byNode = new WeakMap<SourceFile, Map<Node, SourceFunction>>()

type Lookup<Result> = (source: SourceFile, offset: number) => Result

/** The same few positions are asked about for each test file, or for each function. */
function remembered<Result>(lookUp: Lookup<Result>): Lookup<Result> {
  const bySource = new WeakMap<SourceFile, Map<number, Result>>()
  return (source, offset) =>
    obtain(
      obtain(bySource, source, () => new Map()),
      offset,
      () => lookUp(source, offset),
    )
}

/** The function that a node is. A class stands for its constructor. */
export function functionOf(source: SourceFile, node: Node): SourceFunction | undefined {
  const functions = obtain(byNode, source, () => new Map(source.functions.map((entry) => [entry.node, entry])))
  return functions.get((isClass(node) && constructorOf(node)) || node)
}

/** The function whose run evaluates a node. */
export function functionAround(source: SourceFile, node: Node): SourceFunction | undefined {
  const runner = runnerOf(node)
  // A class without a name has no entry, and runs where it stands.
  return runner && (functionOf(source, runner) ?? functionAround(source, runner))
}

/** The function in which the code at an offset runs. A component's markup runs in the component. */
export const functionAt = remembered((source, offset): SourceFunction | undefined => {
  if (!source.scripts.some(({ start, end }) => start <= offset && offset < end))
    return source.functions.find(({ binding }) => binding === source.program)
  const [node, parent] = nodesAt(source, offset)
  // The engine places an implicit constructor at its class.
  const runs = isFunction(node) || isClass(node) ? node : parent && isClass(parent) ? parent : undefined
  return (runs && functionOf(source, runs)) ?? functionAround(source, node)
})

/** The outermost function that starts on a line, or else the innermost one around it. */
export const functionOnLine = remembered((source, line): SourceFunction | undefined => {
  const lineOf = (offset: number): number => lineAt(source, offset)
  const functions = source.functions.filter(({ node }) => isFunction(node))
  return (
    functions.find(({ start, node }) => lineOf(start) === line || lineOf(node.start) === line) ??
    functions.findLast(({ start, end }) => lineOf(start) <= line && line <= lineOf(end - 1))
  )
})

/** The nodes that cover an offset, innermost first. */
export function nodesAt({ program }: SourceFile, offset: number): Node[] {
  const nodes: Node[] = []
  for (let node: Node | undefined = program; node;) {
    nodes.unshift(node)
    node = childAt(node, offset)
  }
  return nodes
}

function childAt(parent: Node, offset: number): Node | undefined {
  const children = obtain(sortedChildren, parent, () => childrenOf(parent).sort((a, b) => a.start - b.start))
  const child = children[lastAtOrBefore(offset, children.length, (index) => children[index].start)]
  return child && child.start <= offset && offset < child.end ? child : undefined
}

/** The function or class whose text starts at an offset, or just before it. */
export const functionStartingAt = remembered((source, offset): Node | undefined => {
  const nodes = nodesAt(source, offset)
  // The text of a function can also stand in a string, for `eval`.
  // But a literal is also where a source map places a method that it names, and an arrow such as `() => true`.
  const { type, parent } = nodes[0]
  const isInString =
    type === 'TemplateElement' ||
    (type === 'Literal' &&
      parent?.type !== 'Property' &&
      parent?.type !== 'ArrowFunctionExpression' &&
      !classOf(parent!))
  for (const node of isInString ? [] : nodes) {
    const candidate = unwrap(heldBy(node) ?? node)
    if (isFunction(candidate) || isClass(candidate)) return candidate
  }
  return undefined
})

/** A source map may lead to the name before a function, as Istanbul's does for an arrow. */
function heldBy(node: Node): Node | null | undefined {
  if (node.type === 'VariableDeclarator') return node.init
  if (node.type === 'AssignmentExpression') return node.right
  if (node.type.startsWith('Export') && 'declaration' in node) return node.declaration
  return 'key' in node && 'value' in node ? (node.value as Node | null) : undefined
}
