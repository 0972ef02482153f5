// What `compare` saw of two versions on the same tests. The head's profile carries it, so that shards add up and a
// comment can be written elsewhere. It holds conclusions only: no digest, and no text from a run.
import * as v from 'valibot'
import { about, count, gap, line } from './model-parts.ts'

const test = v.object({
  name: about('Absent for what a file does outside its tests.', v.optional(v.string())),
  file: v.string(),
  project: v.optional(v.string()),
  line: v.optional(line),
  ofBase: about("The base's version of the file ran, since the head's does not load there.", v.optional(v.boolean())),
})

const ending = about(
  '`unloaded` is a file that threw before its tests were known. `varies` ended in two ways on one side.',
  v.picklist(['passed', 'failed', 'skipped', 'absent', 'unloaded', 'varies']),
)

const testEnding = v.object({
  test,
  base: ending,
  head: ending,
  edited: about('The change adds or edits it, or for a whole file adds a test to it.', v.boolean()),
})

const watchedFunction = v.object({
  id: about("The head's, unless it was removed.", v.string()),
  name: v.string(),
  file: v.string(),
  line,
  lastLine: line,
  baseId: about('Absent if it was added.', v.optional(v.string())),
  why: about(
    'A `reader` reads a binding that differs. An `inner` function is written in an edited one.',
    v.picklist(['edited', 'added', 'removed', 'reader', 'inner', 'named']),
  ),
  binding: about('What a reader reads.', v.optional(v.string())),
  mayRunUnseen: about('Some of its calls may not have been recorded. Its page says why.', v.optional(v.boolean())),
  calls: about('On the head, or on the base if it was removed.', count),
  compared: about('Calls whose outcome was held against that of a call on the other side.', count),
  varying: about('Calls of which a part or the whole was set aside, for varying between two runs of one side.', count),
  unread: about('Calls whose outcome may lie in a part of a value that could not be read.', count),
  unpaired: about('Calls that one side alone made, in a test that ended alike, and not from edited code.', count),
})

const glimpse = v.object({
  kind: about('A type, or `true`, `false`, `NaN`, `Infinity`, `-Infinity`, `array`, `error` or `missing`.', v.string()),
  threw: v.optional(v.boolean()),
  number: about(
    'To two digits within ±100. Beyond that, the power of ten that is nearer to 0.',
    v.optional(v.number()),
  ),
  exact: v.optional(v.boolean()),
  length: v.optional(count),
  className: v.optional(v.string()),
})

const outcomeDifference = v.object({
  id: v.string(),
  test,
  noticed: about('The test did not pass on both sides.', v.boolean()),
  calls: about('How many differ at least.', count),
  part: about('Where the first of them differs.', v.picklist(['result', 'yielded', 'argument', 'this', 'unknown'])),
  parameter: v.optional(v.string()),
  path: about('Within that part, as in `.items[0]`. A key that is not in the source is `[…]`.', v.optional(v.string())),
  base: v.optional(glimpse),
  head: v.optional(glimpse),
})

const workDifference = v.object({
  id: v.string(),
  measure: about(
    'The `calls` that it received, those that it made to a `callee`, the runs of its busiest `line`, or its `time` in ms.',
    v.picklist(['calls', 'callee', 'line', 'time']),
  ),
  callee: v.optional(v.string()),
  isShared: about('Other watched functions made some of the calls to the callee.', v.optional(v.boolean())),
  test: about('Of those in one file that reach it, the one that differs most.', test),
  tests: about('How many of them the counts cover.', count),
  base: v.number(),
  head: v.number(),
})

const place = v.object({
  kind: about(
    'An edited `line`, a `removed` one of the base, an outcome of a new `branch`, or a `binding` that functions read.',
    v.picklist(['line', 'removed', 'branch', 'binding']),
  ),
  id: about('The function that it is in.', v.optional(v.string())),
  file: v.string(),
  line,
  part: about('Tells apart the parts of a line that run on different conditions.', v.optional(count)),
  text: about("A branch's condition, or a binding's name.", v.optional(v.string())),
  outcome: v.optional(v.string()),
  leadsTo: about('The first line that only this outcome leads to.', v.optional(line)),
  ran: v.boolean(),
})

const unwatched = v.object({
  reason: v.picklist(['syntax', 'not-imported', 'top-level', 'markup', 'data', 'config', 'dependencies', 'excluded']),
  file: v.string(),
  line: v.optional(line),
})

export const evidence = v.object({
  baseCommit: v.string(),
  headCommit: v.string(),
  uncommitted: about('The head had edits on top of its commit.', v.boolean()),
  differs: v.picklist(['source', 'tests', 'nothing']),
  gaps: about('Why tests that may reach the change did not run on both sides.', v.array(gap)),
  testsRun: about('On both sides.', count),
  endings: about('The tests that are edited or did not pass on both sides.', v.array(testEnding)),
  functions: v.array(watchedFunction),
  outcomes: about('One for each function and test in which outcomes differ.', v.array(outcomeDifference)),
  work: about('One for each count that doubled or halved in a test file.', v.array(workDifference)),
  places: v.array(place),
  unwatched: about('What differs and could not be watched.', v.array(unwatched)),
})

export type Evidence = v.InferOutput<typeof evidence>
export type TestRef = v.InferOutput<typeof test>
export type TestEnding = v.InferOutput<typeof testEnding>
export type WatchedFunction = v.InferOutput<typeof watchedFunction>
export type PublicGlimpse = v.InferOutput<typeof glimpse>
export type OutcomeDifference = v.InferOutput<typeof outcomeDifference>
export type WorkDifference = v.InferOutput<typeof workDifference>
export type EditedPlace = v.InferOutput<typeof place>
export type Unwatched = v.InferOutput<typeof unwatched>
