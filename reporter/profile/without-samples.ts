import type { Profile, Variable } from './model.ts'

const LARGEST_EXACT = 100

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
  const hidden = (bound: number): boolean => Math.abs(bound) > LARGEST_EXACT
  const roundUp = (bound: number): number =>
    bound > 0 ? 10 ** Math.ceil(Math.log10(bound)) : -(10 ** Math.floor(Math.log10(-bound)))
  return {
    ...variable,
    samples: [],
    numbers: numbers && {
      min: hidden(numbers.min) ? -roundUp(-numbers.min) : numbers.min,
      max: hidden(numbers.max) ? roundUp(numbers.max) : numbers.max,
      minRounded: hidden(numbers.min),
      maxRounded: hidden(numbers.max),
    },
  }
}
