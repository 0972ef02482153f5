import path from 'node:path'
import type { Caller } from '../../../reporter/profile/model.ts'
import type { Arrivals, StackOrigin, TargetRecording } from '../../protocol/recording.ts'
import { isFunction } from '../../targets/ast.ts'
import { componentAt, functionsAround, namedFunction } from '../../targets/lookup.ts'
import { lineAt } from '../../targets/source-file.ts'
import { isTestBody } from '../../targets/test-code.ts'
import type { Context } from './context.ts'
import type { Place } from './executed-code.ts'

/** A caller, before its calls are counted. */
export type CallerIdentity = Pick<Caller, 'kind' | 'name' | 'id'> & { site?: { file: string; line: number } }

export interface CallerArrivals extends Arrivals {
  caller: CallerIdentity
}

export const UNKNOWN_CALLER: CallerIdentity = { kind: 'unknown', name: 'unknown' }

export function callerAt(context: Context, place: Place | undefined): CallerIdentity {
  if (!place) return UNKNOWN_CALLER
  if ('library' in place) return { kind: 'library', name: place.library }
  const { source, offset } = place
  const site = { file: source.file, line: lineAt(source, offset) }
  const around = functionsAround(source, offset)
  for (const node of around) {
    if (isTestBody(node)) return { kind: 'test', name: 'test', site }
    const named = namedFunction(source, node)
    if (named) return { kind: 'function', name: named.name, id: context.mention(source, named), site }
  }
  const component = componentAt(source, offset)
  if (component) return { kind: 'function', name: component.name, id: context.mention(source, component), site }
  const isInTest = source.file === context.testFile && around.some(isFunction)
  return isInTest ? { kind: 'test', name: 'test', site } : { kind: 'module', name: source.file, site }
}

function callerOf(context: Context, origin: StackOrigin): CallerIdentity {
  if (origin === 'runtime') return { kind: 'runtime', name: 'runtime' }
  if (origin === 'generated') return { kind: 'unknown', name: 'generated code' }
  return origin === 'unknown' ? UNKNOWN_CALLER : callerAt(context, context.code.locate(origin))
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
  const under = route.map((position) => callerAt(context, context.code.locate(position)))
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
