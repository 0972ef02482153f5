// One run of one test: the evidence of every function, and the log of its calls if the test is wanted.
import { append, SafeMap } from '../../../../common/intrinsics.ts'
import { branchOf, type FunctionEvidence, type TestLog } from '../../../protocol/explaining.ts'
import type { ObservedFunction } from '../../../protocol/observing.ts'
import type { ValueReader } from '../value-reader.ts'
import { Call } from './call.ts'
import type { CallLog } from './call-log.ts'
import { Evidence, kindOf } from './evidence.ts'

/** A clock read costs as much as several events. */
const EVENTS_BETWEEN_CHECKS = 4096

const NativeError = Error

export interface TestSurroundings {
  reader: ValueReader
  indexOf: (fn: ObservedFunction) => number
  /** How many assertions the test has made. */
  assertions: () => number
  /** Whether the test's own function runs, and has done so for longer than its time limit. */
  isOverdue: () => boolean
  unfinished: () => Call[]
}

export class TestWatch {
  isRunning = true
  private readonly surroundings: TestSurroundings
  private readonly evidence = new SafeMap<ObservedFunction, Evidence>()
  private log: CallLog | undefined
  private closedLog: TestLog | undefined = undefined
  private round = 0
  private eventsToCheck = EVENTS_BETWEEN_CHECKS

  constructor(surroundings: TestSurroundings, log: CallLog | undefined) {
    this.surroundings = surroundings
    this.log = log
  }

  enter(fn: ObservedFunction, receiver: unknown, args: unknown[], parent: Call | undefined): Call {
    if (--this.eventsToCheck <= 0) this.stopIfOverdue()
    let evidence = this.evidence.get(fn)
    if (evidence === undefined) this.evidence.set(fn, (evidence = new Evidence(fn, this.surroundings.indexOf(fn))))
    if (parent === undefined && this.log !== undefined) this.round = this.surroundings.assertions()
    const call = new Call(this, evidence, args, parent, this.round)
    evidence.calls++
    this.log?.enter(call, receiver)
    if (evidence.takesBranch(0, call.round)) this.log?.novelty(call, ['branch', 0])
    for (let index = 0; index < args.length; index++) this.see(call, index, args[index])
    return call
  }

  exit(call: Call, threw: boolean, value: unknown): void {
    call.ending = threw ? 'threw' : 'returned'
    call.value = value
    if (!threw) this.see(call, call.evidence.fn.parameters.length, value)
    if (call.evidence.takesPath(call.path, call.round)) this.log?.novelty(call, ['path', call.path])
    this.log?.exit(call)
  }

  yielded(call: Call, value: unknown): void {
    this.log?.yielded(call, value)
    call.yieldCount++
  }

  visit(call: Call, point: number, value: unknown): void {
    if (--this.eventsToCheck <= 0) this.stopIfOverdue()
    const { kind } = call.evidence.fn.points[point]
    const holds = kind === 'condition' ? !!value : kind !== 'nullish' || (value !== undefined && value !== null)
    call.lastPoint = point
    call.visitCount++
    this.log?.visit(call, point, value, holds)
    if (kind === 'assignment' || kind === 'return' || kind === 'throw') return
    const branch = branchOf(point, holds)
    call.path |= 1 << (branch % 31)
    if (call.evidence.takesBranch(branch, call.round)) this.log?.novelty(call, ['branch', branch])
  }

  finish(): { evidence: FunctionEvidence[]; log: TestLog | undefined } {
    this.isRunning = false
    this.closeLog(false)
    const evidence: FunctionEvidence[] = []
    this.evidence.forEach((each) => append(evidence, each.snapshot()))
    return { evidence, log: this.closedLog }
  }

  private see(call: Call, variable: number, value: unknown): void {
    const bit = kindOf(value, this.surroundings.reader)
    if (call.evidence.hasKind(variable, bit, call.round)) this.log?.novelty(call, ['value', variable, bit])
  }

  /** Vitest's own time limit is a timer, which an endless loop never lets run. */
  private stopIfOverdue(): void {
    this.eventsToCheck = EVENTS_BETWEEN_CHECKS
    if (!this.surroundings.isOverdue()) return
    this.closeLog(true)
    // The program may catch the error, so every further event throws another.
    this.eventsToCheck = 0
    throw new NativeError('The test ran past its time limit without a pause, so vitest-cer stopped it.')
  }

  private closeLog(wasStopped: boolean): void {
    this.closedLog ??= this.log?.close(this.surroundings.unfinished(), this.round, wasStopped)
    this.log = undefined
  }
}
