import type { Profile } from '../profile/model.ts'
import type { Execution, Trace } from './model.ts'

/** The trace of a run that has just ended. Whatever its profile counts and its parts lack is an omission. */
export function traceOfRun(profile: Profile, parts: { executions(): Iterable<Execution> }[]): Trace {
  const { values, gaps, functions, tests, files } = profile
  const targets = profile.targets.map(({ id, source, fingerprint, notRecorded, uncountedLines, time, calls }) => ({
    id,
    source,
    fingerprint,
    notRecorded,
    uncountedLines,
    noisePerCallMs: time.noiseMs / Math.max(calls, 1),
  }))
  const lacking = new Map(profile.targets.map(({ id, calls }) => [id, calls]))
  function* executions(): Generator<Execution> {
    for (const part of parts) {
      for (const execution of part.executions()) {
        lacking.set(execution.target, lacking.get(execution.target)! - 1)
        yield execution
      }
    }
  }
  return {
    run: { values, gaps, targets, functions, tests, files },
    executions: executions(),
    omissions: () => [...lacking].flatMap(([target, executions]) => (executions > 0 ? { target, executions } : [])),
  }
}
