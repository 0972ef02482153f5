import { Arrivals } from './arrivals.ts'
import type { Callees } from './callees.ts'
import { clock } from './clock.ts'
import type { Frame } from './frame.ts'
import { floor, min } from './intrinsics.ts'
import { Module } from './module.ts'
import type { PathCounts } from './path-counts.ts'
import type { Relation } from './relation.ts'
import type { Site } from './site.ts'
import type { Target } from './target.ts'
import type { Variable } from './values.ts'
import type { ResumableFrame } from './resumable-frame.ts'
import { state } from './state.ts'
import type { ModuleTable } from './table.ts'

const ROUNDS = 4

interface Probes {
  target: Target
  paths: PathCounts
  s0: Site
  v0: Variable
  r0: Relation
}

const TABLE: ModuleTable = {
  key: '',
  file: '',
  imports: [],
  firstBystanderSite: 1,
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
  const probes = new Module(TABLE, undefined, callees).link(0)() as Probes
  const { target, s0: site } = probes
  let segmentMs = Infinity
  for (let round = 0; round < ROUNDS; round++) {
    const earlierMs = target.tally.edges[2]?.timeMs ?? 0
    target.mark = new Arrivals()
    act(probes, target.enter(), round)
    segmentMs = min(segmentMs, target.tally.edges[2]!.timeMs - earlierMs)
  }
  target.mark = new Arrivals()
  const resumable = target.enterResumable() as ResumableFrame
  resumable.resume(resumable.suspend(0, site))
  resumable.caught(resumable.at('', site), 0, 0)
  act(probes, resumable, '')
  clock.coldHookMs = segmentMs
  state.tracer = tracer
}

function act({ s0, v0, r0, paths }: Probes, frame: Frame, value: unknown): void {
  v0.see(value)
  frame.inspect(0, [value])
  r0.see(value, value)
  frame.after(frame.before(value, s0, floor))
  paths.trip(0, 1)
  paths.complete(0)
  ;(frame.inline(frame.ticket()) as Frame).leave()
  frame.exit(paths, 0)
}
