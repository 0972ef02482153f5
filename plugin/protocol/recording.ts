// What one test file's run hands to the reporter. Plain JSON, with positions still those of the code as it ran.
import type { PublicRange } from '../../common/scales.ts'
import type { PathKey } from './hooks.ts'

export interface Recording {
  /** False while the file still runs, so that a killed worker shows. */
  finished: boolean
  modules: ModuleRecording[]
  /** The project's files that Node itself loaded, and so ran without edits. */
  required: string[]
  /** The file of its raw executions, if it was traced. */
  traceFile?: string
}

/** A row that raw executions refer to has a number, which is unique in its test file. */
export interface Traced {
  traceId?: number
}

/** Rows go by their `traceId`, with 0 for none. Times are nanoseconds. */
export type RawExecution = [
  id: number,
  parent: number,
  target: number,
  arrivals: number,
  test: string,
  depth: number,
  start: number,
  duration: number,
  self: number,
  waiting: number,
  unfinished: 0 | 1,
  thrown: number,
  climbed: 0 | 1,
  ...calls: [connection: number, count: number, time: number][],
]

export interface ModuleRecording {
  key: string
  /** Those that are not 0. */
  counts: [counter: number, count: number][]
  targets: TargetRecording[]
  connections: ConnectionRecording[]
}

/**
 * A name that a class's text does not declare can be made from data. It comes with `OR_ELSE` and what to call the
 * class instead, and is used only if the reporter finds it in the source.
 */
export type ClassName = string

export const OR_ELSE = '\0'

export interface CodePosition {
  file: string
  line: number
  column: number
  /** It is in no function. */
  topLevel?: boolean
}

/** What is known of a function without running it. Its text stays in the worker: generated code can hold data. */
export type CalleeSighting =
  | { kind: 'labelled'; module: string; label: number }
  | { kind: 'builtin'; name: string }
  | { kind: 'text'; head: string; tail: string; length: number; hash: number; nameHash: number; owner: ClassName }
  | { kind: 'mock' }
  | { kind: 'unknown' }

/** Entries into a target from one place. */
export interface Arrivals extends Traced {
  fresh: number
  recursive: number
  /** What lay between one of the recursive ones and the execution before it, innermost first. */
  route?: CodePosition[]
}

/** One site and one callee. */
export interface ConnectionRecording extends Arrivals {
  site: number
  /** Made by a callback after the execution that made the callback had ended. */
  late: boolean
  callee: CalleeSighting
  calls: number
  timeMs: number
}

/** `under` is the next frame in the same file, which shows whether a callback ran inside the function that made it. */
export type StackOrigin = (CodePosition & { under?: CodePosition }) | 'runtime' | 'generated' | 'unknown'

export interface StackRecording extends Arrivals {
  origin: StackOrigin
  /** The shares of the calls past the limit on stack reads, as a sample. */
  sampled: Arrivals
}

export interface ThrowRecording extends Traced {
  type: ClassName
  site: number | undefined
  callee: CalleeSighting | undefined
  calls: number
  errors: number
}

export interface TestRecording {
  id: string
  calls: number
  recursive: number
  deepest: number
  outgoing: number
  slowestMs: number
  totalMs: number
  throws: { type: ClassName; calls: number }[]
}

export interface PathRecording {
  taken: { path: PathKey; count: number }[]
  /** Runs that an exception from below, or the early close of a generator, took off their path. */
  interrupted: number
  /** Runs whose path is not known, or found no room. */
  untracked: number
}

export interface TimeRecording {
  selfMs: number
  waitingMs: number
  timedCalls: number
  /** Some calls, callbacks or pauses of a timed execution came too quickly to be timed one by one. */
  splitEstimated: boolean
  atMostMs: number
  noiseMs: number
  slowestMs: number
  histogram: { bucket: number; calls: number }[]
}

export type ValueKind =
  | 'undefined'
  | 'null'
  | 'true'
  | 'false'
  | 'integer'
  | 'fraction'
  | 'NaN'
  | 'infinite'
  | 'string'
  | 'bigint'
  | 'symbol'
  | 'function'
  | 'object'

export interface Range {
  min: number
  max: number
}

export interface VariableRecording {
  kinds: { kind: ValueKind; count: number }[]
  numbers?: PublicRange
  stringLengths?: Range
  constant: boolean
  classes: { name: ClassName; count: number }[]
  arrayLengths?: Range
  samples: string[]
}

/** A `collection` is a Map or a Set. */
export type SizeKind = 'array' | 'string' | 'collection'

/** The timed outermost calls that returned, and had an argument of about one size. */
export interface SizeRecording {
  smallest: number
  largest: number
  calls: number
  leastWork: number
  mostWork: number
  fastestMs: number
}

export interface GrowthRecording {
  variable: number
  kind: SizeKind
  sizes: SizeRecording[]
}

export interface RelationRecording {
  less: number
  equal: number
  greater: number
  other: number
}

export interface TargetRecording extends Traced {
  index: number
  depths: number[]
  depthCapped: boolean
  unfinished: number
  unsure: number
  stacks: StackRecording[]
  /** Calls past the limit on stack reads, the sampled ones included. */
  unread: Arrivals
  throws: ThrowRecording[]
  tests: TestRecording[]
  time: TimeRecording
  paths: PathRecording
  variables: VariableRecording[]
  relations: RelationRecording[]
  growth: GrowthRecording[]
}
