// The profile: all that a page needs. The types, the validation and the JSON Schema all come from this file.
// Only `import type` from here where speed matters: building the schema loads valibot.
import * as v from 'valibot'
import { evidence } from './evidence-model.ts'
import { about, count, gap, line } from './model-parts.ts'

export type * from './evidence-model.ts'

const milliseconds = v.pipe(v.number(), v.minValue(0))
const range = v.object({ min: v.number(), max: v.number() })

const functionInfo = v.object({
  id: about(
    'The path from the Vitest root, `#`, and the name. Namesakes in one file end in `~` and a hash.',
    v.string(),
  ),
  name: about('With all its owners: `Account.open`, `pad.widen`.', v.string()),
  bareName: about('Without owners: `open`, `get balance`, `#add`, `constructor`.', v.string()),
  className: about('The class that it is a member of.', v.optional(v.string())),
  file: v.string(),
  line,
  package: about('The name in the nearest package.json.', v.optional(v.string())),
  visibility: about(
    '`exported`: other modules can reach it. `public` and `private`: class members. `local`: all else.',
    v.picklist(['exported', 'public', 'private', 'local']),
  ),
  async: v.boolean(),
  generator: v.boolean(),
  parameters: v.array(v.object({ name: v.string(), type: v.optional(v.string()) })),
  returnType: v.optional(v.string()),
  description: about('The first paragraph of its documentation comment.', v.optional(v.string())),
  typeModules: about('Where the types in its signature are imported from.', v.array(v.string())),
})

const caller = v.object({
  kind: about(
    '`test` is a test, hook or suite body, `module` is top-level code, `runtime` is a timer or promise.',
    v.picklist(['function', 'test', 'module', 'library', 'runtime', 'unknown']),
  ),
  name: about('A function name, the file of a module, the package of a library, or else the kind.', v.string()),
  id: about('For a function: its entry in `functions`.', v.optional(v.string())),
  calls: count,
  sites: v.array(v.object({ file: v.string(), line, calls: count })),
})

const callee = v.object({
  kind: about(
    '`unknown` was not found in the source of the project, and has the name that the call site gives it.',
    v.picklist(['function', 'builtin', 'library', 'unknown']),
  ),
  name: v.string(),
  id: about('For a function: its entry in `functions`.', v.optional(v.string())),
  package: about('For a library, where it is known.', v.optional(v.string())),
  calls: count,
  timeMs: about('Without inline callbacks and nested executions of the target.', milliseconds),
  sites: about('Lines of the target.', v.array(v.object({ line, calls: count }))),
})

const nested = v.object({
  id: v.string(),
  name: about('Without the functions around it.', v.string()),
  line,
  runs: count,
  exact: about('If false, a compiler rewrote it, and 0 does not mean never.', v.boolean()),
  lateRuns: about('Those of a callback that started after the execution that made it had ended.', count),
  lateCallees: about('What a callback called after that. These calls are its own, and are not timed.', v.array(callee)),
})

const listing = v.object({ text: about('With `\\n` line ends.', v.string()), firstLine: line })

const recursion = v.object({
  direct: count,
  indirect: count,
  depths: about('Calls at depth 0, 1, 2 and so on.', v.array(count)),
  depthCapped: about('The last entry of `depths` also holds all deeper calls.', v.boolean()),
  sites: about('Lines of the direct recursive calls.', v.array(v.object({ line, calls: count }))),
  through: about('Who made the indirect recursive calls. Adds up to `indirect`.', v.array(caller)),
  routes: about(
    'Examples of the functions between two executions, outermost first. Not a full list.',
    v.array(v.object({ names: v.array(v.string()) })),
  ),
  unsure: about('Calls whose depth may be too low, since what led to them could not be followed.', count),
})

