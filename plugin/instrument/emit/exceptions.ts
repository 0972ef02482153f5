import type { BlockStatement, ThrowStatement, TryStatement } from 'oxc-parser'
import { contains } from '../../targets/ast.ts'
import type { Span } from '../../targets/ast.ts'
import { unmapped } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, code, hole, member } from './code.ts'
import { ERROR, NOTHING_PENDING, PENDING, PROBES, variable } from './variables.ts'

export const RESTORE_MESSAGE: string = `${call(member(PROBES, 'messages'), 'threw', ERROR, PENDING)};`

/** `isFollowed` if the path graph has an edge for it. */
export function editThrow(body: BodyEditor, node: ThrowStatement, isFollowed: boolean): void {
  const site = body.addSite(node, { kind: 'throw', followed: isFollowed || undefined })
  body.wrap(node.argument, 'role', body.pass(hole(), body.pend(site)))
}

/**
 * An inner `try` of ours sees the exception first, whatever the user's `catch` binds it to. `jump` puts the path where
 * the handler starts. `forgetResult` is for a `finally` block that throws after a `return`.
 */
export function editTry(
  body: BodyEditor,
  { block, handler, finalizer }: TryStatement,
  jump = '',
  forgetResult = '',
): void {
  const wake = body.suspensions ? `${call(body.suspensions, 'wake')};` : ''
  const endCall = body.keepsState ? `${call(PROBES, 'after', code('0'), code(NOTHING_PENDING))};` : ''
  if (handler) {
    const closing = unmapped(
      `} catch (${ERROR}) {`,
      contains(block, ({ type }) => type === 'ReturnStatement') ? forgetResult : '',
      RESTORE_MESSAGE,
      wake,
      jump && `if (${call(member(PROBES, 'exits'), 'caught', PENDING)}) { ${jump} }`,
      endCall,
      `throw ${ERROR}; }`,
    )
    body.edits.wrap(insideOf(block), 'shell', unmapped('try {'), closing)
  }
  if (finalizer && (body.keepsState || wake)) {
    // What was pending is put aside, and goes on when the block ends.
    const aside = variable('aside')
    const opening = unmapped(`const ${aside} = ${PENDING};`, wake, endCall)
    body.edits.wrap(insideOf(finalizer), 'shell', opening, unmapped(`;${endCall} ${PENDING} = ${aside};`))
  }
}

export function insideOf({ start, end }: BlockStatement): Span {
  return { start: start + 1, end: end - 1 }
}
