import { describe, expect, test } from 'vitest'
import { analyseTarget } from '../../reporter/analysis/facts.ts'
import { Lookup } from '../../reporter/analysis/lookup.ts'
import { analyseRun } from '../../reporter/analysis/run/facts.ts'
import { composeParagraph, prose, routeOf, routes } from '../../reporter/framework/index.ts'
import { indexPage } from '../../reporter/sections/index-page.ts'
import { oneLine } from '../../reporter/sections/run/all-functions.ts'
import { incompleteRun } from '../../reporter/sections/notices.ts'
import { targetReport } from '../../reporter/sections/target-report.ts'
import { faultsIn } from './english.ts'
import { randomProfile, randomRun } from './random-profile.ts'

const SAMPLES_PER_ROUTE = 25

const profiles = Array.from({ length: 15_000 }, (_, seed) => randomProfile(seed))
const targets = profiles.map((profile) => analyseTarget(profile.targets[0], new Lookup(profile)))
const runs = Array.from({ length: 600 }, (_, seed) => ({
  ...analyseRun(randomRun(seed)),
  medium: seed % 3 ? 'page' : 'terminal',
  mostRows: 1 + (seed % 5),
}))

/** Answers that no profile can give together. */
const IMPOSSIBLE = [
  // A test is outside every class and module.
  /the tests: yes.*used only within: yes/,
  // Callers inside the target's class or module have that in common.
  /callers: (two|many).*something in common: no.*used only within: yes/,
]

const report = targetReport([], [])
const graphs = [
  ...[...report.header, ...report.sections.flatMap((each) => each.paragraphs), oneLine].map((graph) => [
    graph,
    targets,
  ]),
  ...[...indexPage.header, ...indexPage.sections.flatMap((each) => each.paragraphs)].map((graph) => [graph, runs]),
  [incompleteRun, profiles.map(({ gaps }) => gaps)],
]

describe.each(graphs.map(([graph, samples]) => ({ name: graph.name, graph, samples })))(
  '$name',
  ({ graph, samples }) => {
    const byRoute = new Map(routes(graph).map((route) => [route, []]))
    for (const sample of samples) byRoute.get(routeOf(graph, sample)).push(sample)

    test('every route is walked, but for the impossible', () => {
      const surprises = [...byRoute].filter(
        ([route, walkers]) => walkers.length > 0 === IMPOSSIBLE.some((each) => each.test(route)),
      )
      expect(surprises.map(([route]) => route)).toEqual([])
    })

    test('every route reads as English', () => {
      const chosen = [...byRoute.values()].flatMap((walkers) =>
        walkers.slice(0, Math.max(SAMPLES_PER_ROUTE, 600 / byRoute.size)),
      )
      expect([...new Set(chosen.flatMap((sample) => faultsIn(composeParagraph(graph, sample))))].slice(0, 8)).toEqual(
        [],
      )
    })
  },
)

test.each([
  'It made 1 calls.',
  'It made 3 call.',
  'It was called 2 times.',
  'It made 12000 calls.',
  'It was called by undefined.',
  'It was called , twice.',
  'It was a error.',
  'It was called by',
  'It ran. It ran.',
])('the check on English refuses “%s”', (text) => {
  expect(faultsIn([prose(text)])).not.toEqual([])
})
