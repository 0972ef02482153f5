import { greatest } from 'd3-array'
import { type Party, runsCallbacks } from '../calls.ts'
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
  /** It rests on a sample of the calls, or of what happened within them. */
  isEstimate: boolean
}

/** Those that stand clear of the clock's noise. */
export function rankOwnTimes(called: readonly TargetFacts[]): Ranking<OwnTime> {
  const callingBack = new Set(
    called.flatMap(({ calls }) => calls.incoming.items.flatMap((party) => party.package ?? [])),
  )
  const isLeaf = (party: Party, { nested }: TargetFacts): boolean => {
    // A built-in such as `map` holds the time of the targets that it ran, which have rows of their own.
    if (party.kind === 'builtin') return !runsCallbacks(party) || nested.reached.length === 0
    return party.kind === 'library' && !callingBack.has(party.package!)
  }
  const all = called.map((facts): OwnTime => {
    const { selfMs, noiseMs, splitEstimated = false } = facts.target.time
    const leaves = facts.calls.callees.items.filter((party) => isLeaf(party, facts))
    const ms = selfMs + sumOf(leaves, ({ timeMs }) => timeMs)
    const costliest = greatest(
      leaves.filter((party) => !runsCallbacks(party)),
      ({ timeMs }) => timeMs,
    )
    const mostlyIn = costliest && costliest.timeMs > Math.max(ms / 2, LEAST_TELLING_MS) ? costliest : undefined
    return {
      facts,
      ms,
      mostlyIn,
      isRough: facts.time.digits === 1 || noiseMs > ms / 10,
      isEstimate: facts.time.sampled || splitEstimated,
    }
  })
  return rankBy(all, ({ facts, ms }) => (ms > 2 * facts.target.time.noiseMs ? ms : 0))
}
