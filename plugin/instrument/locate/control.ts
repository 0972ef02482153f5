// Path numbers come from the source. They hold for the compiled code only if that takes the same turns.
import type { Node } from 'oxc-parser'
import { contains, isLoop } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import type { Pairs } from './pairs.ts'
import { chainOf } from './shape.ts'

const JUMP = /^(?:Return|Break|Continue)Statement$/

/** `turns` are the compiled nodes, all in the function's own body, at which the source's paths branch or jump. */
export function takesSameTurns(pairs: Pairs, fn: FunctionNode, turns: Node[]): boolean {
  const isForeign = (node: Node): boolean => pairs.writtenOf(chainOf(node)) === undefined
  const choicesAround = (node: Node): Node[] => {
    const found: Node[] = []
    for (let outer = node.parent!; outer !== fn; outer = outer.parent!) if (isChoice(outer)) found.push(outer)
    return found
  }
  // A compiler may end the body with a `return` of its own.
  const leavesEarly = (node: Node): boolean => JUMP.test(node.type) && isForeign(node) && choicesAround(node).length > 0
  return !turns.some((turn) => choicesAround(turn).some(isForeign)) && !contains(fn.body!, leavesEarly)
}

function isChoice(node: Node): boolean {
  return isLoop(node) || /^(?:(?:If|Switch)Statement|(?:Conditional|Logical)Expression)$/.test(node.type)
}
