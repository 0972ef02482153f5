import { append, exec, nativeApply, nativeCall, SafeMap } from '../../../common/intrinsics.ts'
import type { Callee, Lifetime, Receiver, SiteHooks } from '../../protocol/hooks.ts'
import type { ConnectionRecording } from '../../protocol/recording.ts'
import type { SiteTable } from '../../protocol/table.ts'
import { keepOutOfLine } from '../engine.ts'
import { host } from '../host.ts'
import type { TargetState } from '../target-state.ts'
import { aside } from '../timing/clock.ts'
import type { Stopwatch } from '../timing/stopwatch.ts'
import { UNKNOWN_CALLEE } from './callees.ts'
import type { Callees, KnownCallee } from './callees.ts'
import { Connection } from './connection.ts'

/** A site holds on to a function only once it is this hot, so that tests of garbage collection still pass. */
const CALLS_BEFORE_CACHING = 64
const MOST_CALLEES_PER_SITE = 1000
const NOTHING = {}

/** Built-ins that start no async work of the user's, so that calling them gives no reason to follow awaits. */
const STARTS_NOTHING =
  /^(?:(?:Math|JSON|String|Number|Date|Reflect\.has)\b|Promise\.(?:resolve|reject|all\w*|race|any)$|\w*Error$|\w+\.(?:get|set|has|add|push|pop|shift|slice|join|includes|keys|values|entries|isArray)$)/

export interface SiteSetting {
  index: number
  table: SiteTable
  owner: TargetState | undefined
  callees: Callees
  /** It counts the calls that a callback makes after the execution that made the callback has ended. */
  isLate: boolean
}

/** One call, `await`, `yield` or `throw` in the code. */
export class Site implements SiteHooks {
  /** The last two functions that were called here, and their connections. */
  private fn: unknown = NOTHING
  private connection: Connection
  /** The same as `fn` if that is no target, so that a call needs no mark. */
  private plainFn: unknown = NOTHING
  private otherFn: unknown = NOTHING
  private otherConnection: Connection
  readonly idle: Connection
  protected readonly setting: SiteSetting
  #late: this | undefined = undefined
  #connections: SafeMap<KnownCallee, Connection> | undefined = undefined
  #lastMet: KnownCallee | undefined = undefined
  #misses = 0
  #retired = false

  constructor(setting: SiteSetting) {
    this.setting = setting
    this.idle = this.connection = this.otherConnection = new Connection(setting.index, setting.table, undefined)
  }

  before(stopwatch: Stopwatch | undefined, fn: Callee, receiver?: Receiver): Connection {
    if (fn !== this.plainFn || stopwatch !== undefined) return this.beforeAny(stopwatch, fn, receiver)
    const { connection } = this
    connection.calls++
    return connection
  }

  private beforeAny(stopwatch: Stopwatch | undefined, fn: Callee, receiver?: Receiver): Connection {
    const connection = this.mark(fn, receiver)
    connection.calls++
    if (stopwatch !== undefined) stopwatch.call(connection)
    return connection
  }

  mark(fn: Callee, receiver?: Receiver): Connection {
    const connection =
      fn === this.fn ? this.connection : fn === this.otherFn ? this.otherConnection : this.lookUp(fn, receiver)
    if (connection.marks !== undefined) connection.marks.mark = connection.arrivals
    return connection
  }

  within(lifetime: Lifetime): this {
    return lifetime.open ? this : (this.#late ??= this.sibling({ ...this.setting, isLate: true }))
  }

  protected sibling(setting: SiteSetting): this {
    return new Site(setting) as this
  }

  protected lookUp(fn: unknown, receiver: unknown): Connection {
    if (fn === this.fn) return this.connection
    if (fn === this.otherFn) return this.otherConnection
    if (fn === nativeCall || fn === nativeApply) return this.lookUp(receiver, undefined)
    if (typeof fn !== 'function') return this.idle
    const known = this.setting.callees.known(fn, receiver, this.#lastMet)
    const connection = (known && this.#connections?.get(known)) ?? this.#meet(fn, receiver)
    if (++this.#misses % CALLS_BEFORE_CACHING === 0) {
      this.otherFn = this.fn
      this.otherConnection = this.connection
      this.fn = fn
      this.connection = connection
      this.plainFn = connection.marks === undefined ? fn : NOTHING
    }
    return connection
  }

  #meet(fn: object, receiver: unknown): Connection {
    return aside(() => {
      const connections = (this.#connections ??= new SafeMap())
      let callee = this.setting.callees.identify(fn, receiver)
      if (connections.size >= MOST_CALLEES_PER_SITE && !connections.has(callee)) callee = UNKNOWN_CALLEE
      this.#lastMet = callee
      return connections.obtain(callee, () => this.#connect(callee))
    })
  }

  #connect({ sighting, findTarget }: KnownCallee): Connection {
    const { index, table, isLate } = this.setting
    const owner = isLate && !table.ownsLateCalls ? undefined : this.setting.owner
    const connection = new Connection(index, table, sighting)
    const target = this.#retired ? undefined : findTarget?.()
    if (owner) append(owner.tally.connections, connection)
    if (target && (!target.table.generator || table.iterated)) connection.marks = target
    if (target !== undefined && target === owner) {
      connection.leavesTarget = false
      connection.arrivals.route = []
    } else if (owner?.isAsync && !(sighting.kind === 'builtin' && exec(STARTS_NOTHING, sighting.name))) {
      host.followAwaits?.()
    }
    return connection
  }

  /** Its test file has ended. Nobody reads its connections, so a call that took a mark from one would have no caller. */
  retire(): void {
    this.#retired = true
    this.#late?.retire()
  }

  snapshot(): ConnectionRecording[] {
    const { index: site, isLate: late } = this.setting
    const own = [...(this.#connections ?? [])].map(([{ sighting }, { calls, timeMs, arrivals }]) => ({
      site,
      late,
      callee: sighting,
      calls,
      timeMs,
      ...arrivals.snapshot(),
    }))
    return [...own, ...(this.#late?.snapshot() ?? [])]
  }
}

keepOutOfLine(Site, 'lookUp')
