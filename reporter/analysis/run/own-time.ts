import { greatest } from 'd3-array'
import type { Party } from '../calls.ts'
import type { TargetFacts } from '../facts.ts'
import { LEAST_TELLING_MS } from '../findings.ts'
import { rankBy, type Ranking, sumOf } from '../ranking.ts'

/** The time in a target's own code, and in the built-ins and libraries that it calls: all that only it can save. */
export interface OwnTime {
  facts: TargetFacts
  ms: number
  /** The built-in or library function that took most of that time, if one did. */
  mostlyIn?: Party
  /** Only its first digit means anything. */
  isRough: boolean
}

const RUNS_CALLBACKS =
  /^Reflect\.|\.(?:forEach|map|flatMap|filter|reduce\w*|some|every|find\w*|from|call|apply|next|return|throw)$|^Promise\b/

/** The time and the errors of such a built-in are those of the functions that it is given, which may be targets. */
export function runsCallbacks({ kind, name }: Party): boolean {
  return kind === 'builtin' && RUNS_CALLBACKS.test(name)
}

/** Those that stand clear of the clock's noise. */
export function rankOwnTimes(called: readonly TargetFacts[]): Ranking<OwnTime> {
  const callingBack = new Set(
    called.flatMap(({ calls }) => calls.incoming.items.flatMap((party) => party.package ?? [])),
  )
  const isLeaf = (party: Party): boolean =>
    party.kind === 'builtin' ? !runsCallbacks(party) : party.kind === 'library' && !callingBack.has(party.package!)
  const all = called.map((facts): OwnTime => {
    const { selfMs, noiseMs } = facts.target.time
    const leaves = facts.calls.callees.items.filter(isLeaf)
    const ms = selfMs + sumOf(leaves, ({ timeMs }) => timeMs)
    const costliest = greatest(leaves, ({ timeMs }) => timeMs)
    const mostlyIn = costliest && costliest.timeMs > Math.max(ms / 2, LEAST_TELLING_MS) ? costliest : undefined
    return { facts, ms, mostlyIn, isRough: facts.time.digits === 1 || noiseMs > ms / 10 }
  })
  return rankBy(all, ({ facts, ms }) => (ms > 2 * facts.target.time.noiseMs ? ms : 0))
}
