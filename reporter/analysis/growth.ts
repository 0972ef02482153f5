// How the work of a call grows with the size of an argument. As in Goldsmith's trend-prof, a power law is fitted as a
// line through the logarithms.
import { greatest, mean, pairs } from 'd3-array'
import type { FunctionInfo, Growth, Target } from '../profile/model.ts'
import { sumOf } from './ranking.ts'

const FEWEST_SIZES = 4
/** The largest size must be this many times the smallest. Exponential work allows no such range. */
const LEAST_SPAN = 8
const LEAST_EXPONENTIAL_SPAN = 2.5
/** The share of the variance that the line must explain. */
const LEAST_FIT = 0.98
/** By how much an exponent must pass that of n log n over the same sizes. */
const MARGIN = 0.25
/** Below these, a constant outweighs whatever grows. */
const LEAST_WORK = 100
const LEAST_MS = 5
const SHORTEST_MS = 0.02
/** Caches and the garbage collector can make linear work look a little steeper on the clock. */
const LEAST_EXPONENT_OF_TIME = 1.7
const LEAST_LOCAL_EXPONENT = 1.4

export interface Point {
  size: number
  cost: number
}

export interface Trend {
  /** More than one where they grew together, so that the runs cannot tell which matters. */
  parameters: Pick<Growth, 'name' | 'kind'>[]
  /** `work` is loop trips and calls. `time` shows what those miss, such as the work inside built-ins. */
  measure: 'work' | 'time'
  shape: 'linear' | 'above linear' | 'power' | 'exponential'
  /** Among the larger sizes, where constants matter least. */
  exponent: number
  /** By size. */
  points: Point[]
  /** The line of the target that ran most, or that took most of the time. */
  line?: number
}

export function isSteep({ shape }: Trend): boolean {
  return shape === 'power' || shape === 'exponential'
}

/** The steepest trend that the data bears out. */
export function findTrend(target: Target, info: Pick<FunctionInfo, 'async' | 'generator'>): Trend | undefined {
  // While a function is suspended the clock runs on for others, and the work of what it waits for is not counted.
  const suspends = info.async || info.generator
  const timeIsOwn = !info.generator && target.time.waitingMs <= target.time.totalMs / 10
  const trends = (target.growth ?? []).flatMap((growth) => {
    const byWork = trendOfWork(growth)
    if (byWork && isSteep(byWork)) return byWork
    return (timeIsOwn && trendOfTime(growth)) || (!suspends && byWork) || []
  })
  const steepest = greatest(trends, ({ exponent }) => exponent)
  if (!steepest) return undefined
  const alike = trends.filter(({ shape, measure }) => shape === steepest.shape && measure === steepest.measure)
  const others = alike.filter((trend) => trend !== steepest && steepest.exponent - trend.exponent < MARGIN)
  const parameters = [steepest, ...others].flatMap((trend) => trend.parameters)
  return { ...steepest, parameters, line: steepest.measure === 'work' ? busiestLine(target) : costliestLine(target) }
}

/** The cheapest and the dearest call of each size must lie on one curve: else something other than size decides. */
function trendOfWork({ name, kind, sizes }: Growth): Trend | undefined {
  const rows = sizes.filter(({ smallest, mostWork }) => smallest >= 2 && mostWork > 0)
  const points = rows.map(({ largest, mostWork }) => ({ size: largest, cost: mostWork }))
  const cheapest = rows.map(({ smallest, leastWork }) => ({ size: smallest, cost: Math.max(leastWork, 1) }))
  const curve = curveOf(points, cheapest, LEAST_WORK)
  return curve && { parameters: [{ name, kind }], measure: 'work', points, ...curve }
}

