import { sum } from '../profile/rows.ts'
import type { Execution, Trace } from './model.ts'

function microseconds(ms: number): number {
  return Math.round(ms * 1e6) / 1e3
}

function details({ target, test, id, parent, depth, caller, outcome, thrown, calls }: Execution): object {
  const outgoing = sum(calls, 'calls')
  return { target, test, id, parent, depth, caller: caller.name, outcome, thrown: thrown?.type, outgoing }
}

function* events({ run, executions }: Trace, withDetails: boolean): Generator<object> {
  const functions = new Map(run.functions.map((info) => [info.id, info]))
  const threads = new Map<string, number>()
  let spans = 0
  yield { ph: 'M', name: 'process_name', pid: 1, tid: 0, args: { name: 'Vitest' } }
  for (const execution of executions) {
    const { file, project, startMs, durationMs } = execution
    const thread = project ? `${file} (${project})` : file
    if (!threads.has(thread)) {
      threads.set(thread, threads.size + 1)
      yield { ph: 'M', name: 'thread_name', pid: 1, tid: threads.size, args: { name: thread } }
    }
    const info = functions.get(execution.target)!
    const event = { name: info.name, cat: 'cer', pid: 1, tid: threads.get(thread), ts: microseconds(startMs) }
    const args = withDetails ? details(execution) : undefined
    if (info.async || info.generator) {
      // These overlap without nesting, which only async events may do.
      const id = String(++spans)
      yield { ph: 'b', ...event, id, args }
      yield { ph: 'e', ...event, id, ts: microseconds(startMs + durationMs) }
    } else {
      yield { ph: 'X', ...event, dur: microseconds(durationMs), args }
    }
  }
}

/**
 * Gives Chrome trace events as JSON, piece by piece, with one thread for each test file. Leave the details out for
 * speedscope, which takes them for part of the name, and so would not add a function's executions up.
 */
export function* traceToChrome(trace: Trace, { details: withDetails = true } = {}): Generator<string> {
  let lead = '{"displayTimeUnit":"ns","traceEvents":[\n'
  for (const event of events(trace, withDetails)) {
    yield lead + JSON.stringify(event)
    lead = ',\n'
  }
  yield '\n]}\n'
}
