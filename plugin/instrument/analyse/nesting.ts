// Edits deepen what they wrap, and our analysis, Vite and the engine all recurse through the code.
import type { Node, Program } from 'oxc-parser'
import { isCall, isFunction, walk } from '../../targets/ast.ts'

const MOST_LEVELS = 500
const MOST_CALLS = 100

export const TOO_DEEP = `it nests more than ${MOST_LEVELS} levels of syntax or chains more than ${MOST_CALLS} calls`

/** The functions that must not be edited. */
export function findTooDeep(program: Program): Set<Node> {
  const found = new Set<Node>()
  const around: { node: Node; calls: number }[] = []
  walk(program, (node) => {
    while (around.length > 0 && around.at(-1)!.node !== node.parent) around.pop()
    const calls = (around.at(-1)?.calls ?? 0) + Number(isCall(node))
    around.push({ node, calls })
    if (around.length <= MOST_LEVELS && calls <= MOST_CALLS) return true
    for (const level of around) if (isFunction(level.node)) found.add(level.node)
    walk(node, (inner) => {
      if (isFunction(inner)) found.add(inner)
    })
    return false
  })
  return found
}
