// What the instrumenter tells the observer of single executions about the functions that it observes.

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
  /** For a callback that is written in a call, such as one to `map`: the function around it. */
  partOf?: Pick<ObservedFunction, 'id' | 'name' | 'file' | 'line'>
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

/** Which functions a run observes. With `everything` it also follows them point by point. */
export type Observation = 'targets' | 'everything'
