import { append, SafeWeakMap } from '../../../common/intrinsics.ts'
import type { Callee, HeaderSiteHooks, Receiver, Value } from '../../protocol/hooks.ts'
import { keepOutOfLine } from '../engine.ts'
import { state } from '../state.ts'
import { aside } from '../timing/clock.ts'
import { Stopwatch } from '../timing/stopwatch.ts'
import type { Connection } from './connection.ts'
import type { Messages } from './messages.ts'
import { Site } from './site.ts'
import type { SiteSetting } from './site.ts'

/** An argument that throws leaves its call waiting for good. */
const MOST_WAITING = 10_000

const NativeProxy = Proxy
const NativeTypeError = TypeError
const constructors = new SafeWeakMap<true>()
const CONSTRUCTS_NOTHING = { __proto__: null, construct: (): object => CONSTRUCTS_NOTHING }

/** A call in a parameter's default or in the value of a class's field. */
export class HeaderSite extends Site implements HeaderSiteHooks {
  readonly #messages: Messages
  #receiver: Receiver | undefined = undefined
  #next: Connection | undefined = undefined
  /** The calls whose arguments have led to this site again. */
  readonly #waiting: Connection[] = []

  constructor(setting: SiteSetting, messages: Messages) {
    super(setting)
    this.#messages = messages
  }

  hold(receiver: Receiver | undefined, fn: Callee): Callee {
    const { table } = this.setting
    const isUsable = typeof fn === 'function' && (table.header === 'call' || isConstructor(fn))
    if (this.#waiting.length >= MOST_WAITING) this.#waiting.length = 0
    if (this.#next !== undefined) append(this.#waiting, this.#next)
    this.#next = this.lookUp(fn, receiver)
    this.#receiver = receiver
    return isUsable ? fn : this.#messages.failingCallee(table)
  }

  held(): Receiver {
    const receiver = this.#receiver!
    this.#receiver = undefined
    return receiver
  }

  go(): Connection {
    const connection = this.#next ?? this.takeWaiting()
    this.#next = undefined
    connection.calls++
    if (connection.marks !== undefined) connection.marks.mark = connection.arrivals
    const { owner } = this.setting
    if (owner !== undefined && (owner.timing.running !== undefined || owner.isDueForTiming())) this.time(connection)
    return connection
  }

  done(value: Value): Value {
    const running = this.setting.owner?.timing.running
    if (running?.endsWithCall) running.leave()
    return value
  }

  private takeWaiting(): Connection {
    const waiting = this.#waiting
    if (waiting.length === 0) return this.idle
    const connection = waiting[waiting.length - 1]
    waiting.length--
    return connection
  }

  /** The body has no stopwatch yet, so the call gets one that stands for as many executions as the body's will. */
  private time(connection: Connection): void {
    const { timing, tally } = this.setting.owner!
    aside((now) => {
      const stopwatch = timing.running?.fork() ?? new Stopwatch(timing, timing.pace.gap, Infinity)
      if (stopwatch.execution === undefined) state.tracer?.callEarly(tally, connection)
      stopwatch.endsWithCall = true
      stopwatch.begin(now)
      return stopwatch
    }).startCall(connection)
  }

  protected override sibling(setting: SiteSetting): this {
    return new HeaderSite(setting, this.#messages) as this
  }
}

keepOutOfLine(HeaderSite, 'time')

/** A proxy can be constructed only if its target can, and with this trap none of the target's code runs. */
function isConstructor(fn: object): boolean {
  if (constructors.has(fn)) return true
  try {
    new (new NativeProxy(fn, CONSTRUCTS_NOTHING) as new () => object)()
  } catch (error) {
    // Any other error is that of a full stack.
    if (!(error instanceof NativeTypeError)) throw error
    return false
  }
  constructors.set(fn, true)
  return true
}
