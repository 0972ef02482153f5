import type { FunctionEvidence, LoggedCall, TestLog, VALUE_KINDS } from '../../plugin/protocol/explaining.ts'
import type { ObservedFunction, Point } from '../../plugin/protocol/observing.ts'

export type { ObservedFunction, Point }

/** One test, as it comes from a watched run. */
export interface WatchedTest {
  test: Test
  functions: ObservedFunction[]
  secrets: string[]
  /** Missing if the test did not run, or its worker died. */
  log: TestLog | undefined
  evidence: FunctionEvidence[]
  /** Of the other tests in its file. */
  passing: FunctionEvidence[][]
  failing: FunctionEvidence[][]
  /** The same test on the source of another commit. It has no runs if its file does not load there. */
  base?: { commit: string; runs: WatchedTest[] }
}

export interface Test {
  name: string
  file: string
  line: number | undefined
  project: string | undefined
  state: 'passed' | 'failed' | 'skipped' | 'pending'
  failure: Failure | undefined
}

export interface Failure {
  name: string
  message: string
  /** As Vitest prints them, if an assertion compared two values. */
  expected?: string
  actual?: string
  /** Where its stack starts, if that is in the project's code. */
  thrownAt?: string
  /** In the test's file. */
  line: number | undefined
}

/** Calls that were counted and not listed. Without `fn`, they went to any function. */
export interface UnlistedCalls {
  fn: ObservedFunction | undefined
  calls: number
  /** Lies between those of the listed calls before and after them. */
  order: number
}

/** The test itself, or one of its calls. */
export interface Caller {
  calls: Call[]
  unlisted: UnlistedCalls[]
}

export interface Call extends Caller, Omit<LoggedCall, 'fn' | 'parent' | 'unlisted'> {
  fn: ObservedFunction
  parent: Call | undefined
}

export type ValueKind = (typeof VALUE_KINDS)[number]

/** Why a call is worth a look. `passing` counts the passing tests of the same file that do the same. */
export type Reason =
  | { kind: 'origin' }
  | { kind: 'led to error'; callee: Call }
  | { kind: 'swallowed' }
  | { kind: 'waiting' }
  | { kind: 'endless' }
  | { kind: 'did not throw' }
  | { kind: 'got the mock' }
  | { kind: 'value'; value: string; isWhole: boolean }
  | { kind: 'passed on'; value: string }
  | { kind: 'function'; passing: number; of: number }
  | { kind: 'branch'; point: Point; holds: boolean; passing: number; of: number }
  | { kind: 'path'; calls: number }
  /** Without a `parameter`, it is about the result. */
  | { kind: 'invariant'; parameter: string | undefined; was: ValueKind; calls: number }
  /** From whoever adds suspects of their own. The sentence is whole, and the note is for the tree's margin. */
  | { kind: 'told'; sentence: string; note: string }

export interface Suspect {
  /** A callback that is written in a call counts as the function around it. */
  id: string
  name: string
  line: number
  call: Call
  /** The weightiest first. */
  reasons: Reason[]
}

export interface Departure {
  call: Call
  /** The call that got the same arguments on the base. */
  onBase: Call
}

export interface Explanation extends Caller {
  test: Test
  /** False if there is no log, so that nothing is known of its calls. */
  wasWatched: boolean
  /** Every listed call, in the order in which they started. */
  listed: Call[]
  /** Exact, whatever is listed. */
  callsTo: Map<ObservedFunction, number>
  lastRound: number
  durationMs: number
  timedOut: boolean
  wasStopped: boolean
  hasMasks: boolean
  passingTests: number
  suspects: Suspect[]
  base?: { commit: string; state: Test['state'] | undefined; departure: Departure | undefined }
}
