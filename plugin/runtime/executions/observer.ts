// Follows single executions: which one runs, which led to it, and how it ends. listener.ts says what is told of them.
import { append, SafeMap } from '../../../common/intrinsics.ts'
import type { ConnectionHandle, ExecutionHooks, SuspendingHooks, Value } from '../../protocol/hooks.ts'
import type { ObservedFunction } from '../../protocol/observing.ts'
import type { Listener } from './listener.ts'

/** A program may abandon any number of generators and promises, and memory must not grow with them. */
const MOST_WAITING = 10_000

/** Calls `settled` once a promise has settled. It is false for a value that it cannot follow. */
export type FollowPromise = (value: unknown, settled: (rejected: boolean, value: unknown) => void) => boolean

const DEAF: Listener<undefined> = { enter: () => undefined }

/** One run of a function's body. Edited code keeps it in a variable. */
export class Execution implements ExecutionHooks {
  readonly listener: Listener<unknown>
  readonly note: unknown
  /** The execution below this one, while this one is on the stack. */
  below: Execution | undefined
  bodyEnded = false
  threw = false
  value: unknown = undefined
  counted: SuspendingHooks | undefined = undefined
  private onStack = true

  constructor(listener: Listener<unknown>, note: unknown) {
    this.listener = listener
    this.note = note
    this.below = observer.running
  }

  visit(value: Value, point: number): Value {
    this.listener.visit?.(this.note, point, value)
    return value
  }

  returns(value: Value): Value {
    return (this.value = value)
  }

  yields(value: Value): Value {
    this.listener.yielded?.(this.note, value)
    return value
  }

  exit(): void {
    this.bodyEnded = true
    try {
      this.enterStack()
      this.end()
    } catch {
      // The stack is full. This execution stays on ours, and the next one below to leave it ends both.
    }
  }

  suspend(value: Value | undefined, pending?: ConnectionHandle): Value | undefined {
    this.counted?.suspend(value, pending)
    this.pause()
    return value
  }

  delegate(value?: Value, pending?: ConnectionHandle): Value | undefined {
    this.counted?.delegate(value, pending)
    this.pause()
    if (value !== undefined) observer.delegator = this
    return value
  }

  resume(value: Value | undefined): Value | undefined {
    this.wake()
    return value
  }

  wake(): void {
    this.counted?.wake()
    this.enterStack()
  }

  suspender(): Value {
    return { [Symbol.dispose]: () => this.delegate() } as unknown as Value
  }

  waker(): Value {
    return { [Symbol.dispose]: () => this.wake() } as unknown as Value
  }

  private pause(): void {
    if (!this.onStack) return
    this.endThoseAbove()
    this.wait()
    this.leaveStack()
  }

  private enterStack(): void {
    observer.delegator = undefined
    if (this.onStack) this.endThoseAbove()
    else {
      observer.waiting.delete(this)
      this.below = observer.running
      this.onStack = true
    }
    observer.running = this
  }

  private end(): void {
    const { listener, note, threw, value } = this
    if (!threw && typeof value === 'object' && listener.exit && this.awaits(value)) this.wait()
    else listener.exit?.(note, threw, value)
    this.value = undefined
    this.leaveStack()
  }

  private awaits(result: unknown): boolean {
    return observer.followPromise(result, (rejected, value) => {
      observer.waiting.delete(this)
      this.listener.exit!(this.note, rejected, value)
    })
  }

  private wait(): void {
    if (observer.waiting.size < MOST_WAITING) observer.waiting.set(this, true)
  }

  private leaveStack(): void {
    observer.running = this.below
    this.below = undefined
    this.onStack = false
  }

  /** Those whose `exit` found the stack full. */
  private endThoseAbove(): void {
    for (let top = observer.running; top !== this && top?.bodyEnded; top = observer.running) top.end()
  }
}

class Observer {
  /** The innermost execution on the stack. */
  running: Execution | undefined = undefined
  /** The execution that made the promise whose reaction runs now. */
  awaited: Execution | undefined = undefined
  /** The execution that is about to start a generator, from a `yield*` or `for await`. */
  delegator: Execution | undefined = undefined
  waiting = new SafeMap<Execution, true>()
  followPromise: FollowPromise = () => false
  private listener: Listener<unknown> = DEAF

  /** Executions that started before this go on telling the listener that they started with. */
  listen<Note>(listener: Listener<Note> | undefined): void {
    this.listener = listener ?? DEAF
    this.waiting = new SafeMap()
    this.running = this.awaited = this.delegator = undefined
  }

  enter(fn: ObservedFunction, receiver: unknown, args: unknown[], scheduler?: Execution): Execution {
    const { listener } = this
    const parent = (fn.generator ? this.delegator : undefined) ?? scheduler ?? this.running ?? this.awaited
    this.delegator = undefined
    const note = listener.enter(fn, receiver, args, parent?.listener === listener ? parent.note : undefined)
    return (this.running = new Execution(listener, note))
  }

  /** The notes of the executions that are suspended, wait for their result to settle, or are on the stack. */
  unfinished<Note>(listener: Listener<Note>): Note[] {
    const notes: Note[] = []
    const add = (execution: Execution): void => {
      if (execution.listener === listener) append(notes, execution.note as Note)
    }
    this.waiting.forEach((_, execution) => add(execution))
    for (let execution = this.running; execution; execution = execution.below) add(execution)
    return notes
  }
}

export const observer = new Observer()
