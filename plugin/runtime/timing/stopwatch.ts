import { floor, max, min } from '../../../common/intrinsics.ts'
import type { StopwatchHooks } from '../../protocol/hooks.ts'
import type { Connection } from '../calls/connection.ts'
import { keepOutOfLine, NO_TIME } from '../engine.ts'
import type { Execution } from '../executions/tracer.ts'
import { state } from '../state.ts'
import type { SizedArgument } from '../values/growth.ts'
import { aside, clock } from './clock.ts'
import type { Pace } from './pace.ts'

/** How often in a row a stopwatch stops for untimed executions on top of it, before it rests until its next call. */
const PAUSES_AT_FIRST = 100
const PAUSES_AFTER_REST = 1

/** Where time is added up: for the target's own code, for its waiting, or for one connection. */
export interface Account {
  timeMs: number
}

/** What all the stopwatches of one target add to. */
export interface Ledger {
  /** That of the innermost body on the stack, if that is timed. */
  running: Stopwatch | undefined
  readonly own: Account
  readonly waiting: Account
  splitEstimated: boolean
  addSegment(measuredMs: number, weight: number): void
  /** For time in which the target may have run untimed. */
  addDoubt(ms: number): void
  addCall(durationMs: number, weight: number): void
}

/**
 * Times one body. It stands still while another of the same target runs, so that recursion is counted once.
 *
 * A body can make millions of calls, callbacks or pauses, so each kind has a `Pace`. The time of those that go untimed
 * falls to whatever is being timed around them. The next timed one then moves its estimate of that to where it belongs.
 */
export class Stopwatch implements StopwatchHooks {
  /** Its record in the trace. */
  execution: Execution | undefined = undefined
  /** False for an untimed body on top of a timed one. Then it only stops and starts the stopwatch below. */
  readonly measures: boolean
  isOnStack = false
  /** The arguments of an outermost call that have a size. */
  sized: SizedArgument[] | undefined = undefined
  /** By how much `state.work` grew while the body was on the stack. Read it only once it has left. */
  work = NO_TIME
  /** It times one call from a header, and nothing else. */
  endsWithCall = false
  /** That of the outermost execution that led to this body. While this one runs, that one does not count as waiting. */
  leader: Stopwatch = this
  /** The untimed executions that it stands for. */
  private readonly untimedExecutions: number
  private readonly ledger: Ledger
  private readonly mostScaledMs: number
  private below: Stopwatch | undefined = undefined
  /** The timed call that is under way, and the untimed ones before it. */
  private connection: Connection | undefined = undefined
  private untimedCalls = 0
  /** The untimed stays on the stack that the present one stands for, and where their time has fallen. */
  private untimedStays = 0
  private holderOfStays: Account | undefined = undefined
  private pausesLeft = PAUSES_AT_FIRST
  private scaledMs = NO_TIME
  private ledMs = NO_TIME
  private startedAt = NO_TIME
  private readAt = NO_TIME

  /** It stands for `weight` executions, its own among them. */
  constructor(ledger: Ledger, weight: number, mostScaledMs = NO_TIME) {
    this.ledger = ledger
    this.measures = weight > 0
    this.untimedExecutions = weight - 1
    this.mostScaledMs = mostScaledMs
  }

  /** For a callback of the same execution. */
  fork(): Stopwatch {
    const fork = new Stopwatch(this.ledger, this.untimedExecutions + 1, this.mostScaledMs)
    fork.execution = this.execution
    fork.leader = this.leader
    return fork
  }

  /** The body goes on the stack for the first time. `pace` is that of a callback. */
  begin(now: number, pace?: Pace): void {
    this.startedAt = now
    this.takeOver(now)
    if (pace === undefined) return
    const untimed = pace.take(now, this.execution !== undefined)
    this.standFor(untimed, this.below?.account() ?? this.unwatched(untimed, pace.passedMs))
  }

  /** The body goes back on the stack, from the `await` or `yield` that has this pace. */
  resume(now: number, pace: Pace | undefined, wasWaiting: boolean): void {
    const awayMs = max(now - this.readAt - this.ledMs, 0)
    this.takeOver(now)
    if (!this.measures) return
    const { waiting } = this.ledger
    const weighedMs = awayMs * (this.untimedExecutions + 1)
    if (wasWaiting) waiting.timeMs += weighedMs
    if (wasWaiting && this.execution) this.execution.waitingMs += awayMs
    const untimed = pace?.take(now, this.execution !== undefined) ?? 0
    const elsewhere = this.unwatched(untimed, awayMs)
    this.standFor(untimed, wasWaiting ? waiting : elsewhere)
  }