const time = v.object({
  totalMs: about('Running time: `selfMs` plus that of all callees. Recursion is counted once.', milliseconds),
  selfMs: about('Inline callbacks included.', milliseconds),
  waitingMs: about('How long non-recursive async executions were suspended. Not part of `totalMs`.', milliseconds),
  splitEstimated: about(
    'Some calls, callbacks or pauses within a timed call came too quickly to time each.',
    v.optional(v.boolean()),
  ),
  timedCalls: about('Below `calls`, every time is an estimate from a sample.', count),
  atMostMs: about('The most that `totalMs` could be, had every untimed call been slow.', milliseconds),
  noiseMs: about(
    'How far reading the clock may have moved `totalMs`. A total below it is not measurable.',
    milliseconds,
  ),
  slowestMs: about('The longest timed call.', milliseconds),
  histogram: about(
    'Whole calls at any depth, from entry to exit. Bucket `b` ends at 2^(b/4) nanoseconds. Scaled up from the sample.',
    v.array(v.object({ bucket: v.pipe(count, v.maxValue(400)), calls: count })),
  ),
})

const thrown = v.object({
  type: about('A class name, or the type of a primitive.', v.string()),
  calls: about('Executions that ended this way.', count),
  errors: about('The same, with an error that climbed through levels of recursion counted once.', count),
  origins: about(
    'Where each of `errors` entered the target. `own` is the engine or a getter, at an unknown line.',
    v.array(
      v.object({
        kind: v.picklist(['throw', 'callee', 'await', 'own']),
        line: v.optional(line),
        callee: v.optional(v.string()),
        errors: count,
      }),
    ),
  ),
})

const testShare = v.object({
  name: about('`suite > test`.', v.string()),
  file: v.string(),
  project: v.optional(v.string()),
  calls: about('Over all retries and repeats. Calls outside any test are in no entry.', count),
  recursive: count,
  deepest: count,
  outgoing: about('Calls made, those to itself included.', count),
  slowestMs: milliseconds,
  totalMs: about('Its running time in this test, as in `time`.', v.optional(milliseconds)),
  throws: v.array(v.object({ type: v.string(), calls: count })),
})

const branch = v.object({
  line,
  kind: about(
    '`condition` is an operand or test, `loop` decides on another trip, `try` completes or is caught, and `default` is that of a parameter or a pattern.',
    v.picklist(['condition', 'loop', 'switch', 'try', 'default']),
  ),
  text: about('The source of what is tested.', v.string()),
  outcomes: v.array(
    v.object({
      label: about(
        'Condition: `true`, `false`, `nullish`, `not nullish`. Loop: `true` (a trip), `false`. ' +
          'Switch: `case …`, `default`, `no match`. Try: `completed`, `caught`. Default: `used`.',
        v.string(),
      ),
      line: about('The first line that only this outcome leads to.', v.optional(line)),
      count,
      exact: about('If false, `count` is a lower bound, so 0 does not mean never.', v.boolean()),
    }),
  ),
})

const path = v.object({
  number: about('The Ball–Larus number, in decimal: it can exceed 2^53.', v.string()),
  calls: about('How often it ran to its end.', count),
  start: about('`loop` follows a back edge.', v.picklist(['entry', 'loop'])),
  end: about('`loop` is a back edge.', v.picklist(['return', 'throw', 'loop'])),
  steps: about('Indexes into `branches` and their `outcomes`.', v.array(v.object({ branch: count, outcome: count }))),
  lines: v.array(line),
})

const paths = v.object({
  possible: about('0 if paths were not followed. Approximate above 2^53.', v.pipe(v.number(), v.minValue(0))),
  taken: v.array(path),
  untracked: about(
    'Runs whose path is not known: past the limit on distinct paths, or in code that a compiler rearranged.',
    count,
  ),
  interrupted: about('Runs that left a path midway: an exception from below, or a generator closed early.', count),
  unfollowed: about(
    'Those of `branches` that are on no path: in callbacks, `finally` blocks, defaults, `?.` chains.',
    count,
  ),
  branches: v.array(branch),
  loops: about(
    'If not `exact`, `entries` and `trips` are lower bounds.',
    v.array(v.object({ line, text: v.string(), entries: count, trips: count, mostTrips: count, exact: v.boolean() })),
  ),
  lines: about(
    'How often the first statement on a line began. If not `exact`, a lower bound.',
    v.array(v.object({ line, count, exact: v.boolean() })),
  ),
})

