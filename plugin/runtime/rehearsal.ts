import { Arrivals } from './calls/arrivals.ts'
import type { Callees } from './calls/callees.ts'
import { clock } from './timing/clock.ts'
import { HOOKS } from './hooks.ts'
import { floor, min } from '../../common/intrinsics.ts'
import { Module } from './module.ts'
import type { Edge, Site } from './calls/site.ts'
import { state } from './state.ts'
import type { Stopwatch } from './timing/stopwatch.ts'
import type { ModuleTable } from '../protocol/table.ts'
import type { Target } from './target.ts'

const ROUNDS = 4

const TABLE: ModuleTable = {
  key: '',
  file: '',
  imports: [],
  targets: [
    { async: false, generator: false, takesMarks: true, firstSite: 0, variables: 1, relations: 1, loops: 1, paths: 1 },
  ],
  sites: [{ kind: 'call', at: 0, owner: 0 }],
  firstBystanderSite: 1,
}

/**
 * Runs the hooks for a target that does not exist. The engine compiles a function at its first call, which would
 * otherwise be charged to the first real target. It also shows what the hooks themselves add to a measured time.
 */
export function rehearse(callees: Callees): void {
  const { tracer } = state
  state.tracer = undefined
  const { target, s0: site } = new Module(TABLE, undefined, callees).link(0)() as { target: Target; s0: Site }
  let segmentMs = Infinity
  let earlierMs = 0
  for (let round = 0; round < ROUNDS; round++) {
    target.mark = new Arrivals()
    const stopwatch = target.enter()!
    const { timeMs } = act(target, site, stopwatch, round)
    target.depth = -1
    target.exits.add(0, stopwatch, false, stopwatch)
    segmentMs = min(segmentMs, timeMs - earlierMs)
    earlierMs = timeMs
  }
  target.mark = new Arrivals()
  const resumable = target.enterResumable()
  resumable.resume(resumable.suspend(0, site.idle))
  target.module.threw('', site.idle)
  target.exits.caught(site.idle, 0, 0)
  act(target, site, resumable.stopwatch!, '')
  resumable.exit(0, resumable.stopwatch, false)
  clock.coldHookMs = segmentMs
  state.tracer = tracer
}

function act(target: Target, site: Site, stopwatch: Stopwatch, value: unknown): Edge {
  const { variables, relations, paths } = target.tally
  variables[0].see(value)
  target.inspect(stopwatch, 0, [value])
  relations[0].see(value, value)
  const edge = HOOKS.after(HOOKS.pass(site.before(stopwatch, floor)), stopwatch)
  paths.trip(0, 1)
  paths.complete(0)
  target.callbacks(HOOKS, stopwatch).enter()!.leave()
  return edge
}
