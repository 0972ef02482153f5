import { Arrivals } from './arrivals.ts'
import type { Callees } from './callees.ts'
import { clock } from './clock.ts'
import type { Frame } from './frame.ts'
import { floor, min } from './intrinsics.ts'
import { Module } from './module.ts'
import type { ResumableFrame } from './resumable-frame.ts'
import { state } from './state.ts'
import type { ModuleTable } from './table.ts'

const ROUNDS = 4

const TABLE: ModuleTable = {
  key: '',
  file: '',
  imports: [],
  targets: [
    { async: false, generator: false, takesMarks: true, firstSite: 0, variables: 1, relations: 1, loops: 1, paths: 1 },
  ],
  sites: [{ kind: 'call', at: 0, owner: 0 }],
}

/**
 * Runs the hooks for a target that does not exist. The engine compiles a function at its first call, which would
 * otherwise be charged to the first real target. It also shows what the hooks themselves add to a measured time.
 */
export function rehearse(callees: Callees): void {
  const { tracer } = state
  state.tracer = undefined
  const target = new Module(TABLE, undefined, callees).target(0)
  let segmentMs = Infinity
  for (let round = 0; round < ROUNDS; round++) {
    const earlierMs = target.tally.edges[0]?.timeMs ?? 0
    target.mark = new Arrivals()
    act(target.enter(), round)
    segmentMs = min(segmentMs, target.tally.edges[0].timeMs - earlierMs)
  }
  target.mark = new Arrivals()
  const resumable = target.enterResumable() as ResumableFrame
  resumable.resume(resumable.suspend(0, 0))
  resumable.caught(resumable.at('', 0), 0, 0)
  act(resumable, '')
  clock.coldHookMs = segmentMs
  state.tracer = tracer
}

function act(frame: Frame, value: unknown): void {
  frame.value(0, value)
  frame.inspect(0, [value])
  frame.relate(0, value, value)
  frame.after(frame.before(value, 0, floor))
  frame.trip(0, 1)
  frame.lap(0)
  ;(frame.inline(frame.ticket()) as Frame).leave()
  frame.exit(0)
}