const variable = v.object({
  name: about('A parameter, a binding in a destructured one, or `result`.', v.string()),
  role: v.picklist(['parameter', 'result']),
  declaredType: v.optional(v.string()),
  seen: about('Every call for a parameter, every normal return for the result. `kinds` adds up to it.', count),
  kinds: v.array(
    v.object({
      kind: about(
        '`integer`, `fraction`, `NaN` and `infinite` are numbers. `object` includes arrays.',
        v.picklist([
          'undefined',
          'null',
          'true',
          'false',
          'integer',
          'fraction',
          'NaN',
          'infinite',
          'string',
          'bigint',
          'symbol',
          'function',
          'object',
        ]),
      ),
      count,
    }),
  ),
  numbers: about(
    'Bounds on all finite numbers. Unless `values` is `samples`, they are rounded outward: to two significant digits, and beyond ±100 to a power of ten.',
    v.optional(v.object({ min: v.number(), max: v.number(), minRounded: v.boolean(), maxRounded: v.boolean() })),
  ),
  stringLengths: about('Over all strings.', v.optional(range)),
  constant: about(
    'One primitive every time. Hidden values from two test files cannot be compared: false.',
    v.boolean(),
  ),
  classes: about(
    'Of the objects that were inspected. If they add up to less than the `object` kind, this is a sample.',
    v.array(v.object({ name: v.string(), count })),
  ),
  arrayLengths: about('Of the arrays that were inspected.', v.optional(range)),
  samples: about('Short literals. Empty unless `values` is `samples`.', v.array(v.string())),
})

const relation = v.object({
  left: about('An index into `variables`.', count),
  right: count,
  less: about('Both were numbers, and left was the smaller. Parameters have their values at entry.', count),
  equal: about('By `===`.', count),
  greater: count,
  other: count,
})

const growth = v.object({
  name: about('A parameter.', v.string()),
  kind: about('A `collection` is a Map or a Set.', v.picklist(['array', 'string', 'collection'])),
  sizes: about(
    'Timed outermost calls that returned, by the size of that argument: two rows to each doubling, the smallest first.',
    v.array(
      v.object({
        smallest: count,
        largest: count,
        calls: count,
        leastWork: about('Loop trips, runs of callbacks and calls of targets, itself and its callees included.', count),
        mostWork: count,
        fastestMs: milliseconds,
      }),
    ),
  ),
})

const limit = v.optional(v.pipe(v.number(), v.minValue(0)))

const budget = v.object({
  maxDepth: limit,
  maxOutgoingPerCall: about('On average over all calls.', limit),
  maxGrowthPercent: about('Of its calls and of the calls that it makes, against a base, on the same tests.', limit),
  mustBeReached: v.optional(v.boolean()),
})

const target = v.object({
  id: about('Also its entry in `functions`.', v.string()),
  report: about('Its page, relative to this file.', v.string()),
  source: listing,
  fields: about('For a constructor: the fields whose values it works out.', v.optional(v.array(listing))),
  fingerprint: about('A hash of the source without comments and spacing.', v.string()),
  notRecorded: about('Why some or all calls are missing. If set, 0 calls does not mean never.', v.optional(v.string())),
  calls: count,
  unfinished: about('Executions that had not ended when their test file did, such as abandoned generators.', count),
  callers: about('Of the non-recursive calls.', v.array(caller)),
  estimatedCalls: about('Calls that were shared out among callers and kinds of recursion from a sample.', count),
  callees: about('Without the target itself.', v.array(callee)),
  nested: about('The functions that are written in it.', v.optional(v.array(nested))),
  uncountedLines: about('Lines with calls that are not counted, as where a compiler rewrites them.', v.array(line)),
  recursion,
  time,
  throws: v.array(thrown),
  tests: v.array(testShare),
  callsInUnknownTests: about(
    'Calls in no entry of `tests` that a test may yet have made: concurrent tests in a browser, or work left behind.',
    v.optional(count),
  ),
  paths,
  values: v.object({ variables: v.array(variable), relations: v.array(relation) }),
  growth: v.optional(v.array(growth)),
  budget: about('From the config, so that a stored profile can be held to it.', v.optional(budget)),
})

