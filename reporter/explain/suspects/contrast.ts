// Clues from what the failing test did and the passing tests of its file do not: branches, paths and kinds of values.
import { obtain } from '../../../common/maps.ts'
import { branchOf, type FunctionEvidence, pointOf, VALUE_KINDS } from '../../../plugin/protocol/explaining.ts'
import { lastLineOf } from '../calls.ts'
import type { Call, Explanation, ObservedFunction, ValueKind, WatchedTest } from '../model.ts'
import type { Clue } from './clue.ts'

/** Below this many passing calls, that none did something is as likely to be chance. */
const FEWEST_CALLS = 5

/** Kinds of value that are often a mistake. */
const ODD: ValueKind[] = ['undefined', 'null', 'NaN', 'infinite', 'negative', 'an empty string', 'an empty array']

/** What a group of tests did in one function. */
interface Habits {
  /** How many of the tests took each. */
  branches: Map<number, number>
  calls: number
  paths: Set<number> | null
  kinds: number[]
}

const noHabits = (): Habits => ({ branches: new Map(), calls: 0, paths: new Set(), kinds: [] })

function habitsOf(tests: FunctionEvidence[][], functions: ObservedFunction[]): (fn: ObservedFunction) => Habits {
  const all = new Map<ObservedFunction, Habits>()
  for (const { fn, calls, branches, paths, kinds } of tests.flat()) {
    const habits = obtain(all, functions[fn], noHabits)
    habits.calls += calls
    for (const branch of branches) habits.branches.set(branch, (habits.branches.get(branch) ?? 0) + 1)
    if (!paths) habits.paths = null
    for (const path of paths ?? []) habits.paths?.add(path)
    kinds.forEach((bits, variable) => (habits.kinds[variable] |= bits))
  }
  return (fn) => obtain(all, fn, noHabits)
}

export function* contrastClues({ listed, lastRound }: Explanation, watched: WatchedTest): Generator<Clue> {
  const passingTests = watched.passing.length
  const passingIn = habitsOf(watched.passing, watched.functions)
  const failingIn = habitsOf(watched.failing, watched.functions)
  const seen = new Set<string>()

  /** Ochiai's measure, of how well taking a branch goes with failing. */
  function branchClue(call: Call, branch: number): Clue | undefined {
    const { fn } = call
    const { branches } = passingIn(fn)
    const passing = branches.get(branch) ?? 0
    const failing = 1 + (failingIn(fn).branches.get(branch) ?? 0)
    const ochiai = failing / Math.sqrt((1 + watched.failing.length) * (failing + passing))
    // In a file of many tests the measure is small for every branch, and would lose to any other clue.
    const weight = Math.sqrt(ochiai)
    const of = branch === 0 ? passingTests : (branches.get(0) ?? 0)
    if (of === 0 || passing > of / 2) return undefined
    if (branch === 0) return { call, line: fn.line, weight: 0.9 * weight, reason: { kind: 'function', passing, of } }
    const point = fn.points[pointOf(branch)]
    const holds = branch === branchOf(pointOf(branch), true)
    const line = point.arms?.[holds ? 0 : 1]?.[0] ?? point.line
    return { call, line, weight, reason: { kind: 'branch', point, holds, passing, of } }
  }

  function pathClue(call: Call, path: number): Clue | undefined {
    const { calls, paths } = passingIn(call.fn)
    if (calls < FEWEST_CALLS || !paths || paths.has(path) || call.ending !== 'returned') return undefined
    return { call, line: lastLineOf(call), weight: 0.4, reason: { kind: 'path', calls } }
  }

  function invariantClue(call: Call, variable: number, bit: number): Clue | undefined {
    const { calls, kinds } = passingIn(call.fn)
    if (calls < FEWEST_CALLS || kinds[variable] & (1 << bit)) return undefined
    const was = VALUE_KINDS[bit]
    const isResult = variable === call.fn.parameters.length
    const parameter = isResult ? undefined : call.fn.parameters[variable].replace(/^\.+/, '')
    if (parameter === '') return undefined
    const weight = ODD.includes(was) ? 0.5 : 0.3
    return {
      call,
      line: isResult ? lastLineOf(call) : call.fn.line,
      weight,
      reason: { kind: 'invariant', parameter, was, calls },
    }
  }

  for (const call of listed) {
    for (const novelty of call.novelties ?? []) {
      const clue =
        novelty[0] === 'value'
          ? invariantClue(call, novelty[1], novelty[2])
          : (novelty[0] === 'path' ? pathClue : branchClue)(call, novelty[1])
      if (!clue) continue
      // What an assertion has followed without complaint, in this very test, is less likely to be wrong.
      const key = `${call.fn.id} ${novelty.join()}`
      const doubt = call.round < lastRound ? 0.5 : seen.has(key) ? 0.7 : 1
      seen.add(key)
      yield { ...clue, weight: clue.weight * doubt }
    }
  }
}
