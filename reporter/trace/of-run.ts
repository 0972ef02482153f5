import type { Profile } from '../profile/model.ts'
import { sum } from '../profile/rows.ts'
import type { Execution, Trace } from './model.ts'
import { traceToXml } from './to-xml.ts'

interface Part {
  executions(): Iterable<Execution>
}

/** About a second's work. */
const longTrace = 100_000

/** The trace of a run that has just ended. Whatever its profile counts and its parts lack is an omission. */
function traceOfRun(profile: Profile, parts: Part[]): Trace {
  const { values, gaps, locations, functions, tests, files } = profile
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
    run: { values, gaps, locations, targets, functions, tests, files },
    executions: executions(),
    omissions: () => [...lacking].flatMap(([target, executions]) => (executions > 0 ? { target, executions } : [])),
  }
}

/** The text of `trace.xml`, piece by piece. `tell` hears of a long wait, and of executions that are left out. */
export function* traceFileOfRun(
  profile: Profile,
  parts: Part[],
  maxMegabytes: number,
  tell: (text: string) => void,
): Generator<string> {
  const calls = sum(profile.targets, 'calls')
  if (calls > longTrace) tell(`Writing the trace of ${calls.toLocaleString('en')} executions…`)
  const lacking = sum(yield* traceToXml(traceOfRun(profile, parts), maxMegabytes * 2 ** 20), 'executions')
  if (lacking === 0) return
  tell(
    `trace.xml lacks ${lacking.toLocaleString('en')} of the executions. It stops at \`traceMegabytes\`, and holds ` +
      'nothing from a browser, a dead worker or a blob.',
  )
}
