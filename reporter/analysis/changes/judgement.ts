import type { Profile } from '../../profile/model.ts'
import type { Sides } from '../../profile/pairing.ts'
import { compareProfiles, type Comparison } from './comparison.ts'
import { type Review, reviewOf } from './review.ts'

export type Judgement = Review | Comparison

/** By outcomes where the profiles are those of one `compare`, and else by counts. */
export function judge(profiles: Sides<Profile>): Judgement {
  return reviewOf(profiles) ?? compareProfiles(profiles.base, profiles.head)
}

/** Whether it is worth a new comment. */
export function isNews({ judgedBy, verdict, brokenBudgets }: Judgement): boolean {
  const byVerdict = judgedBy === 'counts' ? verdict !== 'unchanged' : verdict === 'changed' || verdict === 'unproven'
  return byVerdict || brokenBudgets.length > 0
}
