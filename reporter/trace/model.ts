// A trace: what the run was, then one record for each execution, then what is missing.
import * as v from 'valibot'
import { profileSchema } from '../profile/model.ts'

const { gaps, locations, values, targets, functions, tests, files } = profileSchema.entries
const target = targets.item
const { calls: count, callers, callees, throws, time } = target.entries
const { totalMs: milliseconds } = time.entries

export const runSchema = v.object({
  values,
  gaps,
  locations,
  targets: v.array(
    v.object({
      ...v.pick(target, ['id', 'source', 'fingerprint', 'notRecorded', 'uncountedLines']).entries,
      noisePerCallMs: milliseconds,
    }),
  ),
  functions,
  tests,
  files,
})

export const executionSchema = v.object({
  target: v.string(),
  /** The test file that was running. Each has a clock of its own. */
  file: v.string(),
  project: v.optional(v.string()),
  test: v.optional(v.string()),
  /** Its number in its test file, in the order of starting, and that of the execution that led to it. */
  id: v.optional(count),
  parent: v.optional(count),
  depth: v.pipe(count, v.maxValue(1e7)),
  startMs: milliseconds,
  durationMs: milliseconds,
  selfMs: milliseconds,
  waitingMs: v.optional(milliseconds),
  outcome: v.picklist(['returned', 'threw', 'unfinished']),
  caller: v.object({
    ...v.pick(callers.item, ['kind', 'name', 'id']).entries,
    file: v.optional(v.string()),
    line: v.optional(count),
  }),
  thrown: v.optional(
    v.object({
      type: v.string(),
      /** Missing if the error climbed out of a deeper execution. */
      origin: v.optional(v.omit(throws.item.entries.origins.item, ['errors'])),
    }),
  ),
  /** One row for each line and callee, the target itself included. */
  calls: v.array(v.object({ ...v.omit(callees.item, ['sites']).entries, line: count })),
})

export const endSchema = v.object({ omissions: v.array(v.object({ target: v.string(), executions: count })) })

export type TracedRun = v.InferOutput<typeof runSchema>
export type Execution = v.InferOutput<typeof executionSchema>
export type Omission = v.InferOutput<typeof endSchema>['omissions'][number]

export interface Trace {
  run: TracedRun
  /** Made as they are asked for, so that only a few are in memory. They can be gone through once. */
  executions: Iterable<Execution>
  /** The executions that the run had and the trace lacks. Ask after going through `executions`. */
  omissions(): Omission[]
}
