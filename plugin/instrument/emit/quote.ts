import type { Node } from 'oxc-parser'
import { unwrap } from '../../targets/ast.ts'

const OPAQUE = '(intermediate value)'

/** Spells an identifier. `isCalled` matters because Vite writes a called import as `(0, module.name)`. */
export type Spell = (name: string, isCalled: boolean) => string

/** An expression as V8 quotes it in an error message. */
export function quote(expression: Node, spell: Spell, isCalled = false): string {
  const node = unwrap(expression)
  const part = (child: Node | null): string => (child ? quote(child, spell) : OPAQUE)
  switch (node.type) {
    case 'Identifier':
      return spell(node.name, isCalled && node === expression)
    case 'ThisExpression':
      return 'this'
    case 'Literal':
      return typeof node.value === 'string' ? `"${node.value}"` : 'regex' in node ? node.raw! : String(node.value)
    case 'TemplateLiteral':
      return node.expressions.length === 0 ? `"${node.quasis[0].value.cooked}"` : node.expressions.map(part).join('')
    case 'MemberExpression': {
      const object = part(node.object) + (node.optional ? '?.' : '')
      const key = unwrap(node.property)
      if (key.type === 'PrivateIdentifier') return `${object}[#${key.name}]`
      const name = node.computed ? key.type === 'Literal' && key.value : key.type === 'Identifier' && key.name
      return typeof name === 'string' ? `${object}${node.optional ? '' : '.'}${name}` : `${object}[${part(key)}]`
    }
    case 'CallExpression':
      return `${quote(node.callee, spell, true)}(...)`
    case 'TaggedTemplateExpression':
      return `${quote(node.tag, spell, true)}(...)`
    case 'ImportExpression':
      return `import(${part(node.source)})`
    case 'ArrayExpression':
      return `[${node.elements.map(part).join(',')}]`
    case 'SpreadElement':
      return `(...${part(node.argument)})`
    case 'ObjectExpression':
      return `{${OPAQUE.repeat(node.properties.length)}}`
    case 'ConditionalExpression':
      return OPAQUE.repeat(3)
    case 'AssignmentExpression':
      return part(node.left)
    case 'SequenceExpression':
      return `(${node.expressions.map(part).join(' , ')})`
    case 'UnaryExpression':
      return `(${node.operator}${/\w/.test(node.operator) ? ' ' : ''}${part(node.argument)})`
    case 'UpdateExpression':
      return node.prefix ? `(${node.operator}${part(node.argument)})` : `(${part(node.argument)}${node.operator})`
    case 'BinaryExpression':
    case 'LogicalExpression': {
      if (node.operator.startsWith('!')) return `(!(${part(node.left)} =${node.operator.slice(1)} ${part(node.right)}))`
      const left = unwrap(node.left)
      const continues = left.type === node.type && left.operator === node.operator && !/[<>=]|in/.test(node.operator)
      return `${continues ? part(left).slice(0, -1) : `(${part(left)}`} ${node.operator} ${part(node.right)})`
    }
    default:
      return OPAQUE
  }
}
