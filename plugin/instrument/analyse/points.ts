// What is counted in a function, in terms of its source. `node` is where a point must be found in the compiled code.
import type { Node } from 'oxc-parser'
import type { Counter, Distinctions } from '../../protocol/hooks.ts'
import type { PathEdge, PathStart } from './path-graph.ts'

/** A `try` with a `catch`. Once a back edge inside it has ended a path, the one to its handler starts at `restart`. */
export interface Guard {
  /** How many others are around it. */
  level: number
  restart: PathStart
}

/** A loop's back edge, which ends one path and starts the next. */
export interface Lap {
  restart: PathStart
  guards: Guard[]
}

/** The `path` of a point is its part in numbering the paths. It is missing where the paths do not lead. */
export type Point = { node: Node } & (
  | { kind: 'statement' | 'declarator' | 'case'; counter: Counter }
  /** The default of a parameter or a pattern, or the value of a field. */
  | { kind: 'value'; counter: Counter }
  /** `||=` and its like. The second counter is for the assignments. */
  | { kind: 'assignment'; counter: Counter; path?: PathEdge }
  /** Has a counter and an edge for each outcome. */
  | { kind: 'operand'; counter: Counter; distinctions: Distinctions; path?: PathEdge[] }
  /** A `?.`, with a counter for each outcome. */
  | { kind: 'optional'; counter: Counter }
  /** Has a counter and an edge for "no match", if it has no `default`, and then for each of `clauses`. */
  | { kind: 'switch'; counter: Counter; clauses: number[]; mayNotMatch: boolean; path?: PathEdge[] }
  /** Its counters follow `LOOP_COUNTERS`. */
  | { kind: 'loop'; counter: Counter; path?: { lap: Lap; trip: PathEdge | undefined } }
  /** The second counter is for the exceptions that it catches. */
  | { kind: 'try'; counter: Counter; path?: { guard: Guard; caught: PathEdge } }
  /** A `return`, `throw`, `break` or `continue` on the paths. */
  | { kind: 'jump'; path: { lap?: Lap } }
)

export const LOOP_COUNTERS = { entries: 0, trips: 1, mostTrips: 2, exhausted: 3 }

export function counterAfter(first: Counter, steps: number): Counter {
  return (first + steps) as Counter
}

/** A number that the report shows. */
export interface Count {
  counter: Counter
  minus?: Counter
}

export interface BranchOutline {
  at: number
  kind: 'condition' | 'loop' | 'switch' | 'try' | 'default'
  text: string
  /** `at` is the first code that only this outcome leads to. */
  outcomes: (Count & { label: string; at?: number })[]
}

export interface LoopOutline {
  at: number
  text: string
  counter: Counter
}

export interface LineOutline {
  at: number
  counter: Counter
}
