// From a watched test to its explanation: the calls as a tree, with secrets masked, and the suspects.
import { MASK } from '../../common/secret-names.ts'
import type { LoggedCall, Unlisted } from '../../plugin/protocol/explaining.ts'
import { findDeparture } from './departure.ts'
import { skippedLevels } from './calls.ts'
import type { Mask } from './mask.ts'
import type { Call, Explanation, ObservedFunction, UnlistedCalls, WatchedTest } from './model.ts'
import { findSuspects } from './suspects/rank.ts'

/** As a module is, when a function is called through `import * as`. */
const ONLY_GETTERS = /^{ (?:[\w$]+: \[getter],? )+(?:… )?}$/

export function explain(watched: WatchedTest, mask: Mask): Explanation {
  const { functions, log, test } = watched
  const hasMasks = hideSecrets(watched, mask)
  const byOrder = new Map<number, Call>()
  const roots: Call[] = []
  for (const logged of log?.calls.toSorted((a, b) => a.order - b.order) ?? []) {
    const parent = byOrder.get(logged.parent)
    const call: Call = { ...logged, fn: functions[logged.fn], parent, calls: [], unlisted: [] }
    if (ONLY_GETTERS.test(call.receiver ?? '')) call.receiver = undefined
    byOrder.set(call.order, call)
    ;(parent?.calls ?? roots).push(call)
  }
  for (const { order, unlisted } of log?.calls ?? []) {
    const call = byOrder.get(order)!
    if (unlisted) call.unlisted = placeUnlisted(unlisted, call.calls, call, functions)
  }
  const explanation: Explanation = {
    test,
    wasWatched: log !== undefined,
    calls: roots,
    unlisted: placeUnlisted(log?.unlisted ?? [], roots, undefined, functions),
    listed: [...byOrder.values()],
    callsTo: new Map(watched.evidence.map(({ fn, calls }) => [functions[fn], calls])),
    lastRound: log?.lastRound ?? 0,
    durationMs: log?.durationMs ?? 0,
    timedOut: log?.wasStopped === true || /^(?:Test|Hook) timed out in/.test(test.failure?.message ?? ''),
    wasStopped: log?.wasStopped ?? false,
    hasMasks,
    passingTests: watched.passing.length,
    suspects: [],
  }
  if (watched.base) {
    const { commit, runs } = watched.base
    const departure = findDeparture(
      explanation,
      runs.map((run) => explain(run, mask)),
    )
    explanation.base = { commit, state: runs[0]?.test.state, departure }
  }
  if (test.state === 'failed') explanation.suspects = findSuspects(explanation, watched)
  return explanation
}

/** The ranks of the listed calls say how many are missing where. Which function those went to is known only in sum. */
function placeUnlisted(
  rows: Unlisted[],
  listed: Call[],
  caller: Call | undefined,
  functions: ObservedFunction[],
): UnlistedCalls[] {
  // Past the deepest level that is kept, a fold for the levels in between stands for them.
  if (listed.some((call) => skippedLevels(call) > 0)) return []
  const gaps: { calls: number; order: number }[] = []
  let left = rows.reduce((sum, [, calls]) => sum + calls, 0)
  listed.forEach(({ rank, order }, index) => {
    const calls = rank - (listed[index - 1]?.rank ?? -1) - 1
    if (calls > 0) gaps.push({ calls, order: order - 0.5 })
    left -= calls
  })
  if (left > 0) gaps.push({ calls: left, order: ((listed.at(-1) ?? caller)?.order ?? 0) + 0.5 })
  if (gaps.length === 1) return rows.map(([fn, calls]) => ({ fn: functions[fn], calls, order: gaps[0].order }))
  return gaps.map((gap) => ({ ...gap, fn: rows.length === 1 ? functions[rows[0][0]] : undefined }))
}

/** Says whether anything is masked now. */
function hideSecrets(watched: WatchedTest, mask: Mask): boolean {
  let hasMasks = false
  rewriteValues(watched, (text) => (mask.learnFrom(text), text))
  rewriteValues(watched, (text) => {
    const hidden = mask.hide(text)
    hasMasks ||= hidden.includes(MASK)
    return hidden
  })
  for (const { points } of watched.functions) for (const point of points) point.text = mask.hideInSource(point.text)
  return hasMasks
}

function rewriteValues({ test, log }: WatchedTest, rewrite: (text: string) => string): void {
  const { failure } = test
  test.name = rewrite(test.name)
  for (const key of ['message', 'expected', 'actual'] as const) if (failure?.[key]) failure[key] = rewrite(failure[key])
  for (const call of log?.calls ?? []) rewriteCall(call, rewrite)
}

function rewriteCall(call: LoggedCall, rewrite: (text: string) => string): void {
  call.args = call.args.map(rewrite)
  call.value = rewrite(call.value)
  call.receiver &&= rewrite(call.receiver)
  if (call.yielded) call.yielded.values = call.yielded.values.map(rewrite)
  for (const visit of call.visits ?? []) visit[1] = rewrite(visit[1])
}
