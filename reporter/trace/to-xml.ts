import { generator } from '../profile/generator.ts'
import { toXml, xmlDeclaration } from '../profile/xml-write.ts'
import type { Omission, Trace } from './model.ts'

function ending(omissions: Omission[]): string {
  return `${toXml('end', { omissions })}\n</trace>\n`
}

/** Yields the text, up to the first record that would take it past `maxBytes`. Returns what the text lacks. */
export function* traceToXml(trace: Trace, maxBytes = Infinity): Generator<string, Omission[]> {
  const opening = `${xmlDeclaration}\n<trace generator="${generator}" version="1">\n${toXml('run', trace.run, '\t')}\n`
  yield opening
  const longestEnding = ending(trace.run.targets.map(({ id }) => ({ target: id, executions: Number.MAX_SAFE_INTEGER })))
  let room = maxBytes - Buffer.byteLength(opening + longestEnding)
  const omitted = new Map<string, number>()
  const omit = (target: string, executions: number): unknown =>
    omitted.set(target, (omitted.get(target) ?? 0) + executions)
  for (const execution of trace.executions) {
    const record = room > 0 ? `${toXml('execution', execution)}\n` : ''
    room -= Buffer.byteLength(record)
    if (room > 0) yield record
    else omit(execution.target, 1)
  }
  for (const { target, executions } of trace.omissions()) omit(target, executions)
  const omissions = Array.from(omitted, ([target, executions]) => ({ target, executions }))
  yield ending(omissions)
  return omissions
}
