// How depths, times and values are put into a profile. Code that makes a profile from other data must do the same.
import { ceil, floor, log10, log2, max, min } from './intrinsics.ts'

const LARGEST_WITH_DIGITS = 100

/** Smaller powers of ten soon become 0. */
const SMALLEST_EXPONENT = -300

/** An async relay can go deeper than any stack, and memory must not grow with it. */
export const DEEPEST_LEVEL = 100_000

/** Four to each doubling, from one nanosecond. */
export function histogramBucket(durationMs: number): number {
  return ceil(4 * log2(max(durationMs * 1e6, 1)))
}

/** Two to each doubling of an argument's size. */
export function sizeBucket(size: number): number {
  return size < 1 ? 0 : 1 + floor(2 * log2(size))
}

export interface PublicRange {
  min: number
  max: number
  minRounded: boolean
  maxRounded: boolean
}

/** A number can be a PIN, an account or a latitude. Two digits of it leave the worker, or only its order of magnitude. */
export function publicRange(low: number, high: number, keepsExact: boolean): PublicRange {
  const isLarge = (value: number): boolean => value > LARGEST_WITH_DIGITS || value < -LARGEST_WITH_DIGITS
  const roundUp = (value: number): number =>
    keepsExact ? value : isLarge(value) ? upToPowerOfTen(value) : upToTwoDigits(value)
  // Adding 0 turns -0 into 0.
  const bottom = -roundUp(-low) + 0
  const top = roundUp(high) + 0
  return {
    min: bottom,
    max: top,
    minRounded: bottom !== low || (!keepsExact && isLarge(low)),
    maxRounded: top !== high || (!keepsExact && isLarge(high)),
  }
}

/** The nearest number of two significant digits that is no smaller. */
function upToTwoDigits(value: number): number {
  const exponent = max(floor(log10(max(value, -value))) - 1, SMALLEST_EXPONENT)
  let digits = floor(value / +`1e${exponent}`)
  while (+`${digits}e${exponent}` < value) digits++
  return +`${digits}e${exponent}`
}

/** The nearest power of ten, or negative of one, that is no smaller. */
function upToPowerOfTen(value: number): number {
  const power = (exponent: number): number => min(+`1e${exponent}`, Number.MAX_VALUE)
  const exponent = value > 0 ? ceil(log10(value)) : floor(log10(-value))
  // `log10` rounds, so a number next to a power of ten can come out on the wrong side of it.
  if (value > 0) return power(exponent) >= value ? power(exponent) : power(exponent + 1)
  return -power(exponent) >= value ? -power(exponent) : -power(exponent - 1)
}

/** Of one function, this many are watched. Each name in a destructured parameter counts as one. */
export const MOST_PARAMETERS = 12
