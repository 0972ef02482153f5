// Lists the calls of one test with their values. Once it is full it counts the rest, and lists only those that stand
// out: a function's first calls, an error's origin, a slow call, one that does something new, and the last few.
import { append, increment, min, SafeMap, SafeWeakMap } from '../../../../common/intrinsics.ts'
import type { ExplainSettings, LoggedCall, Novelty, TestLog, Unlisted } from '../../../protocol/explaining.ts'
import type { ObservedFunction } from '../../../protocol/observing.ts'
import { isObject } from '../../peek.ts'
import { type Call, DEEPEST_LISTED } from './call.ts'
import type { Previews } from './previews.ts'

const FIRST_CALLS = 20
const FIRST_CALLS_IN_FOCUS = 200
const LAST_CALLS = 100
/** For each reason to stand out, how many calls it may add to a full log. */
const MOST_EXTRA = 5000
const MOST_ARGUMENTS = 12
const MOST_YIELDS = 10
const MOST_VISITS_IN_ALL = 300_000
const SLOW_MS = 5

type Reason = 'first' | 'error' | 'slow' | 'new' | 'last'

export interface LogTools {
  settings: ExplainSettings
  previews: Previews
  now: () => number
  isInFocus: (fn: ObservedFunction) => boolean
}

export class CallLog {
  private readonly tools: LogTools
  private readonly listed: Call[] = []
  private readonly last: Call[] = []
  /** By the listed call that made them, and then by function. */
  private readonly unlisted = new SafeMap<Call | undefined, SafeMap<number, number>>()
  private readonly extra: Record<Reason, number> = { first: 0, error: 0, slow: 0, new: 0, last: 0 }
  /** For each error, how many calls had started when it last came out of one. Only the latest primitive is kept. */
  private readonly errors = new SafeWeakMap<number>()
  private primitiveError: { value: unknown; leftAt: number } | undefined = undefined
  private calls = 0
  private roots = 0
  private visits = 0
  /** The log's clock starts at 0, and stands still while previews are written. */
  private lostMs: number

  constructor(tools: LogTools) {
    this.tools = tools
    this.lostMs = tools.now()
  }

  enter(call: Call, receiver: unknown): void {
    const { evidence, parent } = call
    call.order = this.calls++
    if (parent === undefined) call.rank = this.roots++
    call.startMs = this.time()
    this.last[call.order % LAST_CALLS] = call
    const hasRoom = this.listed.length < this.tools.settings.mostCalls
    const isEarly =
      evidence.calls <= FIRST_CALLS || (evidence.calls <= FIRST_CALLS_IN_FOCUS && this.tools.isInFocus(evidence.fn))
    if (call.depth <= DEEPEST_LISTED && (hasRoom || (isEarly && this.extra.first++ < MOST_EXTRA))) {
      if (parent) this.standsOut(parent, 'first', true)
      const logged = this.list(call, true)
      if (receiver !== undefined && receiver !== globalThis) logged.receiver = this.tools.previews.of(receiver)
      this.resumeAt(call.startMs)
    } else {
      this.countUnlisted(call, 1)
      this.noteSecrets(call)
    }
  }

  exit(call: Call): void {
    call.endMs = this.time()
    const threw = call.ending === 'threw'
    const isOrigin = (call.isOrigin ??= threw && !this.isPassedOn(call))
    if (isOrigin) this.standsOut(call, 'error')
    else if (call.endMs - call.startMs > SLOW_MS && call.depth <= DEEPEST_LISTED) this.standsOut(call, 'slow')
    if (call.logged === undefined) return
    if (isOrigin) call.logged.isOrigin = true
    call.logged.value = this.tools.previews.of(call.value, this.givesSecret(call))
    call.value = undefined
    this.resumeAt(call.endMs)
  }

  yielded({ logged, evidence }: Call, value: unknown): void {
    if (logged === undefined) return
    const { previews } = this.tools
    const { values } = (logged.yielded ??= { values: [], count: 0 })
    // One that was listed late has no first values to show.
    if (values.length === logged.yielded.count++ && values.length < MOST_YIELDS) {
      append(values, previews.of(value, typeof value === 'string' && previews.hides(evidence.fn.name)))
    }
  }

  visit(call: Call, point: number, value: unknown, holds: boolean): void {
    const { previews, settings } = this.tools
    const { kind, text } = call.evidence.fn.points[point]
    const binds = kind === 'assignment' || kind === 'catch' || (kind === 'loop' && text !== '')
    const isSecret = binds && previews.hides(text)
    const visits = call.logged?.visits
    if (visits === undefined || visits.length >= settings.mostVisits || this.visits >= MOST_VISITS_IN_ALL) {
      if (isSecret) previews.noteSecret(value)
      return
    }
    const startMs = this.time()
    this.visits++
    append(visits, [
      point,
      binds ? previews.of(value, isSecret) : verdictOn(kind === 'condition' ? value : holds),
      this.calls,
    ])
    this.resumeAt(startMs)
  }

  novelty(call: Call, novelty: Novelty): void {
    this.standsOut(call, 'new')
    if (call.logged) append((call.logged.novelties ??= []), novelty)
  }