const testRun = v.object({
  name: about('`suite > test`. In one file, the second of a name ends in ` (2)`, and so on.', v.string()),
  file: v.string(),
  project: v.optional(v.string()),
  titles: about('The parts of `name`, without such a number. `…` stands for text made from data.', v.array(v.string())),
  position: about('Its place in its file and in each suite, from 1: `2.3`.', v.optional(v.string())),
  state: v.picklist(['passed', 'failed', 'skipped', 'pending']),
  attempts: about('Retries and repeats included.', count),
  durationMs: about('As Vitest gives it, with hooks and the cost of recording.', v.optional(milliseconds)),
  random: about('Its file imports a generator of random input, and sets no seed.', v.optional(v.boolean())),
  fingerprint: about(
    'A hash of the test and of the test code that it relies on, without comments and spacing.',
    v.optional(v.string()),
  ),
})

const loadedFile = v.object({
  file: v.string(),
  role: about('`test` is a test file, a setup file or a helper of tests.', v.picklist(['source', 'test'])),
  fingerprint: about('A hash of the text without comments and spacing.', v.string()),
})

const locations = v.object({
  root: about('From the folder where the run was started.', v.optional(v.string())),
  config: about('From the root.', v.optional(v.string())),
  dir: about('From the folder where the run was started.', v.optional(v.string())),
})

export const profileSchema = v.object({
  version: v.literal(1),
  complete: about('True when `gaps` is empty.', v.boolean()),
  gaps: v.array(gap),
  values: about('`shapes` holds no run-time text.', v.picklist(['shapes', 'samples'])),
  locations: about("Vitest's flags of these names, where a rerun needs them.", v.optional(locations)),
  targets: v.array(target),
  functions: about('Every target, and each function of the project that one of them met.', v.array(functionInfo)),
  tests: about('Every test of the run.', v.array(testRun)),
  files: about('The files of the project that the run loaded, and its lock file. One entry each.', v.array(loadedFile)),
  comparison: about('The same in the two profiles of one `compare`, and in all its shards.', v.optional(v.string())),
  evidence: about("In the head's profile of a `compare`.", v.optional(evidence)),
})

export type Profile = v.InferOutput<typeof profileSchema>
export type FunctionInfo = v.InferOutput<typeof functionInfo>
export type Target = v.InferOutput<typeof target>
export type Caller = v.InferOutput<typeof caller>
export type Callee = v.InferOutput<typeof callee>
export type Nested = v.InferOutput<typeof nested>
export type Recursion = v.InferOutput<typeof recursion>
export type Time = v.InferOutput<typeof time>
export type Thrown = v.InferOutput<typeof thrown>
export type TestShare = v.InferOutput<typeof testShare>
export type Branch = v.InferOutput<typeof branch>
export type Path = v.InferOutput<typeof path>
export type Paths = v.InferOutput<typeof paths>
export type Variable = v.InferOutput<typeof variable>
export type Relation = v.InferOutput<typeof relation>
export type Locations = v.InferOutput<typeof locations>
export type Growth = v.InferOutput<typeof growth>
export type Gap = v.InferOutput<typeof gap>
export type TestRun = v.InferOutput<typeof testRun>
export type LoadedFile = v.InferOutput<typeof loadedFile>
export type Budget = v.InferOutput<typeof budget>
