import type { CallExpression, NewExpression, Node, TaggedTemplateExpression } from 'oxc-parser'
import { contains, headName, lastName, parentOf, receiverOf, unwrap, wrapped } from '../targets/ast.ts'
import type { SourceFile } from '../targets/source-file.ts'

export type Call = CallExpression | NewExpression | TaggedTemplateExpression

const VITEST_MACRO = /^(?:mock|unmock|doMock|doUnmock|hoisted|importActual|importMock)$/
const VUE_MACRO = /^(?:define(?:Props|Emits|Model|Options|Slots|Expose)|withDefaults)$/
const TRIVIA = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y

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

export function nextToken({ text }: SourceFile, offset: number): number {
  TRIVIA.lastIndex = offset
  return offset + TRIVIA.exec(text)![0].length
}

/** A call whose arguments a compiler moves elsewhere, away from any variable of ours. */
export function isHoistingMacro({ file }: SourceFile, node: Node): boolean {
  return file.endsWith('.vue') && node.type === 'CallExpression' && VUE_MACRO.test(lastName(node.callee) ?? '')
}

/** A call that the engine, Vite or a compiler recognises by its exact shape. */
export function mustStayAsWritten(source: SourceFile, call: Call): boolean {
  const callee = unwrap(calleeOf(call))
  const head = headName(callee) ?? ''
  const name = lastName(callee) ?? ''
  const readsMeta = (node: Node): boolean => node.type === 'MetaProperty' && node.meta.name === 'import'
  if (callee.type === 'Identifier' && name === 'eval') return true
  if (callee.type === 'ChainExpression') return true
  if (head === 'vi' || head === 'vitest') return VITEST_MACRO.test(name)
  if (call.type === 'NewExpression' && /^(?:URL|(?:Shared)?Worker)$/.test(name)) return contains(call, readsMeta)
  if (/^import\.meta\.(?:\w+|hot\??\.\w+)$/.test(source.text.slice(callee.start, callee.end))) return true
  return /\.svelte(?:\.[jt]s)?$/.test(source.file) && head.startsWith('$')
}

/** The engine words a failure differently for each: a `for await`, a spread argument, a `yield*`, and all others. */
export type Iteration = 'async' | 'argument' | 'delegated' | 'plain'

/** How the result of an expression is iterated as soon as it is there, if it is. */
export function iterationOf(node: Node): Iteration | undefined {
  const parent = parentOf(node)
  switch (parent?.type) {
    case 'ForOfStatement':
      if (parent.right !== wrapped(node)) return undefined
      return parent.await ? 'async' : 'plain'
    case 'YieldExpression':
      return parent.delegate ? 'delegated' : undefined
    case 'SpreadElement':
      if (parent.parent!.type === 'ObjectExpression') return undefined
      return isCall(parent.parent!) ? 'argument' : 'plain'
    default:
      return patternFor(node)?.type === 'ArrayPattern' ? 'plain' : undefined
  }
}

/** The pattern that an expression is destructured by. */
export function patternFor(node: Node): Node | undefined {
  const parent = parentOf(node)
  const self = wrapped(node)
  let pattern: Node | undefined
  if (parent?.type === 'VariableDeclarator' && parent.init === self) pattern = parent.id
  const assigns = parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern'
  if (assigns && parent.right === self) pattern = parent.left
  return pattern?.type === 'ArrayPattern' || pattern?.type === 'ObjectPattern' ? pattern : undefined
}

/** The nearest `?.` at or under a node, within one chain. */
export function optionalLink(node: Node): Node | undefined {
  if (node.type !== 'MemberExpression' && node.type !== 'CallExpression' && node.type !== 'TSNonNullExpression') {
    return undefined
  }
  return 'optional' in node && node.optional ? node : optionalLink(receiverOf(node)!)
}
