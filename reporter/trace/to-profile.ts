// Records become rows of a partial profile, and the merge that adds up a live run adds them up too.
import { DEEPEST_LEVEL, histogramBucket } from '../../common/scales.ts'
import { blankTarget } from '../profile/blank.ts'
import { mergeTarget } from '../profile/merge-target.ts'
import { mergeProfiles } from '../profile/merge.ts'
import type { Caller, Profile, Target } from '../profile/model.ts'
import { sum } from '../profile/rows.ts'
import type { Execution, Trace } from './model.ts'

/** Rows are folded this often, which is what keeps memory flat. */
const recordsPerFold = 2000

function addArrival({ id, callers, recursion }: Target, { caller, depth }: Execution): void {
  const { file, line, ...identity } = caller
  const row: Caller = { ...identity, calls: 1, sites: file && line ? [{ file, line, calls: 1 }] : [] }
  const level = Math.min(depth, DEEPEST_LEVEL)
  while (recursion.depths.length <= level) recursion.depths.push(0)
  recursion.depths[level]++
  recursion.depthCapped ||= level < depth
  if (depth === 0) callers.push(row)
  else if (caller.id === id) {
    recursion.direct++
    if (line) recursion.sites.push({ line, calls: 1 })
  } else {
    recursion.indirect++
    recursion.through.push(row)
  }
}

function addWork(
  { id, callees, time }: Target,
  { calls, selfMs, waitingMs = 0, durationMs, outcome }: Execution,
): void {
  let totalMs = selfMs
  for (const { line, ...callee } of calls) {
    if (callee.id === id) continue
    callees.push({ ...callee, sites: [{ line, calls: callee.calls }] })
    totalMs += callee.timeMs
  }
  time.selfMs += selfMs
  time.totalMs += totalMs
  time.atMostMs += totalMs
  time.waitingMs += waitingMs
  time.timedCalls++
  if (outcome === 'unfinished') return
  time.slowestMs = Math.max(time.slowestMs, durationMs)
  time.histogram.push({ bucket: histogramBucket(durationMs), calls: 1 })
}

function addExecution(target: Target, execution: Execution): void {
  const { test, file, project, depth, durationMs, outcome, thrown, calls } = execution
  target.calls++
  if (outcome === 'unfinished') target.unfinished++
  addArrival(target, execution)
  addWork(target, execution)
  if (thrown) {
    const origins = thrown.origin ? [{ ...thrown.origin, errors: 1 }] : []
    target.throws.push({ type: thrown.type, calls: 1, errors: origins.length, origins })
  }
  if (test === undefined) return
  target.tests.push({
    name: test,
    file,
    project,
    calls: 1,
    recursive: Number(depth > 0),
    deepest: depth,
    outgoing: sum(calls, 'calls'),
    slowestMs: outcome === 'unfinished' ? 0 : durationMs,
    throws: thrown ? [{ type: thrown.type, calls: 1 }] : [],
  })
}

/** Adds a trace's records up. A trace has no paths and no values, so neither has the profile. */
export function traceToProfile(trace: Trace): Profile {
  const { run } = trace
  const rows = new Map(run.targets.map((traced) => [traced.id, { target: blankTarget(traced) }]))
  const touched = new Set<{ target: Target }>()
  let records = 0
  for (const execution of trace.executions) {
    const row = rows.get(execution.target)!
    addExecution(row.target, execution)
    touched.add(row)
    if (++records % recordsPerFold > 0) continue
    for (const each of touched) each.target = mergeTarget([each.target])
    touched.clear()
  }
  const lacking = new Set(trace.omissions().map(({ target }) => target))
  const targets = run.targets.map(({ id, noisePerCallMs }) => {
    const { target } = rows.get(id)!
    target.time.noiseMs = noisePerCallMs * target.calls
    if (lacking.has(id)) target.notRecorded ??= 'The trace lacks some of its executions.'
    return target
  })
  const gaps = lacking.size > 0 ? [...run.gaps, { kind: 'cut-short', subject: 'trace' } as const] : run.gaps
  return mergeProfiles([{ version: 1, complete: gaps.length === 0, ...run, gaps, targets }])
}
