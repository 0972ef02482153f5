// Code as it runs. It comes from the syntax tree, so comments, spacing, quotes, parentheses and types leave no trace,
// and a line break that ends a statement does.
import { type Node, visitorKeys } from 'oxc-parser'
import { unwrap } from '../targets/ast.ts'

export interface Token {
  text: string
  node: Node
}

type Fields = Record<string, unknown>

const TYPE_KEYS = /^(?:type(?:Annotation|Parameters|Arguments)|returnType|superTypeArguments|implements)$/
const TYPE_NODES = /^TS(?:Interface|TypeAlias|Declare|Abstract|IndexSignature)/
const TELLING_FIELDS = 'name operator kind computed async generator prefix static delegate await const'.split(' ')

/** Whether a compiler leaves nothing of it. */
export function isErased(node: Node): boolean {
  const { declare, importKind, exportKind, declaration, value, name } = node as unknown as Fields
  if (declare === true || importKind === 'type' || exportKind === 'type' || TYPE_NODES.test(node.type)) return true
  if (node.type.startsWith('Export') && declaration) return isErased(declaration as Node)
  if (node.type === 'MethodDefinition') return (value as Fields).body === null
  if (node.type === 'JSXText') return jsxText(node.raw ?? '') === ''
  if (node.type === 'JSXExpressionContainer') return node.expression.type === 'JSXEmptyExpression'
  return node.type === 'EmptyStatement' || (node.type === 'Identifier' && name === 'this')
}

/** JSX drops the spacing around line breaks. */
function jsxText(raw: string): string {
  const lines = raw.split(/[ \t]*\r?\n[ \t]*/)
  return lines.filter((line) => line !== '').join(' ')
}

function ownText(node: Node): string {
  if (node.type === 'JSXText') return jsxText(node.raw ?? '')
  if (node.type === 'TemplateElement') return node.value.raw.replaceAll('\r\n', '\n')
  if (node.type === 'Literal') return 'regex' in node ? String(node.raw) : `${typeof node.value} ${String(node.value)}`
  const fields = node as unknown as Fields
  // On a parameter or a field, `optional` is part of the type.
  const isChained = fields.optional === true && node.type.endsWith('Expression')
  const told = TELLING_FIELDS.filter((key) => fields[key] && typeof fields[key] !== 'object')
  return told.map((key) => `${key}=${fields[key] as string}`).join() + (isChained ? '?' : '')
}

/** One token for each node, in source order. Nodes that `leaveOut` fits count as absent. */
export function tokensOf(root: Node, leaveOut: (node: Node) => boolean = () => false): Token[] {
  const tokens: Token[] = []
  // A loop, since a long chain of `+` or `else if` is deeper than the call stack.
  const pending = [unwrap(root)]
  for (let node = pending.pop(); node; node = pending.pop()) {
    const children: Node[] = []
    let shape = ''
    for (const key of visitorKeys[node.type]?.filter((each) => !TYPE_KEYS.test(each)) ?? []) {
      const held = (node as unknown as Fields)[key] as Node | (Node | null)[] | null | undefined
      for (const child of [held ?? []].flat()) {
        if (child && (isErased(child) || leaveOut(unwrap(child)))) continue
        shape += child ? '.' : '_'
        if (child) children.push(unwrap(child))
      }
      shape += '|'
    }
    tokens.push({ text: `${node.type} ${shape.replace(/\|+$/, '')} ${ownText(node)}`, node })
    for (let index = children.length - 1; index >= 0; index--) pending.push(children[index])
  }
  return tokens
}

/** Equal for two nodes just if they are the same code. */
export function codeOf(root: Node, leaveOut?: (node: Node) => boolean): string {
  return JSON.stringify(tokensOf(root, leaveOut).map(({ text }) => text))
}
