import type { ThrowStatement, TryStatement } from 'oxc-parser'
import { unmapped } from './anchors.ts'
import { PROBES, RESUMABLE, STEP, STEP_DONE, stepTo } from './probes.ts'
import type { Scope } from './scope.ts'
import { ERROR, THREW } from './shell.ts'

/** How the path goes on when a `try` catches an exception from somewhere other than a `throw`. */
export interface CatchEdge {
  /** The path so far and the index of the `try`, as arguments. */
  interrupted: string
  jump: string
}

export function editThrow(scope: Scope, node: ThrowStatement): void {
  const site = scope.addSite(node, { kind: 'throw', at: node.start })
  scope.wrap(node.argument, 'role', `${PROBES}.pass((`, `), ${stepTo(site)})`)
}

/** An inner `try` of ours sees the exception first, whatever the user's `catch` binds it to. */
export function editTry(
  scope: Scope,
  { block, handler, finalizer }: TryStatement,
  edge?: CatchEdge,
  onCatch = '',
): void {
  const { edits } = scope
  const wake = scope.isResumable ? `${RESUMABLE}.wake();` : ''
  const endStep = scope.owner === undefined ? '' : `${PROBES}.after(0, ${STEP_DONE});`
  if (handler) {
    const jump = edge ? `if (${PROBES}.exits.caught(${STEP}, ${edge.interrupted})) { ${edge.jump} }` : ''
    const closing = unmapped(`} catch (${ERROR}) {`, onCatch, THREW, wake, jump, endStep, `throw ${ERROR}; }`)
    edits.wrap({ start: block.start + 1, end: block.end - 1 }, 'shell', unmapped('try {'), closing)
  }
  if (finalizer && scope.owner !== undefined) {
    // What was under way is put aside, and goes on when the block ends.
    const opening = unmapped(`const __cer_aside = ${STEP};`, wake, endStep)
    const closing = unmapped(`;${endStep} ${STEP} = __cer_aside;`)
    edits.wrap({ start: finalizer.start + 1, end: finalizer.end - 1 }, 'shell', opening, closing)
  }
}
