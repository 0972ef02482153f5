// How depths, times and values are put into a profile. Code that makes a profile from other data must do the same.
import { ceil, floor, log10, log2, max, min } from './intrinsics.ts'

const LARGEST_EXACT_NUMBER = 100

/** An async relay can go deeper than any stack, and memory must not grow with it. */
export const DEEPEST_LEVEL = 100_000

/** Four to each doubling, from one nanosecond. */
export function histogramBucket(durationMs: number): number {
  return ceil(4 * log2(max(durationMs * 1e6, 1)))
}

export interface PublicRange {
  min: number
  max: number
  minRounded: boolean
  maxRounded: boolean
}

/** A large number can be a PIN or an account, so only its order of magnitude leaves the worker. */
export function publicRange(low: number, high: number, keepsExact: boolean): PublicRange {
  const isHidden = (value: number): boolean =>
    !keepsExact && (value > LARGEST_EXACT_NUMBER || value < -LARGEST_EXACT_NUMBER)
  return {
    // Adding 0 turns -0 into 0.
    min: (isHidden(low) ? -roundUp(-low) : low) + 0,
    max: (isHidden(high) ? roundUp(high) : high) + 0,
    minRounded: isHidden(low),
    maxRounded: isHidden(high),
  }
}

/** The nearest power of ten, or negative of one, that is no smaller. */
function roundUp(value: number): number {
  const power = (exponent: number): number => min(+`1e${exponent}`, Number.MAX_VALUE)
  const exponent = value > 0 ? ceil(log10(value)) : floor(log10(-value))
  // `log10` rounds, so a number next to a power of ten can come out on the wrong side of it.
  if (value > 0) return power(exponent) >= value ? power(exponent) : power(exponent + 1)
  return -power(exponent) >= value ? -power(exponent) : -power(exponent - 1)
}
