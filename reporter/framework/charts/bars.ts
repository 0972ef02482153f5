import { max } from 'd3-array'
import { scaleLinear } from 'd3-scale'
import type { Bar } from '../document/tree.ts'
import { formatNumber } from '../numbers.ts'

export const BARS_IN_VIEW = 50

/** Up to this many bars, each has its label, wrapped if need be. Past it, labels are thinned out. */
const BARS_ALL_LABELLED = 8
const CHARACTERS_ALONG_AXIS = 84
/** In percent of the chart's height: a bar of 1 beside one of a million must still be seen. */
const LOWEST_BAR = 5

export function tallest(bars: Bar[]): number {
  const top = max(bars, (bar) => bar.value) ?? 0
  return top > 0 ? top : 1
}

/** Two SVG paths, one per colour, in a box 4 units per bar wide and 100 high. */
export function barPaths(bars: Bar[]): [string, string] {
  const height = scaleLinear([0, tallest(bars)], [0, 100])
  const paths: [string, string] = ['', '']
  bars.forEach(({ value }, index) => {
    if (value > 0) paths[index % 2] += `M${index * 4} 100v-${Math.max(Math.round(height(value)), LOWEST_BAR)}h3V100`
  })
  return paths
}

export interface Plot {
  /** The value at the top of the axis. */
  top: number
  ticks: { label: string; height: number }[]
  /** The bars that are in view at first. */
  bars: { category: string; value: string; height: number; label: 'always' | 'if-wide' | 'never' }[]
  thinned: boolean
}

/** The full chart, with heights in percent. */
export function plot(bars: Bar[]): Plot {
  const scale = scaleLinear([0, tallest(bars)], [0, 100]).nice(4)
  const height = (value: number): number => Math.max(Number(scale(value).toPrecision(3)), 0)
  const whole = bars.every(({ value }) => Number.isInteger(value))
  const shown = bars.slice(0, BARS_IN_VIEW)
  const longest = max(bars, ({ category }) => category.length) ?? 0
  const thinned = shown.length > BARS_ALL_LABELLED
  const every = Math.ceil((shown.length * (longest + 2)) / CHARACTERS_ALONG_AXIS)
  return {
    top: scale.domain()[1],
    ticks: scale
      .ticks(4)
      .filter((tick) => !whole || Number.isInteger(tick))
      .map((tick) => ({ label: formatNumber(tick), height: height(tick) })),
    bars: shown.map(({ category, value }, index) => ({
      category,
      value: formatNumber(value),
      height: height(value),
      label: !thinned || index % (2 * every) === 0 ? 'always' : index % every === 0 ? 'if-wide' : 'never',
    })),
    thinned,
  }
}

export interface PackedBars {
  /** The first category alone, when they count up from it by one. */
  categories: string[] | { first: number; grouped: boolean }
  /** A value, or a value and how many times in a row it comes. */
  values: (number | [number, number])[]
}

/** For the page's script to scroll through. The 10,000 levels of a stack overflow take a few bytes. */
export function packBars(bars: Bar[]): PackedBars {
  const first = Number(bars[0].category.replaceAll(',', ''))
  const grouped = bars.at(-1)?.category.includes(',') ?? false
  const spell = grouped ? formatNumber : String
  const countsUp = Number.isInteger(first) && bars.every(({ category }, index) => category === spell(first + index))
  const runs: [number, number][] = []
  for (const { value } of bars) {
    const last = runs.at(-1)
    if (last?.[0] === value) last[1]++
    else runs.push([value, 1])
  }
  return {
    categories: countsUp ? { first, grouped } : bars.map(({ category }) => category),
    values: runs.map((run) => (run[1] === 1 ? run[0] : run)),
  }
}
