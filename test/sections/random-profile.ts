// Seeded, consistent profiles of one target. Counts are tiny on purpose: ties, ones and twos are where English breaks.
import * as build from '../support/profiles.ts'

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0)
const callsOf = (parts) => sum(parts.map((part) => part.calls))

function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32
  }
  const pick = (...items) => items[Math.floor(next() * items.length)]
  const chance = (odds) => next() < odds
  const palette = pick([1, 2, 2], [2], [1, 3, 3], [1, 2, 3, 12, 4000], [1, 4000, 4000])
  const count = () => pick(...palette)
  const some = (items) => {
    const pool = [...items]
    const length = Math.min(pick(0, 1, 1, 2, 2, 3, 5), pool.length)
    return Array.from({ length }, () => pool.splice(Math.floor(next() * pool.length), 1)[0])
  }
  /** Up to `parts` positive numbers that add up to `total`, often equal ones. */
  const split = (total, parts) => {
    const shares = []
    const even = chance(0.5)
    for (let left = total, slots = Math.min(parts, total); slots > 0; slots--) {
      shares.push(slots === 1 ? left : even ? Math.floor(left / slots) : 1 + Math.floor(next() * (left - slots + 1)))
      left -= shares.at(-1)
    }
    return shares
  }
  return { pick, chance, count, some, split }
}

const fn = (name) => (make, calls) => make(name, calls)
const other = (name, rest) => (make, calls) => make(name, calls, rest)
const OWN_CLASS = ['Shop.open', 'Shop.close', 'Shop.constructor'].map(fn)
const OWN_MODULE = ['first', 'second', 'third'].map(fn)
const FAMILIES = [
  OWN_CLASS,
  OWN_MODULE,
  ['till.ts#Till.add', 'till.ts#Till.clear', 'till.ts#Till.sum'].map(fn),
  ['a.ts#read', 'a.ts#write', 'b.ts#read', 'c.ts#seek'].map(fn),
]
const OUTSIDERS = [
  (_, calls) => build.testCaller(calls),
  other('main.ts', { kind: 'module' }),
  other('react', { kind: 'library' }),
  other('runtime', { kind: 'runtime' }),
  other('unknown', { kind: 'unknown' }),
]
const BUILTINS = ['Math.floor', 'Array.push', 'Map.get'].map((name) => other(name, { kind: 'builtin' }))
const LIBRARY = ['Graph.add', 'Graph.drop', 'walk'].map((name) => other(name, { kind: 'library', package: 'graphs' }))

function randomCalls({ pick, chance, count, some, split }, inside) {
  const family = inside ?? pick(...FAMILIES, OUTSIDERS, [OUTSIDERS[0]], [...OUTSIDERS, ...OWN_MODULE])
  const callers = some(family).map((make) => make(build.caller, count()))
  const calleeFamily = pick(...FAMILIES, BUILTINS, LIBRARY, [...BUILTINS, ...OWN_CLASS], [BUILTINS[0], OWN_CLASS[0]])
  const direct = chance(0.4) ? count() : 0
  const through = chance(0.4) ? some(inside ?? pick(...FAMILIES)).map((make) => make(build.caller, count())) : []
  const recursive = direct + callsOf(through)
  const calls = callsOf(callers) + recursive
  const depths = calls > 0 ? [callsOf(callers), ...split(recursive, pick(1, 2, 3, 4, 400))] : []
  const chain = Array.from({ length: pick(1, 2, 9) }, (_, index) => `step${index}`)
  return {
    calls,
    callers,
    callees: calls > 0 ? some(calleeFamily).map((make) => make(build.callee, count())) : [],
    recursion: {
      direct,
      through,
      depths,
      depthCapped: depths.length > 100 && chance(0.5),
      routes: through.length > 0 ? [{ names: chain }] : [],
      unsure: calls > 0 && chance(0.2) ? Math.min(calls, count()) : 0,
    },
    estimatedCalls: calls > 1000 && chance(0.4) ? 500 : 0,
    unfinished: chance(0.2) ? Math.min(calls, count()) : 0,
    uncountedLines: chance(0.2) ? pick([1], [1, 2]) : [],
  }
}

function randomTime({ pick, chance, split }, { calls, callees }) {
  if (calls === 0 || chance(0.05)) return { timedCalls: 0 }
  const ms = () => pick(0.0001, 0.004, 0.004, 0.75, 30, 30, 1400)
  for (const callee of callees) callee.timeMs = ms()
  const selfMs = ms()
  const totalMs = selfMs + sum(callees.map((callee) => callee.timeMs))
  const timedCalls = chance(0.4) ? calls : Math.ceil(calls / 2)
  const step = pick(1, 9)
  const first = pick(1, 40)
  return {
    totalMs,
    selfMs,
    timedCalls,
    waitingMs: chance(0.3) ? ms() : 0,
    atMostMs: timedCalls < calls ? totalMs * pick(1.1, 30) : totalMs,
    noiseMs: pick(0, 0.001, 0.005, 0.005, 1, 4),
    slowestMs: totalMs * pick(0.1, 0.1, 0.1, 1, timedCalls < calls ? 2 : 1),
    histogram: split(calls, pick(1, 2, 5)).map((share, index) => ({ bucket: first + index * step, calls: share })),
  }
}

