// What a target led to apart from its own calls.
import type { Nested, Target } from '../profile/model.ts'
import { type Party, partyOf } from './calls.ts'
import type { Lookup } from './lookup.ts'
import { rankByCalls } from './ranking.ts'

export interface NestedFacts {
  /** The functions in it that are targets too. */
  withPages: (Nested & { page: string })[]
  /** Its callbacks that ran, or went on running, after it had finished. */
  late: (Nested & { callees: Party[] })[]
  /** Targets that name it as a caller more often than it names them, with the difference as their `calls`. */
  reached: Party[]
}

export function analyseNested(target: Target, lookup: Lookup): NestedFacts {
  const { nested = [] } = target
  const named = new Map(target.callees.map(({ id, calls }) => [id, calls]))
  const reached = [...lookup.calledBy(target.id)].flatMap(([id, calls]) => {
    const unnamed = id === target.id ? 0 : calls - (named.get(id) ?? 0)
    const name = lookup.function(id)?.name ?? id
    return unnamed > 0 ? partyOf({ kind: 'function', name, id, calls: unnamed, timeMs: 0, sites: [] }, lookup) : []
  })
  return {
    withPages: nested.flatMap((each) => {
      const page = lookup.page(each.id)
      return page ? { ...each, page } : []
    }),
    late: nested
      .filter(({ lateRuns, lateCallees }) => lateRuns + lateCallees.length > 0)
      .map((each) => ({ ...each, callees: each.lateCallees.map((callee) => partyOf(callee, lookup)) })),
    reached: rankByCalls(reached).items,
  }
}
