// Holds the calls to one function in one test against those of the other side.
import type { Call, CallLog, Facet } from '../../../plugin/protocol/outcomes.ts'
import { addTo } from '../../../common/maps.ts'
import { onBothSides, type Sides } from '../../../reporter/profile/pairing.ts'

/** One log for each run of a side. A run in which the function was not called has none. */
export type Runs = (CallLog | undefined)[]

export interface CallComparison {
  compared: number
  varying: number
  unpaired: number
  differing: number
  /** The first pair that differs, with the facets at which it does. */
  example?: { calls: Sides<Call>; facets?: Sides<Facet | undefined> }
}

/** A call as all runs of one side made it. */
interface Repeated extends Call {
  /** Absent if it varied. */
  steadyInput: number | undefined
  isSteady: boolean
}

const pathOf = ({ path }: Facet): string => JSON.stringify(path)
const isResult = ({ path: [part] }: Facet): boolean => part !== 'argument' && part !== 'this'
const byPath = (facets: Facet[] = []): Map<string, Facet> => new Map(facets.map((facet) => [pathOf(facet), facet]))

function isSteady(runs: Runs, ...fields: ('calls' | 'inputs' | 'results' | 'outcomes' | 'skipped')[]): boolean {
  return runs.every((log) => fields.every((field) => log?.[field] === runs[0]?.[field]))
}

/** For each call of the first run, the same call in the later ones: by its input, or else by its turn. */
function repeatsOf([first, ...later]: Runs): (Call | undefined)[][] {
  const partners = later.map((log) => {
    const { pairs } = pairUp({ base: first?.first ?? [], head: log?.first ?? [] }, ({ input }) => input, 'if as many')
    return new Map(pairs.map(({ base, head }) => [base, head]))
  })
  return (first?.first ?? []).map((call) => [call, ...partners.map((each) => each.get(call))])
}

/** Adds the paths of the facets that vary between the runs of a side. */
export function addVaryingPaths(runs: Runs, paths: Set<string>): void {
  for (const [call, ...repeats] of repeatsOf(runs)) {
    for (const repeat of repeats) {
      if (!call!.facets || !repeat?.facets) continue
      const [own, other] = [byPath(call!.facets), byPath(repeat.facets)]
      for (const path of [...own.keys(), ...other.keys()])
        if (own.get(path)?.digest !== other.get(path)?.digest) paths.add(path)
    }
  }
}

/** Calls with the same input pair up in turn. `byTurn` says when the rest do too. */
function pairUp<Item>(
  calls: Sides<Item[]>,
  inputOf: (call: Item) => number | undefined,
  byTurn: 'never' | 'if as many' | 'always',
): { pairs: Sides<Item>[]; left: number } {
  const waiting = new Map<number | undefined, Item[]>()
  for (const call of calls.base) addTo(waiting, inputOf(call), call)
  waiting.delete(undefined)
  const partners = new Map(calls.head.map((call) => [call, waiting.get(inputOf(call))?.shift()]))
  const taken = new Set(partners.values())
  const [base, head] = [calls.base.filter((call) => !taken.has(call)), calls.head.filter((call) => !partners.get(call))]
  const pairsRest = byTurn === 'always' || (byTurn === 'if as many' && base.length === head.length)
  if (pairsRest) head.forEach((call, index) => partners.set(call, base[index]))
  return {
    pairs: [...partners].flatMap(([call, partner]) => (partner ? { base: partner, head: call } : [])),
    left: pairsRest ? 0 : Math.max(base.length, head.length),
  }
}

/**
 * Edited code may call the function in any new way, so nested calls pair up only by their inputs. Any other caller is
 * the same on both sides, so there the order tells too.
 * @param varying The paths that varied in any call to the function from this test file. One that varies seldom can
 * look steady in a single call.
 * @param stopsEarly The test fails on one side, and so makes only the first of its calls there.
 */
export function compareCalls(
  logs: Sides<Runs>,
  nested: boolean,
  varying: Set<string>,
  stopsEarly: boolean,
): CallComparison {
  const calls = onBothSides(logs, (runs) =>
    repeatsOf(runs).map(([call, ...repeats]): Repeated => ({
      ...call!,
      steadyInput: repeats.every((each) => each?.input === call!.input) ? call!.input : undefined,
      isSteady: repeats.every((each) => each?.result === call!.result && each.state === call!.state),
    })),
  )
  const hasSteadyCounts = isSteady(logs.base, 'calls') && isSteady(logs.head, 'calls')
  const { pairs, left } = pairUp(
    calls,
    ({ steadyInput }) => steadyInput,
    nested || !hasSteadyCounts ? 'never' : stopsEarly ? 'always' : 'if as many',
  )
  const found: CallComparison = { compared: 0, varying: 0, unpaired: 0, differing: 0 }
  found[hasSteadyCounts ? 'unpaired' : 'varying'] += left
  for (const pair of pairs) if (!pair.base.skipped && !pair.head.skipped) comparePair(pair, varying, found)
  compareSums(logs, nested, found, varying.size > 0)
  if (nested) found.unpaired = 0
  return found
}

function comparePair(calls: Sides<Repeated>, varying: Set<string>, found: CallComparison): void {
  const { base, head } = calls
  // Inputs that were not alike at the start need not be so at the end.
  const comparesState = base.steadyInput === head.steadyInput
  const isAlike = base.result === head.result && (!comparesState || base.state === head.state)
  const isSteadyPair = base.isSteady && head.isSteady
  if (isAlike && isSteadyPair) {
    found.compared++
    return
  }

  const facets = onBothSides(calls, (call) => byPath(call.facets?.filter((facet) => comparesState || isResult(facet))))
  const hasFacets = base.facets !== undefined && head.facets !== undefined
  const paths = hasFacets
    ? [...new Set([...facets.head.keys(), ...facets.base.keys()])].filter((path) => !varying.has(path))
    : []
  const differing = paths.filter((path) => facets.base.get(path)?.digest !== facets.head.get(path)?.digest)
  const isDecided = isSteadyPair && varying.size === 0
  if (isDecided || paths.length > 0) found.compared++
  if (!isDecided) found.varying++
  // Where a value is larger than its facets, a key that only one side has may merely have found no room.
  const telling = differing.find((path) => facets.base.has(path) && facets.head.has(path)) ?? differing[0]
  if (!isDecided && telling === undefined) return
  found.differing++
  found.example ??= {
    calls,
    facets: telling === undefined ? undefined : onBothSides(facets, (each) => each.get(telling)),
  }
}

/** The calls after the first few hundred are known only by sums. */
function compareSums(logs: Sides<Runs>, nested: boolean, found: CallComparison, varies: boolean): void {
  const [[base], [head]] = [logs.base, logs.head]
  const later = Math.max(...[base, head].map((log) => (log ? log.calls - log.first.length : 0)))
  if (later === 0) return
  const steady = (...fields: Parameters<typeof isSteady>[1][]): boolean =>
    isSteady(logs.base, ...fields) && isSteady(logs.head, ...fields)
  if (!steady('calls', 'results')) return void (found.varying += later)
  if (!base || !head || base.calls !== head.calls) return void (found.unpaired += later)
  if (base.skipped !== head.skipped) return
  const hasSameInputs = base.inputs === head.inputs && steady('inputs', 'outcomes')
  if (!hasSameInputs && nested) return
  const isAlike = hasSameInputs ? base.outcomes === head.outcomes : base.results === head.results
  if (!isAlike && varies) return void (found.varying += later)
  found.compared += Math.max(later - head.skipped, 0)
  if (!isAlike) found.differing ||= 1
}
