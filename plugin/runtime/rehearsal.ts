import { floor, min } from '../../common/intrinsics.ts'
import type { Callee, Counter, LeftValue, PathKey, Probes, Trips, Value } from '../protocol/hooks.ts'
import type { ModuleTable } from '../protocol/table.ts'
import { Arrivals } from './calls/arrivals.ts'
import type { Callees } from './calls/callees.ts'
import type { Connection } from './calls/connection.ts'
import { Module } from './module.ts'
import { state } from './state.ts'
import type { Target } from './target.ts'
import { clock } from './timing/clock.ts'
import type { Stopwatch } from './timing/stopwatch.ts'

const ROUNDS = 4
const PATH = 0 as PathKey

const TABLE: ModuleTable = {
  key: '',
  counters: 2,
  targets: [{ async: false, generator: false, variables: 1, relations: 1, paths: 1 }],
  bodies: [{ target: 0, firstSite: 0, sites: 1 }],
  sites: [{ kind: 'call', owner: 0 }],
  labelledTargets: {},
}

/**
 * Runs the hooks for a target that does not exist. The engine compiles a function at its first call, which would
 * otherwise be charged to the first real target. It also shows what the hooks themselves add to a measured time.
 */
export function rehearse(callees: Callees): void {
  const { tracer } = state
  state.tracer = undefined
  const probes = new Module(TABLE, rehearse as () => void, callees).link(0)()
  const target = probes.target as Target
  const { idle } = probes.s0
  let segmentMs = Infinity
  let earlierMs = 0
  for (let round = 0; round < ROUNDS; round++) {
    target.mark = new Arrivals()
    const stopwatch = target.enter()!
    const { timeMs } = act(probes, stopwatch, round as unknown as Value)
    target.depth = -1
    probes.exits.add(PATH, stopwatch, false, stopwatch)
    segmentMs = min(segmentMs, timeMs - earlierMs)
    earlierMs = timeMs
  }
  const text = '' as unknown as Value
  target.mark = new Arrivals()
  const resumable = target.enterResumable()
  resumable.resume(resumable.suspend(text, idle as Connection))
  probes.messages.threw(text, idle)
  probes.exits.caught(idle)
  act(probes, resumable.stopwatch!, text)
  resumable.exit(PATH, resumable.stopwatch, false)
  clock.coldHookMs = segmentMs
  state.tracer = tracer
}

function act(probes: Probes, stopwatch: Stopwatch, value: Value): Connection {
  probes.v0.see(value)
  probes.target.inspect(stopwatch, 0, [value])
  probes.r0.see(value as unknown as LeftValue, value)
  const connection = probes.pass(probes.s0.before(stopwatch, floor as unknown as Callee))
  probes.after(value, stopwatch)
  probes.counters.trip(0 as Counter, 1 as Trips)
  probes.paths.complete(PATH)
  probes.target.callbacks(stopwatch).enter(probes.pace)!.leave()
  return connection as Connection
}
