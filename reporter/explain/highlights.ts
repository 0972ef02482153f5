import { duration, percent } from '../sections/wording.ts'
import { catcherOf, durationOf, slowCalls, stillRunning } from './calls.ts'
import type { Call, Explanation } from './model.ts'
import { briefReason } from './reasons.ts'
import type { Note, Tone } from './rows.ts'

const MOST_OF_A_KIND = 4

/** The calls that are folded last, the most important first. */
export function highlightsOf(explanation: Explanation): Map<Call, Note> {
  const { suspects, listed, durationMs, wasStopped } = explanation
  const highlights = new Map<Call, Note>()
  const highlight = (calls: Call[], tone: Tone, text: (call: Call) => string): void => {
    for (const call of calls.slice(0, MOST_OF_A_KIND))
      if (!highlights.has(call)) highlights.set(call, { text: text(call), tone })
  }
  suspects.forEach((suspect, index) => {
    const brief = `suspect ${index + 1}`
    highlights.set(suspect.call, { text: `${brief}: ${briefReason(suspect)}`, brief, tone: 'notice' })
  })
  highlight(
    explanation.base?.departure ? [explanation.base.departure.call] : [],
    'notice',
    () => 'differs from the base',
  )
  highlight(stillRunning(explanation), 'error', () => (wasStopped ? 'was running' : 'was still waiting'))
  const origins = listed.filter(({ isOrigin }) => isOrigin)
  highlight([...origins.slice(-1), ...origins.slice(0, -1)], 'error', (call) => {
    const catcher = catcherOf(call)
    return catcher ? `thrown here, caught in ${catcher.fn.name}` : 'thrown here'
  })
  highlight(
    slowCalls(explanation),
    'notice',
    (call) => `${duration(durationOf(call))}, ${percent(durationOf(call), durationMs)} of the time`,
  )
  return highlights
}