function randomThrows({ pick, chance, count, split }, { calls, recursion }) {
  if (chance(0.5)) return []
  const origin = (errors) =>
    pick(
      { kind: 'throw', line: 2, errors },
      { kind: 'callee', line: 2, callee: 'parse', errors },
      { kind: 'await', line: 3, errors },
      { kind: 'own', errors },
    )
  return split(Math.min(calls, count()), pick(1, 1, 3)).map((ended, index) => {
    const errors = recursion.depths.length > 1 ? pick(1, Math.ceil(ended / 2), ended) : ended
    const origins = split(errors, pick(1, 2, 5)).map(origin)
    return build.thrown(
      [pick('Error', 'Error', 'Error', 'NextNavigation'), pick('RangeError', 'Promise'), pick('string', 'Response')][
        index
      ],
      ended,
      { errors, origins },
    )
  })
}

function randomTests({ pick, chance, split }, { calls, recursion }, time, throws) {
  return split(chance(0.5) ? calls : Math.floor(calls / 2), pick(0, 1, 1, 2, 5)).map((share, index) =>
    build.testShare(`shop > case ${'abcde'[index]}`, share, {
      deepest: pick(0, Math.max(0, recursion.depths.length - 1)),
      slowestMs: pick(0, time.slowestMs ?? 0),
      throws: throws.length > 0 && chance(0.7) ? [{ type: throws[0].type, calls: 1 }] : [],
    }),
  )
}

function randomPaths({ pick, chance, count, some }, { calls }) {
  const branches = some([
    ['condition', 'express', 'true', 'false'],
    ['condition', 'cached', 'nullish', 'not nullish'],
    ['loop', 'left > 0', 'true', 'false'],
    ['switch', 'kind', 'case 7', 'default', 'no match'],
    ['try', 'try', 'completed', 'caught'],
    ['default', 'limit', 'used', 'used'],
  ]).map(([kind, text, ...labels]) => ({
    line: 2,
    kind,
    text,
    outcomes: labels.map((label) => ({
      label,
      line: pick(undefined, 2, 3),
      count: calls > 0 && chance(0.8) ? count() : 0,
      exact: chance(0.8),
    })),
  }))
  const possible = branches.length > 0 ? pick(2, 3, 8, 2 ** 60) : pick(0, 1)
  const taken = Array.from({ length: calls > 0 ? Math.min(possible, pick(0, 1, 2, 3, 14)) : 0 }, (_, number) =>
    build.path(
      number,
      count(),
      pick(branches, [...branches, ...branches]).map((_, index) => [index % branches.length, pick(0, 1)]),
      { start: pick('entry', 'loop'), end: pick('return', 'throw', 'loop') },
    ),
  )
  const loops = some([2, 3]).map((line) => {
    const entries = calls > 0 ? count() : 0
    const mostTrips = entries > 0 ? pick(0, 1, 5) : 0
    return { line, text: 'left > 0', entries, mostTrips, trips: pick(mostTrips, entries * mostTrips), exact: true }
  })
  const rarely = (allowed) => (allowed && chance(0.2) ? count() : 0)
  return {
    possible,
    taken,
    branches,
    loops: chance(0.5) ? loops : [],
    untracked: rarely(calls > 0 && taken.length !== 1 && taken.length < possible),
    interrupted: rarely(calls > 0),
    unfollowed: rarely(true),
    lines: chance(0.8) ? [{ line: 2, count: pick(0, calls), exact: chance(0.5) }] : [],
  }
}

function randomValues({ pick, some }, { calls }) {
  const lengths = () => pick({ min: 0, max: 0 }, { min: 1, max: 1 }, { min: 0, max: 1 }, { min: 2, max: 9 })
  const half = Math.floor(calls / 2)
  const shape = () =>
    pick(
      [{ integer: calls }, { numbers: pick(build.between(0, 9), build.between(-9, -1), build.between(3, 3)) }],
      [{ fraction: calls }, { numbers: { min: 0.123456789, max: 1e21, minRounded: false, maxRounded: true } }],
      [{ string: calls }, { stringLengths: lengths(), constant: pick(true, false, false) }],
      [{ object: calls }, { classes: [{ name: 'Array', count: pick(calls, half) }], arrayLengths: lengths() }],
      [{ object: calls }, { classes: [{ name: 'Item', count: calls }] }],
      [{ true: half, false: calls - half }, { declaredType: pick('boolean', 'boolean | null | undefined') }],
      [{ undefined: calls }, {}],
    )
  const names = calls % 50 === 7 ? 'abcdefghijkl'.split('') : some(['low', 'high', 'name', 'result'])
  const variables = names.map((name) => build.variable(name, ...shape()))
  for (const each of variables) each.declaredType ??= pick(undefined, 'unknown')
  const outcome = pick('less', 'equal', 'greater', 'other')
  const relation = { left: 0, right: 1, less: 0, equal: 0, greater: 0, other: 0, [outcome]: calls }
  return { variables, relations: variables.length > 1 ? [relation] : [] }
}

