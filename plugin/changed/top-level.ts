// What a file holds besides its functions: bindings, and statements that run when it loads.
import type { Node } from 'oxc-parser'
import { addTo } from '../../common/maps.ts'
import { isClass, isImplicit, topLevelOf, unwrap } from '../targets/ast.ts'
import { bindingsOf, scopeOf } from '../targets/bindings.ts'
import type { SourceFile } from '../targets/source-file.ts'
import { hasOwnVersion } from './changed-functions.ts'
import { codeOf, isErased, tokensOf } from './code-tokens.ts'

export interface TopLevelPart {
  /** An `alias` is an import or an export: it runs nothing, and gives another binding a name. */
  kind: 'value' | 'class' | 'function' | 'alias' | 'statement'
  /** What it binds. An export that has no local name binds `export <name>`. */
  names: string[]
  /** Its code without the functions in it, which are compared by themselves. */
  code: string
  node: Node
  /** The binding that an alias stands for. `from` is absent where that is in the same file. */
  origin?: { name: string; from?: string }
}

const nameIn = (node: Node): string =>
  'name' in node ? (node.name as string) : String((node as { value: unknown }).value)

export const exported = (name: string): string => `export ${name}`

export function topLevelParts(source: SourceFile): TopLevelPart[] {
  const functions = new Set<Node>(
    source.functions.filter((each) => hasOwnVersion(each) || each.role === 'test').map(({ node }) => node),
  )
  // A class or an object is no other value for having one more method.
  const isCompared = (node: Node): boolean =>
    functions.has(node) || (isPlainMember(node) && functions.has(unwrap(node.value)))
  const part = (kind: TopLevelPart['kind'], names: string[], node: Node): TopLevelPart => {
    return { kind, names, node, code: kind === 'function' ? '' : codeOf(node, isCompared) }
  }
  const bound = (names: string[], node: Node, value: Node | null): TopLevelPart => {
    const held = value && unwrap(value)
    return part(held && functions.has(held) ? 'function' : held && isClass(held) ? 'class' : 'value', names, node)
  }
  const alias = (local: string, name: string, from: string | undefined, node: Node): TopLevelPart => {
    return { kind: 'alias', names: [local], node, code: `${name} ${from}`, origin: { name, from } }
  }
  const exportsOf = (parts: TopLevelPart[], as?: string): TopLevelPart[] => [
    ...parts,
    ...parts.flatMap(({ names, node }) => names.map((name) => alias(exported(as ?? name), name, undefined, node))),
  ]

  function partsOf(node: Node): TopLevelPart[] {
    if (isErased(node)) return []
    switch (node.type) {
      case 'ImportDeclaration':
        if (node.specifiers.length === 0) return [part('statement', [], node)]
        return node.specifiers
          .filter((each) => !isErased(each))
          .map((each) => {
            const whole = each.type === 'ImportDefaultSpecifier' ? 'default' : '*'
            const name = each.type === 'ImportSpecifier' ? nameIn(each.imported) : whole
            return alias(each.local.name, name, node.source.value, each)
          })
      case 'ExportAllDeclaration':
        return [
          alias(
            exported(node.exported ? nameIn(node.exported) : `* ${node.source.value}`),
            '*',
            node.source.value,
            node,
          ),
        ]
      case 'ExportNamedDeclaration':
        if (node.declaration) return exportsOf(partsOf(node.declaration))
        return node.specifiers
          .filter((each) => !isErased(each))
          .map((each) => alias(exported(nameIn(each.exported)), nameIn(each.local), node.source?.value, each))
      case 'ExportDefaultDeclaration': {
        const value = node.declaration
        return exportsOf([bound([('id' in value && value.id?.name) || 'default'], value, value)], 'default')
      }
      case 'VariableDeclaration':
        return node.declarations.map((each) =>
          bound(
            bindingsOf(each.id).map(({ name }) => name),
            each,
            each.init,
          ),
        )
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
      case 'TSEnumDeclaration':
      case 'TSModuleDeclaration':
        return [bound(node.id?.type === 'Identifier' ? [node.id.name] : [], node, node)]
      default:
        return [part('statement', [], node)]
    }
  }
  // What a component's setup script holds is in a function, but for its imports.
  const isImport = ({ type }: Node): boolean => type === 'ImportDeclaration'
  const others = source.program.body.filter((node) => !isImport(node) && !isImplicit(node))
  return [...topLevelOf(source.program).filter(isImport), ...others].flatMap(partsOf)
}

function isPlainMember(node: Node): node is Node & { value: Node } {
  if (node.type === 'Property') return !node.computed
  if (node.type !== 'MethodDefinition' && node.type !== 'PropertyDefinition') return false
  return node.value !== null && !node.computed && !node.static && node.decorators.length === 0
}

/** Where code reads a top-level name, by that name. A member of it is listed as `name.member` too. */
export function readsIn({ program }: SourceFile): Map<string, Node[]> {
  const reads = new Map<string, Node[]>()
  for (const { node } of tokensOf(program)) {
    if ((node.type !== 'Identifier' && node.type !== 'JSXIdentifier') || !isRead(node)) continue
    if (scopeOf(node.name, node)) continue
    addTo(reads, node.name, node)
    const { parent } = node
    if (parent?.type === 'MemberExpression' && !parent.computed)
      addTo(reads, `${node.name}.${parent.property.name}`, node)
  }
  return reads
}

function isRead(node: Node): boolean {
  const parent = node.parent as
    | (Node & Partial<Record<'id' | 'key' | 'property' | 'label' | 'computed', unknown>>)
    | null
  if (!parent || /^(?:Import|Export)\w*Specifier|^JSX(?:Attribute|ClosingElement)/.test(parent.type)) return false
  if (parent.id === node || parent.label === node) return false
  return parent.computed === true || (parent.key !== node && parent.property !== node)
}
