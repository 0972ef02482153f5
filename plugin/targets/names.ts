import type { Class, Node } from 'oxc-parser'
import { closest, isFunction, isWrittenFunction, lastName, parentOf, unwrap, wrapped } from './ast.ts'

/** What a function, class or object is called where it is written, without the functions around it. */
export interface LocalName {
  path: string[]
  /** The node that gives the name: a declaration, a property, an assignment. */
  binding: Node
}

/** Calls that run their callback, so that the variable holds a result and not the function. */
const RUNS_CALLBACK =
  /^(?:map|flatMap|filter|forEach|reduce(?:Right)?|find\w*|some|every|sort|toSorted|from|groupBy|replace(?:All)?|then|catch|finally|set(?:Timeout|Interval|Immediate)|on|once|subscribe|hoisted)$/

/** Inside a function nearly every callback is inline, so only these count as wrappers there. */
const WRAPS_FUNCTION = /^(?:useCallback|memo|memoize|forwardRef|debounce|throttle|fn)$/

export function localName(node: Node, text: string): LocalName | undefined {
  const declared = 'id' in node && node.id?.type === 'Identifier' ? { path: [node.id.name], binding: node } : undefined
  if (declared && node.type.endsWith('Declaration')) return declared
  return boundName(node, text) ?? declared
}

export function classOf(member: Node): Class | undefined {
  return member.parent?.type === 'ClassBody' ? (member.parent.parent as Class) : undefined
}

function boundName(node: Node, text: string): LocalName | undefined {
  const self = wrapped(node)
  const binding = self.parent
  switch (binding?.type) {
    case 'VariableDeclarator':
      return binding.id.type === 'Identifier' ? { path: [binding.id.name], binding } : undefined
    case 'AssignmentPattern':
    case 'AssignmentExpression':
      return binding.right === self ? assignedName(binding.left, binding, text) : undefined
    case 'ExportDefaultDeclaration':
      return 'id' in node && node.id ? undefined : { path: ['default'], binding }
    case 'Property':
    case 'MethodDefinition':
    case 'PropertyDefinition':
    case 'AccessorProperty': {
      if (binding.value !== self) return undefined
      const owner = localName(classOf(binding) ?? binding.parent!, text)?.path ?? []
      const accessor = 'kind' in binding && /^[gs]et$/.test(binding.kind) ? `${binding.kind} ` : ''
      return { path: [...owner, accessor + keyName(binding.key, binding.computed, text)], binding }
    }
    case 'CallExpression':
      return isWrapperCall(binding, self) && !('id' in node && node.id && binding.parent?.type !== 'VariableDeclarator')
        ? boundName(binding, text)
        : undefined
    case 'ConditionalExpression':
    case 'LogicalExpression':
      return boundName(binding, text)
    default:
      return undefined
  }
}

function isWrapperCall(call: Node & { type: 'CallExpression' }, argument: Node): boolean {
  if (call.callee === argument) return false
  const callee = lastName(call.callee) ?? ''
  if (!isFunction(unwrap(argument))) return /^(?:freeze|define[A-Z]\w*)$/.test(callee) || WRAPS_FUNCTION.test(callee)
  if (call.arguments.filter((other) => isFunction(unwrap(other))).length > 1) return false
  return closest(call, isWrittenFunction) ? WRAPS_FUNCTION.test(callee) : !RUNS_CALLBACK.test(callee)
}

function assignedName(target: Node, binding: Node, text: string): LocalName | undefined {
  const path: string[] = []
  let node = unwrap(target)
  for (; node.type === 'MemberExpression'; node = unwrap(node.object)) {
    path.unshift(keyName(node.property, node.computed, text))
  }
  if (node.type === 'Identifier') path.unshift(node.name)
  if (path[0] === 'module' && path[1] === 'exports') path.shift()
  if (path[0] === 'exports') path.splice(0, 1, ...(path.length === 1 ? ['default'] : []))
  const named = path.filter((part) => part !== 'prototype')
  return named.length > 0 ? { path: named, binding } : undefined
}

function keyName(key: Node, computed: boolean, text: string): string {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  if (key.type === 'Literal') return String(key.value)
  if (key.type === 'Identifier' && !computed) return key.name
  return `[${text.slice(key.start, key.end).replace(/\s+/g, ' ')}]`
}

/** The whole statement or member that defines a function, for showing its source. */
export function definitionOf(binding: Node): Node {
  const parent = parentOf(binding)
  const alone = parent?.type === 'VariableDeclaration' && parent.declarations.length === 1
  return parent && (alone || parent.type.startsWith('Export')) ? definitionOf(parent) : binding
}
