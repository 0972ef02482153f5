// Questions about the tree of calls.
import type { Call, Explanation } from './model.ts'

const LARGE_SHARE = 0.25
const SHORTEST_SLOW_MS = 20

export function* ancestorsOf(call: Call): Generator<Call> {
  for (let outer = call.parent; outer; outer = outer.parent) yield outer
}

/** Whether it is a callback, such as that of `map`, that ran in the function in which it is written. */
export function isOwnCallback({ fn, parent }: Call): boolean {
  return fn.partOf !== undefined && parent !== undefined && (parent.fn.partOf ?? parent.fn).id === fn.partOf.id
}

export function totalCalls({ callsTo }: Explanation): number {
  return [...callsTo.values()].reduce((sum, calls) => sum + calls, 0)
}

export function withAncestors(calls: Call[]): Set<Call> {
  const all = new Set<Call>()
  for (const call of calls)
    for (let each: Call | undefined = call; each && !all.has(each); each = each.parent) all.add(each)
  return all
}

/** How many levels between it and its `parent` were too deep to keep. */
export const skippedLevels = ({ depth, parent }: Call): number => depth - (parent?.depth ?? -1) - 1

export const durationOf = ({ startMs, endMs }: Call): number => endMs - startMs

/** The line on which it was last seen, such as that of its `return`. */
export function lastLineOf({ fn, lastPoint }: Call): number {
  return fn.points[lastPoint]?.line ?? fn.line
}

/** Those that took a large share of the test's time, other than by a call that did so itself. The slowest first. */
export function slowCalls({ listed, durationMs }: Explanation): Call[] {
  const isSlow = (call: Call): boolean => durationOf(call) >= Math.max(LARGE_SHARE * durationMs, SHORTEST_SLOW_MS)
  return listed
    .filter((call) => isSlow(call) && call.ending !== 'unfinished' && !call.yielded && !call.calls.some(isSlow))
    .sort((a, b) => durationOf(b) - durationOf(a))
}

/** The calls that had not ended when the test did, other than by waiting for such a call. */
export function stillRunning({ listed }: Explanation): Call[] {
  // A generator that is left at a `yield` waits for nothing.
  const isRunning = ({ ending, yielded }: Call): boolean => ending === 'unfinished' && !yielded
  return listed.filter((call) => isRunning(call) && !call.calls.some(isRunning))
}

/** The call in which the error that a call threw came to an end, unless it reached the test. */
export function catcherOf(thrower: Call): Call | undefined {
  for (const outer of ancestorsOf(thrower)) {
    if (outer.ending !== 'threw' || outer.isOrigin) return outer.endMs >= thrower.endMs ? outer : undefined
  }
  return undefined
}
