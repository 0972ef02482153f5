// From a position in the source to the function that is there.
import type { Node } from 'oxc-parser'
import { childrenOf, isClass, isFunction, unwrap } from './ast.ts'
import { isComponent } from './component.ts'
import { constructorOf } from './functions.ts'
import type { SourceFunction } from './functions.ts'
import { classOf } from './names.ts'
import { lastAtOrBefore } from './source-file.ts'
import type { SourceFile } from './source-file.ts'

const sortedChildren = new WeakMap<Node, Node[]>()
const byNode = new WeakMap<SourceFile, Map<Node, SourceFunction>>()

type Lookup<Result> = (source: SourceFile, offset: number) => Result

/** The recordings of all test files ask about the same few positions. */
function remembered<Result>(lookUp: Lookup<Result>): Lookup<Result> {
  const bySource = new WeakMap<SourceFile, Map<number, Result>>()
  return (source, offset) => {
    const results = bySource.get(source) ?? bySource.set(source, new Map()).get(source)!
    if (!results.has(offset)) results.set(offset, lookUp(source, offset))
    return results.get(offset)!
  }
}

/** The named function that a node is. A class stands for its constructor. */
export function namedFunction(source: SourceFile, node: Node): SourceFunction | undefined {
  if (!byNode.has(source)) byNode.set(source, new Map(source.functions.map((entry) => [entry.node, entry])))
  return byNode.get(source)!.get((isClass(node) && constructorOf(node)) || node)
}

/** The component that code outside all named functions belongs to, unless it runs once for the module. */
export function componentAt(source: SourceFile, offset: number): SourceFunction | undefined {
  if (!isComponent(source.file)) return undefined
  const script = source.scripts.find(({ start, end }) => start <= offset && offset < end)
  const runsForModule = script && !script.isSetup && functionsAround(source, offset).length === 0
  return runsForModule ? undefined : source.functions.find(({ binding }) => binding === source.program)
}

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
  if (!sortedChildren.has(parent))
    sortedChildren.set(
      parent,
      childrenOf(parent).sort((a, b) => a.start - b.start),
    )
  const children = sortedChildren.get(parent)!
  const child = children[lastAtOrBefore(offset, children.length, (index) => children[index].start)]
  return child && child.start <= offset && offset < child.end ? child : undefined
}

/** The functions in which code at an offset runs, innermost first. A field's value runs in its class's constructor. */
export const functionsAround = remembered((source, offset): Node[] =>
  nodesAt(source, offset).flatMap((node, index) => {
    if (isFunction(node) || (isClass(node) && index <= 1)) return node
    return node.type === 'PropertyDefinition' && !node.static ? classOf(node)! : []
  }),
)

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
