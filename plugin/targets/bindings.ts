import type { Node } from 'oxc-parser'
import { childrenOf, closest, isFunction, walk } from './ast.ts'

const declaredNames = new WeakMap<Node, Set<string>>()

export function bindingsOf(pattern: Node | null): (Node & { name: string })[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern]
    case 'AssignmentPattern':
      return bindingsOf(pattern.left)
    case 'RestElement':
      return bindingsOf(pattern.argument)
    case 'Property':
      return bindingsOf(pattern.value)
    case 'TSParameterProperty':
      return bindingsOf(pattern.parameter)
    case 'VariableDeclaration':
      return pattern.declarations.flatMap(({ id }) => bindingsOf(id))
    case 'ObjectPattern':
      return pattern.properties.flatMap(bindingsOf)
    case 'ArrayPattern':
      return pattern.elements.flatMap(bindingsOf)
    default:
      return []
  }
}

/** The names that a function's body declares with `var`, at any depth. */
export function hoistedVariables(body: Node): string[] {
  const names: string[] = []
  walk(body, (node) => {
    if (node.type === 'VariableDeclaration' && node.kind === 'var')
      names.push(...bindingsOf(node).map(({ name }) => name))
    return !isFunction(node)
  })
  return names
}

/** The innermost function, block or class that declares a name as it is seen from a node. None for the top level. */
export function scopeOf(name: string, from: Node): Node | undefined {
  return closest(from, (scope) => {
    if (!/Function|Class(?!Body)|Block|^For|Catch|SwitchStatement/.test(scope.type)) return false
    if (!declaredNames.has(scope)) declaredNames.set(scope, new Set(namesIn(scope)))
    return declaredNames.get(scope)!.has(name)
  })
}

function namesIn(scope: Node): string[] {
  const members = childrenOf(scope).flatMap((child) => (child.type === 'SwitchCase' ? child.consequent : child))
  const declarations = [scope, ...members].flatMap((node) => {
    if (node.type === 'VariableDeclaration') return node
    return 'id' in node && (node === scope || node.type.endsWith('Declaration')) ? node.id : []
  })
  const parameters = isFunction(scope) ? scope.params : scope.type === 'CatchClause' ? [scope.param] : []
  const names = [...declarations, ...parameters].flatMap((node) => bindingsOf(node as Node)).map(({ name }) => name)
  return isFunction(scope) ? [...names, ...hoistedVariables(scope.body!)] : names
}
