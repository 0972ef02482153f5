import { isFocus } from '../../plugin/protocol/explaining.ts'
import { composePhrase, plainText } from '../framework/index.ts'
import { visitText } from './call-text.ts'
import { durationOf, skippedLevels, totalCalls, withAncestors } from './calls.ts'
import type { Call, Caller, Explanation } from './model.ts'
import { events, outcome } from './paragraph.ts'
import { reasonText } from './reasons.ts'

const milliseconds = (ms: number): number => Number(ms.toFixed(3))

/** docs/explaining.md describes the fields. */
export function toJson(explanation: Explanation, focus: string | undefined, depth = Infinity): object {
  const { test, suspects, listed, durationMs, base } = explanation
  const inFocus = focus === undefined ? undefined : withAncestors(listed.filter(({ fn }) => isFocus(focus, fn)))

  function callsOf({ calls, unlisted }: Caller): object {
    const shown = calls.filter((call) => call.depth < depth && (inFocus?.has(call) ?? true))
    const omitted = unlisted.reduce((sum, each) => sum + each.calls, calls.length - shown.length)
    return { calls: shown.map(describe), omittedCalls: omitted || undefined }
  }

  function describe(call: Call): object {
    const { fn, ending, value, visits, yielded } = call
    const isTold = focus !== undefined && isFocus(focus, fn)
    return {
      id: fn.id,
      line: fn.line,
      callback: fn.partOf ? true : undefined,
      number: call.order,
      this: call.receiver,
      arguments: call.args,
      ...(ending === 'unfinished' ? { unfinished: true } : { [ending === 'threw' ? 'threw' : 'result']: value }),
      yielded,
      startMs: milliseconds(call.startMs),
      durationMs: milliseconds(durationOf(call)),
      omittedLevels: skippedLevels(call) || undefined,
      lines: isTold
        ? visits?.map(([point, seen]) => ({ line: fn.points[point].line, text: visitText(call, point, seen) }))
        : undefined,
      ...callsOf(call),
    }
  }

  return {
    test: { ...test, durationMs: milliseconds(durationMs) },
    summary: [outcome, events]
      .map((each) => plainText(composePhrase(each, explanation)))
      .join(' ')
      .trim(),
    suspects: suspects.map(({ id, line, call, reasons }) => ({
      id,
      line,
      call: call.order,
      reason: reasons.map((reason) => plainText(reasonText(reason, call))).join(' '),
    })),
    base: base && {
      commit: base.commit,
      state: base.state,
      departure: base.departure && { call: base.departure.call.order, onBase: base.departure.onBase.value },
    },
    totalCalls: totalCalls(explanation),
    ...callsOf(explanation),
  }
}
