// Two versions of a small project, made from what each test does to each function. So the truth is known.
import {
  between,
  branch,
  callee,
  caller,
  path,
  profile,
  target,
  testRun,
  testShare,
  thrown,
  variable,
} from '../support/profiles.ts'

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0)

function totals(runs, read) {
  const counts = {}
  for (const run of runs)
    for (const [name, count] of Object.entries(read(run))) counts[name] = (counts[name] ?? 0) + count
  return Object.entries(counts).filter(([, count]) => count > 0)
}

/**
 * `runs` maps a test's name, or `(outside)`, to what the function did there: `calls` from `by`, `recursive` more calls
 * down to `depth`, calls `to` others, `throws`, how often its one condition was true (`hits`), and its `lowest` argument.
 */
export function recorded(name, runs, { source = 'v1', ...parts } = {}) {
  const named = Object.entries(runs)
    .map(([test, run]) => ({ test, by: 'main', recursive: 0, to: {}, throws: {}, hits: 0, lowest: 1, ...run }))
    .filter(({ calls }) => calls > 0)
  const direct = sum(named.map(({ recursive }) => recursive))
  const calls = sum(named.map((run) => run.calls)) + direct
  const depthOf = ({ recursive, depth = 1 }) => Math.min(recursive, depth)
  const deepest = Math.max(0, ...named.map(depthOf))
  const hits = sum(named.map((run) => run.hits))
  const numbers = between(
    Math.min(...named.map(({ lowest }) => lowest)),
    2 + Math.max(...named.map(({ lowest }) => lowest)),
  )
  const deeper = Array.from({ length: deepest }, (_, level) => (level === 0 ? direct - deepest + 1 : 1))
  return target(name, {
    fingerprint: `${name.split(/[#~]/).at(name.includes('#') ? 1 : 0)} ${source}`,
    callers: totals(named, (run) => ({ [run.by]: run.calls })).map(([id, count]) => caller(id, count)),
    callees: totals(named, (run) => run.to).map(([id, count]) => callee(id, count)),
    recursion: { direct, depths: calls > 0 ? [calls - direct, ...deeper] : [] },
    throws: totals(named, (run) => run.throws).map(([type, count]) => thrown(type, count)),
    tests: named
      .filter(({ test }) => test !== '(outside)')
      .map((run) =>
        testShare(run.test, run.calls + run.recursive, {
          file: fileOf(run.test),
          recursive: run.recursive,
          deepest: depthOf(run),
          outgoing: sum(Object.values(run.to)) + run.recursive,
          throws: totals([run], () => run.throws).map(([type, count]) => ({ type, calls: count })),
        }),
      ),
    paths: {
      possible: 2,
      branches: [branch('n > 3', { true: hits, false: calls - hits })],
      taken: [path(0, hits, [[0, 0]]), path(1, calls - hits, [[0, 1]])].filter((each) => each.calls > 0),
    },
    values: { variables: calls > 0 ? [variable('n', { integer: calls }, { numbers })] : [] },
    ...parts,
  })
}

/** Tests whose names start alike share a file. */
export const fileOf = (test) => `test/${test[0]}.test.ts`

/** `tests` maps each name to its fingerprint, or to parts of its record. `source` stands for all the source. */
export function version(targets, tests, { source = 'v1', ...parts } = {}) {
  const runs = Object.entries(tests).map(([name, given]) =>
    testRun(name, {
      file: fileOf(name),
      fingerprint: 't1',
      ...(typeof given === 'string' ? { fingerprint: given } : given),
    }),
  )
  const testFiles = [...new Set(runs.map(({ file }) => file))].map((file) => ({
    file,
    role: 'test',
    fingerprint: runs
      .filter((run) => run.file === file)
      .map((run) => run.name + run.fingerprint)
      .join(),
  }))
  const files = [{ file: 'src/subject.ts', role: 'source', fingerprint: source }, ...testFiles]
  return profile(targets, { tests: runs, files, ...parts })
}

/** A pair of versions, with `drift`: whether the function did anything else in a test that both have unedited. */
export function randomVersions(seed) {
  let state = Math.imul(seed + 1, 2654435761)
  const below = (limit) => {
    state = (Math.imul(state ^ (state >>> 15), 2246822519) + 374761393) | 0
    return (state >>> 8) % limit
  }
  const pick = (...options) => options[below(options.length)]
  const oneIn = (chance) => below(chance) === 0
  const facets = {
    calls: () => pick(0, 1, 2, 12, 12, 1500),
    by: () => pick('main', 'main', 'retry'),
    recursive: () => pick(0, 0, 1, 4),
    depth: () => pick(1, 3),
    to: () => pick({}, { trim: 1 }, { trim: 12 }, { split: 12 }, { trim: 5, split: 7 }),
    throws: () => pick({}, {}, {}, { TypeError: 1 }, { RangeError: 1 }, { Error: 1 }),
    hits: () => pick(0, 1),
    lowest: () => pick(1, 1, 0, -4),
  }
  const fresh = () => Object.fromEntries(Object.entries(facets).map(([facet, make]) => [facet, make()]))
  const sides = { base: { runs: {}, tests: {} }, head: { runs: {}, tests: {} } }
  const mayDrift = oneIn(2)
  let drift = false

  for (const test of ['a', 'b', 'c', 'd'].slice(0, 1 + below(4))) {
    const fate = pick('same', 'same', 'same', 'same', 'same', 'same', 'added', 'removed', 'edited')
    const before = fresh()
    let after = fate === 'edited' && oneIn(2) ? fresh() : before
    if (fate !== 'same' || mayDrift) {
      const facet = pick(...Object.keys(facets))
      after = oneIn(3) ? fresh() : { ...after, [facet]: facets[facet]() }
    }
    drift ||= fate === 'same' && JSON.stringify(before) !== JSON.stringify(after)
    if (fate !== 'added') {
      sides.base.runs[test] = before
      sides.base.tests[test] = { state: oneIn(12) ? 'failed' : 'passed' }
    }
    if (fate !== 'removed') {
      sides.head.runs[test] = after
      sides.head.tests[test] = { fingerprint: fate === 'edited' ? 't2' : 't1', state: oneIn(12) ? 'failed' : 'passed' }
    }
  }

  const source = pick('v1', 'v2', 'v2', 'v2')
  const limit = () => pick(undefined, 0, 2)
  const budget = oneIn(4)
    ? { maxDepth: limit(), maxOutgoingPerCall: limit(), maxGrowthPercent: limit(), mustBeReached: true }
    : undefined
  let shards = 0
  const gaps = () =>
    oneIn(8) ? [seed % 3 ? { kind: 'cut-short', subject: '' } : { kind: 'shard', subject: `${++shards}/2` }] : []
  return { ...sides, source, budget, gaps: { base: gaps(), head: gaps() }, drift, pick, fresh }
}
