import { describe, expect, test } from 'vitest'
import { compareProfiles } from '../../reporter/analysis/changes/comparison.ts'
import { analyseTarget } from '../../reporter/analysis/facts.ts'
import { Lookup } from '../../reporter/analysis/lookup.ts'
import { composeParagraph, routeOf, routes } from '../../reporter/framework/index.ts'
import { brokenBudget } from '../../reporter/sections/changes/budgets.ts'
import { closing } from '../../reporter/sections/changes/comment.ts'
import * as details from '../../reporter/sections/changes/details.ts'
import { codeChange, history, newFunction, testChange } from '../../reporter/sections/changes/functions.ts'
import { quietNote } from '../../reporter/sections/changes/report.ts'
import { contrast } from '../../reporter/sections/changes/side-by-side.ts'
import { brokenBudgets, caveats, verdict } from '../../reporter/sections/changes/verdict.ts'
import { workChanges } from '../../reporter/sections/changes/work.ts'
import { faultsIn } from '../sections/english.ts'
import { branch } from '../support/profiles.ts'
import { randomVersions, recorded, version } from './versions.ts'

const pairs = Array.from({ length: 6000 }, (_, seed) => {
  const { base, head, source, budget, gaps, pick, fresh } = randomVersions(seed)
  const name = pick('parse', 'parse', 'parse', 'read', 'src/other.ts#parse')
  const after = recorded(name, head.runs, { source: pick('v1', source), budget })
  after.paths.branches.push(...pick([], [], [], [branch('n < 0', { true: 0, false: 1 })]))
  const extra = (id) => ({
    ...recorded(id, { [pick('(outside)', ...Object.keys(head.tests))]: fresh() }, { budget }),
    source: { text: `${id}${id}`, firstLine: 9 },
  })
  const shape = pick(...Array.from({ length: 12 }, () => 'both'), 'none', 'added', 'removed')
  const shared = (target) => (shape === 'none' || (shape !== 'both' && seed % 2) ? [] : [target])
  return [
    version([...shared(recorded('parse', base.runs)), ...(shape === 'removed' ? [extra('gone')] : [])], base.tests, {
      gaps: gaps.base,
    }),
    version([...shared(after), ...(shape === 'added' ? [extra('fresh')] : [])], head.tests, {
      source,
      gaps: gaps.head,
    }),
  ]
})
// Only code outside the tests was edited, so that no test counts as changed.
for (const runs of [{}, { a: { calls: 1 } }]) {
  const [base, head] = [1, 2].map((calls) =>
    version([recorded('parse', { ...runs, '(outside)': { calls } })], { a: 't1' }),
  )
  head.files.push({ file: 'test/unused.ts', role: 'test', fingerprint: 'new' })
  pairs.push([base, head])
}
for (const [, head] of pairs.slice(0, 2000)) for (const test of head.tests.slice(0, 1)) test.random = true
const steady = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, { calls: 1 }]))
const unedited = Object.fromEntries(Object.keys(steady).map((name) => [name, 't1']))
pairs.push(
  [1, 2].map((calls) => version([recorded('parse', { ...steady, a: { calls } })], unedited, { source: `v${calls}` })),
)
const comparisons = pairs.map(([base, head]) => compareProfiles(base, head))
const functions = comparisons.flatMap((each) => each.functions)
const withStatus = (...statuses) => functions.filter(({ status }) => statuses.includes(status))
const changed = withStatus('changed')
const factsOf = (profile) => analyseTarget(profile.targets[0], new Lookup(profile))

const graphs = [
  ...[verdict, caveats, brokenBudgets].map((graph) => [graph, comparisons]),
  ...workChanges.map((graph) => [graph, functions.map((each) => each.onAllTests)]),
  ...Object.values(details).map((graph) => [graph, graph === details.allCounts ? functions : changed]),
  [codeChange, changed],
  [testChange, withStatus('tests-changed')],
  [quietNote, withStatus('unchanged', 'unsteady', 'incomplete')],
  [history, functions],
  [newFunction, comparisons.flatMap((each) => each.added)],
  [brokenBudget, comparisons.flatMap((each) => each.brokenBudgets)],
  [closing, [0, 1, 2].flatMap((dropped) => [{ dropped }, { dropped, pagesUrl: 'https://example.org/' }])],
  [
    contrast,
    pairs
      .slice(0, 200)
      .filter((pair) => pair.every(({ targets }) => targets.length > 0))
      .map(([left, right]) => ({ left: factsOf(left), right: factsOf(right) })),
  ],
]

describe.each(graphs.map(([graph, samples]) => ({ name: graph.name, graph, samples })))(
  '$name',
  ({ graph, samples }) => {
    const byRoute = new Map(routes(graph).map((route) => [route, []]))
    for (const sample of samples) byRoute.get(routeOf(graph, sample)).push(sample)

    test('every route is walked, and reads as English', () => {
      expect([...byRoute.keys()].filter((route) => byRoute.get(route).length === 0)).toEqual([])

      const blocks = [...byRoute.values()]
        .flatMap((walkers) => walkers.slice(0, 150))
        .flatMap((sample) => composeParagraph(graph, sample))
      // The history of a function is a phrase in its heading.
      const faults = faultsIn(blocks).filter((fault) => graph !== history || !fault.startsWith('not whole sentences'))
      expect([...new Set(faults)].slice(0, 5)).toEqual([])
    })
  },
)