  call(connection: Connection): void {
    if (connection.pace.isDue()) this.startCall(connection)
  }

  returned(): void {
    if (this.connection !== undefined) this.endCall()
  }

  leave(): void {
    aside((now) => this.handBack(now))
  }

  /** The body leaves the stack. */
  handBack(now: number): void {
    if (!this.isOnStack) return
    const { below, ledger } = this
    this.charge(now)
    this.isOnStack = false
    this.work += state.work
    this.below = this.connection = undefined
    this.ledMs = NO_TIME
    ledger.running = below
    if (below === undefined) return
    below.readAt = now
    if (this.measures || --below.pausesLeft > 0) return
    ledger.running = undefined
    ledger.splitEstimated = true
  }

  /** Returns how long the whole call took. */
  end(now: number): number {
    if (!this.measures) return 0
    const durationMs = max(now - this.startedAt, 0)
    const isOutlier = this.scaledMs > 0 && this.scaledMs >= this.mostScaledMs
    this.ledger.addCall(durationMs, 1 + (isOutlier ? floor(this.scaledMs / durationMs) : this.untimedExecutions))
    this.execution?.tracer.end(this.execution)
    return durationMs
  }

  startCall(connection: Connection): void {
    aside((now) => {
      const untimed = connection.pace.take(now, this.execution !== undefined)
      if (!this.measures || !this.isOnStack) return
      this.charge(now)
      this.connection = connection
      this.untimedCalls = untimed
      this.execution?.call(connection)
    })
  }

  private endCall(): void {
    aside((now) => this.charge(now))
    this.connection = undefined
  }

  private takeOver(now: number): void {
    const { ledger } = this
    this.below = ledger.running
    this.below?.charge(now)
    ledger.running = this.measures ? this : undefined
    this.isOnStack = true
    this.work -= state.work
    this.readAt = now
  }

  private standFor(untimedStays: number, holder: Account): void {
    this.untimedStays = untimedStays
    this.holderOfStays = holder
  }

  /** For a stretch in which no stopwatch of the target ran. */
  private unwatched(untimedStays: number, passedMs: number): Account {
    if (untimedStays > 0) this.ledger.addDoubt(passedMs)
    return { timeMs: passedMs * (this.untimedExecutions + 1) }
  }

  private account(): Account {
    return this.connection?.leavesTarget ? this.connection : this.ledger.own
  }

  /** Gives the time since the clock was last read to the callee that was running, or else to the target itself. */
  private charge(now: number): void {
    if (!this.measures) return
    if (this.pausesLeft <= 0) return this.endRest(now)
    const { ledger, connection } = this
    const measuredMs = max(now - this.readAt, 0)
    const scaledMs = min(measuredMs * this.untimedExecutions, this.mostScaledMs - this.scaledMs)
    this.scaledMs += scaledMs
    this.readAt = now
    ledger.addSegment(measuredMs, this.untimedExecutions + 1)
    this.execution?.charge(now, connection, measuredMs)

    const account = this.account()
    const weighedMs = measuredMs + scaledMs
    account.timeMs += weighedMs
    const staysMs = this.move(this.holderOfStays!, account, weighedMs, this.untimedStays)
    if (this.leader !== this) this.leader.ledMs += measuredMs + staysMs / (this.untimedExecutions + 1)
    if (connection === undefined) return
    this.move(ledger.own, account, max(weighedMs + staysMs - clock.coldHookMs, 0), this.untimedCalls)
  }

  /** Moves what some untimed events are estimated to have taken, and returns that. */
  private move(from: Account, to: Account, eachMs: number, events: number): number {
    if (events === 0) return 0
    const ms = min(eachMs * events, from.timeMs)
    from.timeMs -= ms
    to.timeMs += ms
    this.ledger.splitEstimated = true
    return ms
  }

  /** The executions on top of it ran meanwhile, and the target's own sample stands for those. */
  private endRest(now: number): void {
    this.pausesLeft = PAUSES_AFTER_REST
    this.ledger.running = this
    this.readAt = now
  }
}

keepOutOfLine(Stopwatch, 'startCall', 'endCall', 'leave')