const GAPS = ['worker-died', 'not-run', 'no-data', 'no-plugin', 'shard', 'filtered', 'cut-short'].flatMap((kind) =>
  ['alpha', 'beta'].map((subject) => ({ kind, subject })),
)

function randomGrowth({ pick, chance }, { calls }) {
  if (calls === 0 || chance(0.8)) return undefined
  const cost = pick(
    (n) => 9 * n,
    (n) => n * Math.log2(n),
    (n) => n ** 1.6,
    (n) => n ** 2,
    (n) => n ** 3,
    (n) => 2 ** (n / 4),
  )
  const costs = pick({ work: cost }, { ms: cost })
  return pick(['items'], ['left', 'right']).map((name) =>
    build.growth(name, [4, 8, 16, 32, 64, 128], { ...costs, kind: pick('array', 'string', 'collection') }),
  )
}

/** Gives a target functions that are written in it. Returns those that are targets too, which it may have reached. */
function addNested({ pick, chance, count, some }, target) {
  if (chance(0.7)) return []
  target.time.splitEstimated = chance(0.5)
  target.fields = chance(0.3) ? [{ text: 'size = 1', firstLine: 9 }] : undefined
  const inner = some(['onClick', 'useEffect', 'returned', 'then', 'retry']).map((name) => {
    const callers = target.calls > 0 && chance(0.5) ? [build.caller(target.id, count())] : []
    return [name, build.target(`inner.${name}`, { callers })]
  })
  target.nested = inner.map(([name, { id }], index) => ({
    id,
    name,
    line: index + 1,
    runs: count(),
    exact: true,
    lateRuns: pick(0, 0, count()),
    lateCallees: chance(0.3) ? some(BUILTINS).map((make) => make(build.callee, count())) : [],
  }))
  return inner.flatMap(([, each]) => (chance(0.8) ? each : []))
}

export function randomProfile(seed, ownName?) {
  const random = dice(seed)
  const name = ownName ?? random.pick('subject', 'Shop.sell')
  const calls = randomCalls(random, random.chance(0.3) ? (name === 'subject' ? OWN_MODULE : OWN_CLASS) : undefined)
  const time = randomTime(random, calls)
  const throws = randomThrows(random, calls)
  const tests = randomTests(random, calls, time, throws)
  const target = build.target(name, {
    ...calls,
    time,
    throws,
    tests,
    callsInUnknownTests:
      seed % 5 === 0 ? Math.ceil((calls.calls - tests.reduce((sum, row) => sum + row.calls, 0)) / 2) : 0,
    paths: randomPaths(random, calls),
    values: randomValues(random, calls),
    ...(random.chance(0.1) && { notRecorded: 'its file could not be parsed' }),
    growth: randomGrowth(dice(-seed), calls),
  })
  const others = ownName ? [] : addNested(dice(seed * 3 + 1), target)
  return build.profile([target, ...others], {
    functions: seed % 2 ? [build.functionInfo(name, { description: 'Sells one `item`.' })] : [],
    gaps: random.chance(0.15) ? random.some(GAPS) : [],
    tests: [
      ...tests.map((test) => build.testRun(test.name, { state: random.chance(0.3) ? 'failed' : 'passed' })),
      ...Array.from({ length: random.pick(0, 11) }, (_, index) => build.testRun(`elsewhere ${index}`)),
    ],
  })
}

/** Several such targets, which call each other by the names that they share. */
export function randomRun(seed) {
  const { pick, some } = dice(seed)
  const names = [
    ...some(['first', 'second', 'third', 'Shop.open', 'Shop.close']),
    ...some(['a.ts#read', 'b.ts#read', 'c.ts#seek', 'till.ts#Till.add', 'lib/x.ts#x']),
  ]
  const parts = names.map((name, index) => randomProfile(seed * 16 + index, name))
  const run = build.profile(
    parts.map(({ targets }) => targets[0]),
    { gaps: parts[0]?.gaps ?? [] },
  )
  for (const test of run.tests) test.durationMs = pick(undefined, 1, 40, 2000)
  return run
}
