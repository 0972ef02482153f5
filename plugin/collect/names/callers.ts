import path from 'node:path'
import type { Caller } from '../../../reporter/profile/model.ts'
import type { Arrivals, CodePosition, StackOrigin, TargetRecording } from '../../protocol/recording.ts'
import { isPart } from '../../targets/functions.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { functionAt } from '../../targets/lookup.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { Context } from './context.ts'

/** A caller, before its calls are counted. */
export type CallerIdentity = Pick<Caller, 'kind' | 'name' | 'id'> & { site?: { file: string; line: number } }

export interface CallerArrivals extends Arrivals {
  caller: CallerIdentity
}

export const UNKNOWN_CALLER: CallerIdentity = { kind: 'unknown', name: 'unknown' }

/** What is known of when a callback ran. */
interface Moment {
  /** A function around it whose execution was asked whether it had ended, and the answer. */
  lead?: SourceFunction
  late?: boolean
  /** A function that was on the stack under it. */
  under?: SourceFunction
}

/**
 * The function whose work it is when some code runs. A callback's work is that of the function that it is written in
 * while that one is under way. Where that is not known, the callback's own name is true either way.
 */
export function workerOf(
  written: SourceFunction | undefined,
  { lead, late, under }: Moment,
): SourceFunction | undefined {
  const parts: SourceFunction[] = []
  let host = written
  for (; host && isPart(host); host = host.parent) parts.push(host)
  if (!host || host.role === 'test') return host
  const asked = lead ? [...parts, host].indexOf(lead) : 0
  const isHanded = ({ role }: SourceFunction): boolean => role === 'handed'
  if (late && asked > 0) return parts.slice(0, asked).find(isHanded) ?? written
  const seen = under ? [...parts, host].indexOf(under) : 0
  return parts.slice(Math.max(asked, seen, 0)).find(isHanded) ?? host
}

/** The caller for code that is `written` in one function and is the work of `worker`. */
export function callerIn(
  context: Context,
  source: SourceFile,
  written: SourceFunction | undefined,
  worker: SourceFunction | undefined,
  offset: number | undefined,
): CallerIdentity {
  const site = offset === undefined ? undefined : { file: source.file, line: lineAt(source, offset) }
  const entry = worker ?? written
  if (!entry) return { kind: 'module', name: source.file, site }
  const isTest = worker ? worker.role === 'test' : source.file === context.testFile
  return isTest
    ? { kind: 'test', name: 'test', site }
    : { kind: 'function', name: entry.name, id: context.mention(source, entry), site }
}

function callerAt(context: Context, position: CodePosition, below?: CodePosition): CallerIdentity {
  const [location, lower] = [position, below].map((each) => each && context.code.locate(each))
  if (!location) return UNKNOWN_CALLER
  if ('library' in location) return { kind: 'library', name: location.library }
  const [written, under] = [location, lower].map((each) =>
    each && 'source' in each && each.offset !== undefined ? functionAt(each.source, each.offset) : undefined,
  )
  return callerIn(context, location.source, written, workerOf(written, { under }), location.offset)
}

function callerOf(context: Context, origin: StackOrigin): CallerIdentity {
  if (origin === 'runtime') return { kind: 'runtime', name: 'runtime' }
  if (origin === 'generated') return { kind: 'unknown', name: 'generated code' }
  return origin === 'unknown' ? UNKNOWN_CALLER : callerAt(context, origin, origin.under)
}

/** The calls whose callers come from the stack, with the unread ones shared out as the sample suggests. */
export function stackArrivals(context: Context, { stacks, unread }: TargetRecording): CallerArrivals[] {
  const rows = stacks.map(({ origin, fresh, recursive, route, traceId }) => ({
    caller: callerOf(context, origin),
    fresh,
    recursive,
    route,
    traceId,
  }))
  const unplaced = { caller: UNKNOWN_CALLER, fresh: 0, recursive: 0 }
  for (const kind of ['fresh', 'recursive'] as const) {
    const weights = stacks.map(({ sampled }) => sampled[kind])
    if (!weights.some(Boolean)) unplaced[kind] = unread[kind]
    else apportion(unread[kind], weights).forEach((share, index) => (rows[index][kind] += share))
  }
  return [...rows, unplaced]
}

/** Whole shares that add up to `total`. */
function apportion(total: number, weights: number[]): number[] {
  const whole = weights.reduce((sum, weight) => sum + weight, 0)
  let running = 0
  return weights.map((weight) => {
    const before = Math.round((total * running) / whole)
    running += weight
    return Math.round((total * running) / whole) - before
  })
}

/** The functions between two executions of a target, outermost first. */
export function routeOf(context: Context, { caller, route = [] }: CallerArrivals, targetId: string): string[] {
  const under = route.map((position, index) =>
    callerAt(
      context,
      position,
      route.findLast(({ file }, lower) => lower > index && file === position.file),
    ),
  )
  const end = under.findIndex(({ id }) => id === targetId)
  if (caller.kind === 'unknown') return []
  // An inline callback of the target is part of the earlier execution. Test code in between is a callback too.
  const names = under
    .slice(0, end < 0 ? undefined : end)
    .map(({ kind, name, site }) => (kind === 'test' ? `callback in ${path.posix.basename(site!.file)}` : name))
  return names.filter((name, index) => name !== names[index - 1]).reverse()
}

export function callerRow({ kind, name, id, site }: CallerIdentity, calls: number): Caller {
  return { kind, name, id, calls, sites: site ? [{ ...site, calls }] : [] }
}
