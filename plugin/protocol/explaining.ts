// What `explain` asks of a worker, and what it gets back. It holds the program's values, so it is never stored.
import type { ObservedFunction } from './observing.ts'
import type { TestQuery } from './test-query.ts'

export const EXPLAIN_KEY = 'vitest-cer:explain'

export interface ExplainSettings {
  wanted: TestQuery | 'failed'
  /** Past this many, a log lists only the calls that stand out. */
  mostCalls: number
  /** How many visits a listed call keeps. */
  mostVisits: number
  /** If given, only the calls to functions that it names keep their visits. */
  focus: string | undefined
  masksSecrets: boolean
}

/** Whether `--focus` names a function: by its id, its name, the end of either, or a line of it. */
export function isFocus(
  focus: string,
  { id, name, file, line }: Pick<ObservedFunction, 'id' | 'name' | 'file' | 'line'>,
): boolean {
  return focus === name || `/${id}`.endsWith(`/${focus}`) || name.endsWith(`.${focus}`) || focus === `${file}:${line}`
}

export interface FileLog {
  /** Logs and evidence name a function by its index here. */
  functions: ObservedFunction[]
  /** Of every test that ran, by its id. */
  evidence: Record<string, FunctionEvidence[]>
  /** Of the wanted tests, by their ids. */
  logs: Record<string, TestLog>
  /** The values that were seen under a secret's name, as a preview spells them between its quotes. */
  secrets: string[]
}

/** What one function did in one test, over all its calls. */
export interface FunctionEvidence {
  fn: number
  calls: number
  branches: number[]
  /** Each is the set of branches that one call took, folded into 31 bits. It is null if there were too many. */
  paths: number[] | null
  /** For each parameter and then the result: a bit for each of `VALUE_KINDS` that it had. */
  kinds: number[]
}

/** A function's entry is branch 0. Each point has two more, of which only a condition or a `??` takes the second. */
export const branchOf = (point: number, holds: boolean): number => 2 * point + (holds ? 1 : 2)
export const pointOf = (branch: number): number => (branch - 1) >> 1

export const VALUE_KINDS = [
  'undefined',
  'null',
  'a boolean',
  'NaN',
  'infinite',
  'negative',
  'zero',
  'a positive integer',
  'a fraction',
  'an empty string',
  'a string',
  'a bigint',
  'a symbol',
  'a function',
  'an empty array',
  'an array',
  'an object',
] as const

export interface TestLog {
  /** In the order in which they started. */
  calls: LoggedCall[]
  /** The calls that the test made itself and that are not listed. */
  unlisted: Unlisted[]
  /** A round is what the test does between two assertions. This is the last one in which it made a call. */
  lastRound: number
  durationMs: number
  /** Whether it ran past its time limit without a pause, and so had to be stopped. */
  wasStopped: boolean
}

/** `fn` is -1 for calls to any function. */
export type Unlisted = [fn: number, calls: number]

/** Something that a call did which no call to its function had done in that round. */
export type Novelty = [kind: 'branch' | 'path', which: number] | [kind: 'value', variable: number, bit: number]

/** Values are previews. */
export interface LoggedCall {
  fn: number
  /** Its place among all the test's calls, listed or not. */
  order: number
  /** The `order` of its nearest listed ancestor, or -1. */
  parent: number
  /** How many calls its caller had made before it. */
  rank: number
  depth: number
  round: number
  receiver?: string
  args: string[]
  ending: 'returned' | 'threw' | 'unfinished'
  value: string
  /** Whether it threw an error that did not come out of a call of its own. */
  isOrigin?: true
  /** The first few values that it yielded, and how many there were. */
  yielded?: { values: string[]; count: number }
  startMs: number
  endMs: number
  /** The last point that it passed, or -1. */
  lastPoint: number
  /** With the `order` of the next call to start, which places its own calls among them. */
  visits?: [point: number, value: string, order: number][]
  visitCount: number
  unlisted?: Unlisted[]
  novelties?: Novelty[]
}
