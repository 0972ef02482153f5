import type { ThrowStatement, TryStatement } from 'oxc-parser'
import { unmapped } from './anchors.ts'
import { probe } from './scope.ts'
import type { Scope } from './scope.ts'
import { ERROR } from './shell.ts'

/** How the path goes on when a `try` catches an exception from somewhere other than a `throw`. */
export interface CatchEdge {
  /** The path so far and the index of the `try`, as arguments. */
  interrupted: string
  jump: string
}

export function editThrow(scope: Scope, node: ThrowStatement): void {
  const site = scope.addSite(node, { kind: 'throw', at: node.start })
  scope.wrap(node.argument, 'role', `${scope.frame}.at((`, `), ${probe('site', site)})`)
}

/** An inner `try` of ours sees the exception first, whatever the user's `catch` binds it to. */
export function editTry(
  scope: Scope,
  { block, handler, finalizer }: TryStatement,
  edge?: CatchEdge,
  onCatch = '',
): void {
  const { frame, edits } = scope
  if (handler) {
    const caught = edge
      ? `if (${frame}.caught(${ERROR}, ${edge.interrupted})) { ${edge.jump} }`
      : `${frame}.caught(${ERROR});`
    const closing = unmapped(`} catch (${ERROR}) { ${onCatch} ${caught} throw ${ERROR}; }`)
    edits.wrap({ start: block.start + 1, end: block.end - 1 }, 'shell', unmapped('try {'), closing)
  }
  if (finalizer && scope.owner !== undefined) {
    const opening = unmapped(`const __cer_aside = ${frame}.setAside();`)
    const closing = unmapped(`;${frame}.proceed(__cer_aside);`)
    edits.wrap({ start: finalizer.start + 1, end: finalizer.end - 1 }, 'shell', opening, closing)
  }
}
