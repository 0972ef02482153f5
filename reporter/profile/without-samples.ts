import { type PublicRange, publicRange } from '../../common/scales.ts'
import type { Profile, Variable } from './model.ts'

/** The profile as `values: 'shapes'` would have left it, for text that goes to a wider audience than the pages. */
export function withoutSamples(profile: Profile): Profile {
  if (profile.values === 'shapes') return profile
  const targets = profile.targets.map((target) => ({
    ...target,
    values: { ...target.values, variables: target.values.variables.map(shapeOf) },
  }))
  return { ...profile, values: 'shapes', targets }
}

function shapeOf({ numbers, ...variable }: Variable): Variable {
  return { ...variable, samples: [], numbers: numbers && rounded(numbers) }
}

/** In a merged profile a bound may be rounded already. */
function rounded({ min, max, minRounded, maxRounded }: PublicRange): PublicRange {
  const range = publicRange(min, max, false)
  return { ...range, minRounded: minRounded || range.minRounded, maxRounded: maxRounded || range.maxRounded }
}
