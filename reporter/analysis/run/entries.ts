import type { Party } from '../calls.ts'
import type { TargetFacts } from '../facts.ts'
import type { Lookup } from '../lookup.ts'
import { sumOf } from '../ranking.ts'

/** A target through which the tests reach the others. */
export interface Entry {
  facts: TargetFacts
  /** From test code or a library. */
  calls: number
  /** About how many tests enter here. */
  tests: number
  /** The library that made most of them, as React does for a component. */
  library?: string
  /** How many other targets it calls, directly or not. */
  leadsTo: number
}

/** Only these have their reach worked out, which takes a walk over the whole run for each. */
const MOST_CANDIDATES = 100

export function isTestCode({ kind, name, info }: Party, lookup: Lookup): boolean {
  if (kind === 'test' || (kind === 'library' && name === 'vitest')) return true
  return lookup.isTestFile(kind === 'module' ? name : info?.file)
}

/** A main entry is used by many tests and leads far. */
export function findEntries(called: readonly TargetFacts[], lookup: Lookup): Entry[] {
  const candidates = called.flatMap((facts) => {
    const callers = facts.calls.callers.items.filter((party) => party.kind === 'library' || isTestCode(party, lookup))
    if (callers.length === 0) return []
    const calls = sumOf(callers, (party) => party.calls)
    const library = isTestCode(callers[0], lookup) ? undefined : callers[0].name
    return { facts, calls, library, tests: Math.min(calls, facts.target.tests.length) }
  })
  return candidates
    .sort((a, b) => b.tests - a.tests)
    .slice(0, MOST_CANDIDATES)
    .map((entry) => ({ ...entry, leadsTo: reach(entry.facts.target.id, lookup) }))
    .sort((a, b) => b.tests * Math.log(2 + b.leadsTo) - a.tests * Math.log(2 + a.leadsTo))
}

function reach(start: string, lookup: Lookup): number {
  const reached = new Set([start])
  for (const id of reached) {
    for (const callee of lookup.target(id)!.callees) if (lookup.target(callee.id)) reached.add(callee.id!)
  }
  return reached.size - 1
}
