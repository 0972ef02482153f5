// What edited code and the observer of single executions agree on. Only a run that observes has these hooks emitted.

/** A function whose executions are observed. Its lines are those of the source. */
export interface ObservedFunction {
  id: string
  name: string
  file: string
  line: number
  lastLine: number
  /** One name for each argument that `enter` is given. A pattern has `''`, and a rest parameter starts with `...`. */
  parameters: string[]
  generator: boolean
  /** Empty unless the run follows calls line by line. */
  points: Point[]
}

/** A place in a function's body that an execution tells the observer of, with a value. */
export interface Point {
  /**
   * A `condition` goes by its value's truth and a `nullish` by whether it has one. A `loop` is a trip's start, an
   * `assignment` and a `catch` have the value that was bound, and a `case` has none.
   */
  kind: 'condition' | 'nullish' | 'case' | 'loop' | 'assignment' | 'catch' | 'return' | 'throw'
  line: number
  /** The condition, the case or what is assigned to, as the source has it. */
  text: string
  /** The first and last line of what runs only if the condition holds, and of what runs only if it does not. */
  arms?: [whenTrue: Lines | null, whenFalse: Lines | null]
}

export type Lines = [first: number, last: number]

/** What an edited body calls on its own execution. A hook that takes a value gives it back. */
export interface ExecutionHooks {
  visit<Value>(point: number, value?: Value): Value | undefined
  /** Wraps the operand of a `return`. */
  returns<Value>(value: Value): Value
  /** In the `catch` around the whole body. */
  fails(error: unknown): void
  /** In the `finally` around the whole body. */
  exit(): void
  /** Wraps the operand of an `await`, and ends each trip of a `for await`. */
  suspend<Value>(value?: Value): Value | undefined
  /** Wraps the operand of a `yield`. */
  yields<Value>(value?: Value): Value | undefined
  /** Wraps the operand of a `yield*` or a `for await`. */
  delegate<Value>(value: Value): Value
  /** Wraps an `await` or a `yield`, and starts each `catch` and `finally` that one can jump to. */
  resume<Value>(value?: Value): Value | undefined
}
