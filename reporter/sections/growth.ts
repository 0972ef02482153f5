import type { TargetFacts } from '../analysis/facts.ts'
import { isSteep, type Trend } from '../analysis/growth.ts'
import { barChart, code, given, paragraph, type Phrase, say, section, words } from '../framework/index.ts'
import type { Growth } from '../profile/model.ts'
import { ownLineNumbers } from './phrases/mentions.ts'
import { digits, duration, series } from './wording.ts'

const UNITS: Record<Growth['kind'], { property: string; noun: string }> = {
  array: { property: 'length', noun: 'item' },
  string: { property: 'length', noun: 'character' },
  collection: { property: 'size', noun: 'item' },
}

const POWERS: Partial<Record<number, string>> = { 2: 'the square of', 3: 'the cube of' }

/** `about with the square of items.length`. */
function rate({ shape, exponent, parameters, measure }: Trend): Phrase {
  const [size, ...others] = parameters.map(({ name, kind }) => code(`${name}.${UNITS[kind].property}`))
  const sizes = [size, others.length > 0 && words` (or of ${series(others, 'or')}, which grew alike)`]
  if (shape === 'linear') return words`about in step with ${sizes}`
  if (shape === 'above linear') return words`a little faster than ${sizes}`
  if (shape === 'exponential') return words`exponentially with ${sizes}`
  // Past the square, a time owes as much to caches and the garbage collector as to the code.
  if (measure === 'time' && exponent > 2.25) return words`faster than the square of ${sizes}`
  const power = Math.abs(exponent - Math.round(exponent)) <= 0.25 && POWERS[Math.round(exponent)]
  return power ? words`about with ${power} ${sizes}` : words`about with ${sizes} to the power ${exponent.toFixed(1)}`
}

/** The bars show the cost of each item, so that they are level for linear growth and rise for anything worse. */
function plot({ points, parameters, measure }: Trend): Phrase {
  const { noun } = UNITS[parameters[0].kind]
  const scale = measure === 'time' ? 1000 : 1
  return barChart({
    text: `from ${digits(points[0].size)} to ${digits(points.at(-1)!.size)} ${noun}s`,
    title: `${measure === 'time' ? 'Time' : 'Work'} for Each ${noun === 'item' ? 'Item' : 'Character'}, by Size`,
    bars: points.map(({ size, cost }) => ({
      category: digits(size),
      value: Number(((scale * cost) / size).toPrecision(2)),
    })),
    colors: measure === 'time' ? ['yellow', 'yellow'] : ['green', 'green'],
    categoryLabel: `Size in ${noun}s`,
    valueLabel: `${measure === 'time' ? 'µs' : 'Loop trips and calls'} for each ${noun}`,
  })
}

/** `Its work grew about with the square of items.length, from 4 to 128 items.` */
export function grew(trend: Trend): Phrase {
  return words`Its ${trend.measure} grew ${rate(trend)}, ${plot(trend)}.`
}

export function lineThatGrows({ line, measure }: Trend): Phrase {
  if (line === undefined) return undefined
  return words` ${measure === 'work' ? 'Its busiest loop or call is on' : 'Most of the time went to'} ${ownLineNumbers([line])}.`
}

function extremes({ points, measure }: Trend): string {
  const [first, last] = [points[0], points.at(-1)!].map(({ cost }) =>
    measure === 'time' ? duration(cost) : digits(cost),
  )
  return measure === 'time'
    ? `The fastest call took ${first} at the smallest of those sizes and ${last} at the largest. Its loop trips and calls do not show that growth.`
    : `Work is loop trips, runs of callbacks and calls of targets, its callees’ included: up to ${first} at the smallest of those sizes and ${last} at the largest. What happens inside a built-in is not counted.`
}

const trendInWords = paragraph<TargetFacts>('growth', [
  given(
    'has a trend',
    ({ trend }: TargetFacts) => trend,
    say((trend) => words`${grew(trend)}${isSteep(trend) && lineThatGrows(trend)} ${extremes(trend)}`),
  ),
])

export const growth = section('Growth', [trendInWords])
