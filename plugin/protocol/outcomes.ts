// What a comparison's workers tell of each call. It holds run-time data, so it goes from process to process and is
// never stored.

/** Names the settings that Vitest provides to workers, and the entry in a test file's meta. */
export const OUTCOMES_KEY = 'vitest-cer:outcomes'

export interface OutcomeSettings {
  /** The ids of the functions that both sides have, and of those that only this side has. */
  shared: string[]
  own: string[]
  /** The shared functions whose code differs. A call that one of them led to is `nested`. */
  edited: string[]
  /** In a copy: its folder, and the one that it stands for. */
  moved?: [from: string, to: string]
}

/** Enough of a value to say a few words on it. */
export interface Glimpse {
  /** What `typeof` gives, `null`, `array`, `error`, or `getter` for a property that was not read. */
  kind: string
  /** A number or boolean as text, the length of a string or an array, or the class of an object. */
  detail: string
}

/** One value inside an outcome. */
export interface Facet extends Glimpse {
  /** `result`, `threw`, `this`, `yielded` and a number, or `argument` and a number. Then the keys that lead to it. */
  path: (string | number)[]
  /** Of the value itself, and of those in it that have no facet. */
  digest: number
}

export interface Call {
  /** Digests: of the arguments and `this` at entry, and of what it yielded and returned or threw. */
  input: number
  result: number
  /** Of the arguments and `this` at the end. It is 0 if they are as they were. */
  state: number
  /** Only the first few calls have them. */
  facets: Facet[] | undefined
  /** Its values were too large to read, once the function had used up its budget. */
  skipped: boolean
}

/** The calls to one function in one test. The sums of digests cover every call, in any order. */
export interface CallLog {
  id: string
  /** The id of the test, or `''` outside any. */
  test: string
  nested: boolean
  parameters: string[]
  calls: number
  inputs: number
  results: number
  /** Of each input with its result and state. */
  outcomes: number
  skipped: number
  /** The calls whose outcome may lie in a part that could not be read. The skipped ones are among them. */
  unread: number
  /** In the order in which they began. */
  first: Call[]
}
