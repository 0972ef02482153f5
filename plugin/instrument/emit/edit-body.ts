// Makes all the edits to one placed body.
import type { Node, SwitchCase, SwitchStatement, TryStatement } from 'oxc-parser'
import type { PathKey } from '../../protocol/hooks.ts'
import { calleeOf, isCall, optionalLink } from '../../targets/ast.ts'
import type { Loop } from '../../targets/ast.ts'
import { mustStayAsWritten, rootOf } from '../locate/headers.ts'
import type { PlacedBody } from '../locate/placement.ts'
import { iterationOf } from '../locate/quoting.ts'
import { anchor } from './anchors.ts'
import { keepAnonymous } from './anonymous.ts'
import { BodyEditor } from './body-editor.ts'
import { CallEditor } from './calls.ts'
import { call, hole, literal, member } from './code.ts'
import { callbackShell, plainShell, targetShell } from './entries.ts'
import { editThrow, editTry } from './exceptions.ts'
import { editAssignment, editOperand, editOptional, editValue } from './expression-points.ts'
import { editHeaderCall } from './header-calls.ts'
import type { ModuleEditor } from './module-editor.ts'
import { observeBody } from './observing.ts'
import { addShell } from './shell.ts'
import { StatementEditor } from './statement-points.ts'
import { editSubject, showsEdits } from './subjects.ts'
import { editSuspensions } from './suspensions.ts'
import { watchValues } from './values.ts'

export function editBody(module: ModuleEditor, placed: PlacedBody): void {
  const body = new BodyEditor(module, placed)
  const statements = new StatementEditor(body)
  for (const found of placed.points) editPoint(body, statements, found)
  if (body.isHeader) editHeader(body)
  else editFunction(body, statements)
}

function editPoint(body: BodyEditor, statements: StatementEditor, { point, node }: PlacedBody['points'][number]): void {
  switch (point.kind) {
    case 'operand':
      return editOperand(body, point, node, statements.path)
    case 'optional':
      return editOptional(body, point, node)
    case 'assignment':
      return editAssignment(body, point, node, statements.path)
    case 'value':
      return editValue(body, point.counter, node)
    case 'statement':
      return statements.editStatement(point.counter, node)
    case 'declarator':
      return statements.editDeclarator(point.counter, node)
    case 'case':
      return statements.editCase(point.counter, node as SwitchCase)
    case 'jump':
      return statements.editJump(point, node)
    case 'loop':
      return statements.editLoop(point, node as Loop)
    case 'switch':
      return statements.editSwitch(point, node as SwitchStatement)
    case 'try':
      return statements.editTry(point, node as TryStatement)
  }
}

/** Every call gets a site, since one without could quote the edits to another in an error message. */
function editHeader(body: BodyEditor): void {
  for (const node of body.nodes)
    if (isCall(node) && rootOf(node) && !mustStayAsWritten(node)) editHeaderCall(body, node)
  if (!body.placed.target) return
  const target = member(body.probes, 'target')
  body.wrap(body.placed.node, 'header', call(target, 'leaveHeader', call(target, 'enterHeader'), hole()))
}

function editFunction(body: BodyEditor, statements: StatementEditor): void {
  const { placed, nodes, fn } = body
  const returned = fn.body!.type === 'BlockStatement' ? nodes.flatMap(returnedBy) : [fn.body!]
  const observe = placed.isObserved ? observeBody(body, returned) : undefined
  if (body.suspensions) editSuspensions(body, returned)
  editCalls(body)
  const values = placed.kind === 'target' ? watchValues(body, placed.target!.values, returned) : undefined
  const followedJumps = new Set(placed.points.flatMap(({ point, node }) => (point.kind === 'jump' ? node : [])))
  for (const node of nodes) {
    if (node.type === 'ThrowStatement' && body.keepsState) editThrow(body, node, followedJumps.has(node))
    if (node.type === 'TryStatement') editTry(body, node, statements.jumpsToHandlers.get(node), values?.forgetResult)
    editSubject(body, node)
  }
  keepAnonymous(body)
  keepStatementsApart(body)
  const path = statements.path?.key ?? literal(0 as PathKey & number)
  const shell = values
    ? targetShell(body, path, values)
    : placed.kind === 'callback'
      ? callbackShell(body)
      : plainShell(body)
  addShell(body, observe?.(shell) ?? shell)
}

function returnedBy(node: Node): Node | Node[] {
  return node.type === 'ReturnStatement' && node.argument ? node.argument : []
}

/** A call that we do not count still gets a site if its callee is edited: that keeps its `this` and its message. */
function editCalls(body: BodyEditor): void {
  const editor = new CallEditor(body)
  // Inner calls first, so that an outer one sees their edits.
  for (const node of body.nodes.toReversed()) {
    if (!isCall(node) || mustStayAsWritten(node, false)) continue
    const link = optionalLink(node)
    const isEdited = (): boolean => (link !== undefined && body.counted.has(link)) || showsEdits(body, calleeOf(node))
    // In a `for await`, our hook around a call changes how the engine words its failure.
    const isHooked = body.suspensions !== undefined && iterationOf(node) === 'async'
    if (body.placed.calls.has(node) || isHooked || isEdited()) editor.edit(node)
  }
  editor.liftOptionalLinks()
}

/** Without semicolons, a statement that now starts or ends with a parenthesis would run into its neighbour. */
function keepStatementsApart({ edits, nodes }: BodyEditor): void {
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
