import type { Node } from 'oxc-parser'
import { unwrap } from '../../targets/ast.ts'

/** Where a site stands in the source. In a chain that spans lines, a call stands at its method's name. */
export function siteOffset(node: Node): number {
  if (node.type === 'TaggedTemplateExpression') return node.quasi.start
  if (node.type !== 'CallExpression') return node.start
  const callee = unwrap(node.callee)
  return callee.type === 'MemberExpression' && !callee.computed ? callee.property.start : node.callee.end - 1
}
