import type { Profile, Target } from '../../profile/model.ts'
import type { Sides } from '../../profile/pairing.ts'
import { outgoingDiffers, type Workload, workloadOf } from './workload.ts'

export type Breach = { id: string; name: string } & (
  | { budget: 'mustBeReached' }
  | { budget: 'maxDepth'; limit: number; depth: number; atLeast: boolean; test?: string }
  | { budget: 'maxOutgoingPerCall'; limit: number; outgoing: number; calls: number }
  | ({ budget: 'maxGrowthPercent'; limit: number; of: 'calls' | 'outgoing' } & Sides<number>)
)

/** The budgets that one profile breaks by itself. Part of a run can prove a depth, but no average and no "never". */
export function breachesOf({ targets, functions, complete }: Profile): Breach[] {
  const names = new Map(functions.map(({ id, name }) => [id, name]))
  const breaches: Breach[] = []
  for (const target of targets) {
    if (!target.budget) continue
    const { maxDepth = Infinity, maxOutgoingPerCall = Infinity, mustBeReached } = target.budget
    const { calls, outgoing, deepest } = workloadOf(target)
    const who = { id: target.id, name: names.get(target.id)! }
    if (deepest > maxDepth) {
      const test = target.tests.find((share) => share.deepest >= deepest)?.name
      const atLeast = target.recursion.depthCapped
      breaches.push({ ...who, budget: 'maxDepth', limit: maxDepth, depth: deepest, atLeast, test })
    }
    if (!complete || target.notRecorded) continue
    if (mustBeReached && calls === 0) breaches.push({ ...who, budget: 'mustBeReached' })
    if (outgoing / calls > maxOutgoingPerCall) {
      breaches.push({ ...who, budget: 'maxOutgoingPerCall', limit: maxOutgoingPerCall, outgoing, calls })
    }
  }
  return breaches
}

/** A function that the same tests did not reach in the base has nothing to grow from. */
export function growthBreaches({ id, budget }: Target, name: string, work: Sides<Workload>): Breach[] {
  const limit = budget?.maxGrowthPercent
  if (limit === undefined || work.base.calls === 0) return []
  return (['calls', 'outgoing'] as const)
    .filter((of) => of === 'calls' || outgoingDiffers(work))
    .map((of) => ({
      id,
      name,
      budget: 'maxGrowthPercent' as const,
      limit,
      of,
      base: work.base[of],
      head: work.head[of],
    }))
    .filter(({ base, head }) => 100 * (head - base) > limit * base)
}