/** A pause of the machine only adds time, so each size is judged by its fastest call. */
function trendOfTime({ name, kind, sizes }: Growth): Trend | undefined {
  const points = sizes
    .filter(({ smallest, fastestMs }) => smallest >= 2 && fastestMs >= SHORTEST_MS)
    .map(({ smallest, fastestMs }) => ({ size: smallest, cost: fastestMs }))
  // The first calls run before the engine has optimised the code, so the smallest sizes may have to be left out.
  for (let first = 0; first < points.length; first++) {
    const curve = curveOf(points.slice(first), [], LEAST_MS)
    if (curve?.shape === 'power' && curve.exponent >= LEAST_EXPONENT_OF_TIME && risesThroughout(points.slice(first))) {
      return { parameters: [{ name, kind }], measure: 'time', points: points.slice(first), ...curve }
    }
  }
  return undefined
}

/** A busy machine slows the calls that outlast a time slice, which makes a step in a line that is otherwise straight. */
function risesThroughout(points: Point[]): boolean {
  const slopes = pairs(points, (a, b) => fitLine([a, b], Math.log).slope)
  return slopes.filter((slope) => slope >= LEAST_LOCAL_EXPONENT).length >= Math.max(3, 0.7 * slopes.length)
}

function curveOf(points: Point[], more: Point[], leastCost: number): Pick<Trend, 'shape' | 'exponent'> | undefined {
  if (points.length < FEWEST_SIZES || points.at(-1)!.cost < leastCost) return undefined
  const largest = points.at(-1)!.size
  const span = largest / points[0].size
  const middle = Math.sqrt(largest * points[0].size)
  const upper = points.slice(
    Math.min(
      points.findIndex(({ size }) => size >= middle),
      points.length - 3,
    ),
  )
  const all = [...points, ...more]
  const power = fitLine(all, Math.log)
  const exponent = fitLine(upper, Math.log).slope

  const exponential = fitLine(all, (size) => size)
  if (exponent > 3.5 && span >= LEAST_EXPONENTIAL_SPAN && exponential.fit > Math.max(power.fit, LEAST_FIT)) {
    return { shape: 'exponential', exponent }
  }
  if (span < LEAST_SPAN || !(power.fit >= LEAST_FIT)) return undefined
  const ofNLogN = fitLine(
    upper.map(({ size }) => ({ size, cost: size * Math.log(size) })),
    Math.log,
  ).slope
  // One costly size can tilt the line, so the rise must also be there without the largest.
  const rises = Math.min(exponent, fitLine(points.slice(0, -1), Math.log).slope) >= ofNLogN + MARGIN
  if (rises) return { shape: 'power', exponent }
  if (exponent < 0.85 || exponent >= ofNLogN + MARGIN) return undefined
  return { shape: exponent < 1.08 ? 'linear' : 'above linear', exponent }
}

/** Least squares of the logarithm of the cost, against the size on a given scale. */
function fitLine(points: Point[], scale: (size: number) => number): { slope: number; fit: number } {
  const centred = (values: number[]): number[] => values.map((value) => value - mean(values)!)
  const xs = centred(points.map(({ size }) => scale(size)))
  const ys = centred(points.map(({ cost }) => Math.log(cost)))
  const dot = (a: number[], b: number[]): number => a.reduce((total, value, index) => total + value * b[index], 0)
  return { slope: dot(xs, ys) / dot(xs, xs), fit: dot(xs, ys) ** 2 / (dot(xs, xs) * dot(ys, ys)) }
}

function busiestLine({ paths, callees, recursion, calls }: Target): number | undefined {
  const sites = [...callees.flatMap((callee) => callee.sites), ...recursion.sites]
  const counts = [
    ...paths.loops.map(({ line, trips }) => ({ line, count: trips })),
    ...sites.map(({ line, calls: count }) => ({ line, count })),
  ]
  const busiest = greatest(counts, ({ count }) => count)
  // What runs once in a call does not grow, unless the calls themselves multiply.
  const outermost = recursion.depths[0] ?? calls
  return busiest && busiest.count > 2 * outermost ? busiest.line : undefined
}

function costliestLine(target: Target): number | undefined {
  const callee = greatest(target.callees, ({ timeMs }) => timeMs)
  const dominates =
    callee && callee.timeMs > target.time.selfMs && callee.timeMs > sumOf(target.callees, ({ timeMs }) => timeMs) / 2
  return dominates && callee.sites.length === 1 ? callee.sites[0].line : undefined
}
