import type { Node, TryStatement } from 'oxc-parser'
import { isClass, isFunction, walk } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import type { SourceFile } from '../targets/source-file.ts'
import { anchor } from './anchors.ts'
import { keepAnonymous } from './anonymous.ts'
import { isCall, mustStayAsWritten } from './call-shapes.ts'
import type { Call } from './call-shapes.ts'
import { CallEditor } from './calls.ts'
import { editThrow } from './exceptions.ts'
import type { Scope } from './scope.ts'
import { editSubject } from './subjects.ts'
import { editAwaitedReturn, editForAwait, editSuspension } from './suspensions.ts'

/** What one function's body holds, apart from the functions in it. */
export interface Body {
  calls: Call[]
  /** Code that runs where no variable of ours is in reach, or that must not be edited. */
  untouchable: Node[]
  functions: FunctionNode[]
  tries: TryStatement[]
  returned: Node[]
  nodes: Node[]
}

export function readBody(source: SourceFile, fn: FunctionNode): Body {
  const root = fn.body!
  const body: Body = { calls: [], untouchable: [...fn.params], functions: [], tries: [], returned: [], nodes: [] }
  if (root.type !== 'BlockStatement') body.returned.push(root)
  walk(root, (node) => {
    if (isFunction(node)) body.functions.push(node)
    else if (runsApart(node) || (isCall(node) && mustStayAsWritten(source, node))) body.untouchable.push(node)
    else body.nodes.push(node)
    return body.nodes.at(-1) === node
  })
  for (const node of body.nodes) {
    if (isCall(node)) body.calls.push(node)
    else if (node.type === 'TryStatement') body.tries.push(node)
    else if (node.type === 'ReturnStatement' && node.argument) body.returned.push(node.argument)
  }
  return body
}

function runsApart(node: Node): boolean {
  const { parent } = node
  const isFieldValue =
    (parent?.type === 'PropertyDefinition' || parent?.type === 'AccessorProperty') && parent.value === node
  return isFieldValue || node.type === 'StaticBlock' || node.type === 'Decorator' || node.type === 'TSEnumDeclaration'
}

/** Hooks every call, suspension and `throw` of a target or of one of its inline callbacks. */
export function editEvents(scope: Scope, body: Body): void {
  editCalls(scope, body)
  for (const node of body.nodes) {
    if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') editSuspension(scope, node)
    else if (node.type === 'ForOfStatement' && node.await) editForAwait(scope, node)
    else if (node.type === 'ThrowStatement') editThrow(scope, node)
    editSubject(scope, node)
  }
  if (scope.node.async && scope.node.generator) for (const value of body.returned) editAwaitedReturn(scope, value)
}

export function editCalls(scope: Scope, { calls, functions, nodes }: Body): void {
  const editor = new CallEditor(scope)
  for (const call of calls) editor.edit(call)
  editor.liftOptionalLinks()
  keepAnonymous(scope, functions, nodes.filter(isClass))
}

/** Without semicolons, a statement that now starts or ends with a parenthesis would run into its neighbour. */
export function keepStatementsApart({ edits }: Scope, { nodes }: Body): void {
  for (const node of nodes) {
    const isExpression = node.type === 'ExpressionStatement'
    if (isExpression && edits.wrapsExpressionFrom(node.start))
      edits.wrap(node, 'statement', `${anchor(node.start)}0,`, '')
    const takesSemicolon =
      isExpression ||
      node.type === 'ReturnStatement' ||
      node.type === 'ThrowStatement' ||
      (node.type === 'VariableDeclaration' && !node.parent!.type.startsWith('For'))
    if (takesSemicolon && edits.wrapsExpressionUpTo(node.end)) edits.wrap(node, 'statement', '', ';')
  }
}