  close(unfinished: Call[], lastRound: number, wasStopped: boolean): TestLog {
    const durationMs = this.time()
    // One that seems unfinished, and is not among those, found the stack full as it began or ended.
    for (let index = 0; index < this.last.length; index++) {
      if (this.last[index].ending !== 'unfinished') this.listAtEnd(this.last[index])
    }
    for (let index = 0; index < unfinished.length; index++) this.listAtEnd(unfinished[index])
    const listedChildren = new SafeMap<Call | undefined, number>()
    for (let index = 0; index < this.listed.length; index++) {
      if (isDirectChild(this.listed[index])) increment(listedChildren, this.listed[index].parent)
    }
    const calls: LoggedCall[] = []
    for (let index = 0; index < this.listed.length; index++) {
      const call = this.listed[index]
      const logged = call.logged!
      logged.ending = call.ending
      logged.endMs = call.ending === 'unfinished' ? durationMs : call.endMs
      logged.lastPoint = call.lastPoint
      logged.visitCount = call.visitCount
      if (call.yieldCount > 0) logged.yielded = { values: logged.yielded?.values ?? [], count: call.yieldCount }
      const missing = call.children - (listedChildren.get(call) ?? 0)
      if (missing > 0) logged.unlisted = this.unlistedOf(call, missing)
      append(calls, logged)
    }
    return { calls, unlisted: this.unlistedOf(undefined, 0), lastRound, durationMs, wasStopped }
  }

  private listAtEnd(call: Call): void {
    if (call.depth <= DEEPEST_LISTED || call.order === this.calls - 1) this.standsOut(call, 'last')
  }

  /** Lists it late, after those that led to it. */
  private standsOut(call: Call, reason: Reason, isNeeded = false): void {
    if (call.logged !== undefined || (!isNeeded && this.extra[reason] >= MOST_EXTRA)) return
    if (call.parent) this.standsOut(call.parent, reason, true)
    this.extra[reason]++
    this.countUnlisted(call, -1)
    const logged = this.list(call, false)
    if (call.ending !== 'unfinished') logged.value = this.tools.previews.ofOld(call.value, this.givesSecret(call))
    if (call.yieldCount > 0) logged.yielded = { values: [], count: call.yieldCount }
  }

  private list(call: Call, isFresh: boolean): LoggedCall {
    const { settings, isInFocus } = this.tools
    const { evidence, order, rank, depth, round, startMs } = call
    const keepsVisits = isFresh && settings.mostVisits > 0 && (settings.focus === undefined || isInFocus(evidence.fn))
    const logged: LoggedCall = {
      fn: evidence.index,
      order,
      parent: call.parent?.order ?? -1,
      rank,
      depth,
      round,
      args: this.previewArguments(call, isFresh),
      ending: 'unfinished',
      value: '',
      startMs,
      endMs: 0,
      lastPoint: -1,
      visits: keepsVisits ? [] : undefined,
      visitCount: 0,
    }
    append(this.listed, call)
    call.args = []
    return (call.logged = logged)
  }

  /** A rest parameter is spread again, and later arguments that are undefined are taken to be left out. */
  private previewArguments({ args, evidence }: Call, isFresh: boolean): string[] {
    const { previews } = this.tools
    const { parameters } = evidence.fn
    const last = parameters.length - 1
    const rest = parameters[last]?.[0] === '.' ? (args[last] as unknown[]) : undefined
    const at = (index: number): unknown => (rest && index >= last ? rest[index - last] : args[index])
    const texts: string[] = []
    let length = rest ? last + rest.length : args.length
    while (length > 1 && at(length - 1) === undefined) length--
    for (let index = 0; index < min(length, MOST_ARGUMENTS); index++) {
      const isSecret = previews.hides(parameters[min(index, last)]) || (index > 0 && previews.labels(at(index - 1)))
      append(texts, isFresh ? previews.of(at(index), isSecret) : previews.ofOld(at(index), isSecret))
    }
    if (length > MOST_ARGUMENTS) append(texts, `… ${length - MOST_ARGUMENTS} more`)
    return texts
  }

  /** A listed call may have the same value under a harmless name. */
  private noteSecrets({ args, evidence }: Call): void {
    const { previews } = this.tools
    for (let index = 0; index < args.length; index++) {
      if (typeof args[index] === 'string' && previews.hides(evidence.fn.parameters[index]))
        previews.noteSecret(args[index])
    }
  }

  private givesSecret({ ending, value, evidence }: Call): boolean {
    return ending === 'returned' && typeof value === 'string' && this.tools.previews.hides(evidence.fn.name)
  }

  /** Whether its error came out of another call while it was under way. Notes that the error has now left this one. */
  private isPassedOn({ value, order }: Call): boolean {
    const primitive = this.primitiveError
    const leftAt = isObject(value) ? this.errors.get(value) : primitive?.value === value ? primitive?.leftAt : undefined
    if (isObject(value)) this.errors.set(value, this.calls)
    else this.primitiveError = { value, leftAt: this.calls }
    return leftAt !== undefined && leftAt > order
  }

  /** Where its parent was itself listed late, a call may never have been counted by its function. */
  private countUnlisted(call: Call, change: 1 | -1): void {
    if (change === 1) call.isCounted = isDirectChild(call) && (!call.parent || call.parent.logged !== undefined)
    if (!call.isCounted) return
    let counts = this.unlisted.get(call.parent)
    if (counts === undefined) this.unlisted.set(call.parent, (counts = new SafeMap()))
    increment(counts, call.evidence.index, change)
  }

  private unlistedOf(call: Call | undefined, total: number): Unlisted[] {
    const rows: Unlisted[] = []
    let others = total
    this.unlisted.get(call)?.forEach((count, fn) => {
      if (count > 0) append(rows, [fn, count])
      others -= count
    })
    if (others > 0) append(rows, [-1, others])
    return rows
  }

  private time(): number {
    return this.tools.now() - this.lostMs
  }

  private resumeAt(timeMs: number): void {
    this.lostMs = this.tools.now() - timeMs
  }
}

function verdictOn(value: unknown): string {
  return typeof value === 'boolean' ? `${value}` : value ? 'truthy' : 'falsy'
}

function isDirectChild({ depth, parent }: Call): boolean {
  return parent === undefined || depth === parent.depth + 1
}
