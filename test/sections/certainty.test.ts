// What pages say when tests were left out, or only some calls were timed.
import { describe, expect, test } from 'vitest'
import { toText } from '../../reporter/framework/index.ts'
import { renderText } from '../../reporter/render.ts'
import { branch, callee, path, testShare, thrown, variable } from '../support/profiles.ts'
import { randomProfile } from './random-profile.ts'
import { documentOn, read } from './read.ts'

describe('a filtered run', () => {
  const filtered = { gaps: [{ kind: 'filtered', subject: 'test name' }] }
  const outcomes = [
    { label: 'true', line: 3, count: 0, exact: true },
    { label: 'false', count: 12, exact: true },
  ]
  const gappy = {
    calls: 12,
    values: { variables: [variable('strict', { false: 12 })] },
    paths: {
      possible: 2,
      branches: [branch('strict', {}, { outcomes })],
      taken: [path(0, 12, [[0, 1]])],
      lines: [2, 3].map((line) => ({ line, count: line === 2 ? 12 : 0, exact: true })),
    },
  }

  test('keeps the findings on what did not happen', () => {
    expect(read(gappy, filtered).top).toEqual([
      'This run is incomplete. It was narrowed by test name. All that is said here is about these tests alone.',
      'A branch did not run in these tests. In 12 calls, strict on line 2 was not once true, so the branch on line 3 did not run.',
      'The parameter strict did not vary in these tests. It was false in all 12 calls.',
    ])
    expect(read({}, filtered).Summary).toEqual(['f was not called in these tests.'])
  })

  test('has exact counts', () => {
    const text = toText(documentOn(gappy, filtered))
    expect(text).toContain('was called 12 times in these tests')
    expect(text).toMatch(/2 +12× │.*\n *3 not run │/)
    expect(text).not.toMatch(/≥|at least/)
  })

  test.each(['filtered', 'shard', 'worker-died'])('no page says "never" after the gap %s', (kind) => {
    for (let seed = 0; seed < 400; seed++) {
      const run = { ...randomProfile(seed), complete: false, gaps: [{ kind, subject: 'alpha' }] }
      expect(renderText(run, { format: 'text' })).not.toMatch(/never/i)
    }
  })
})

describe('a sample of timed calls', () => {
  const twoTests = (time) => ({
    calls: 6000,
    callees: [callee('a', 6000, { timeMs: 0.01 }), callee('b', 1)],
    time: { totalMs: 2, selfMs: 1.99, noiseMs: 0.1, slowestMs: 0.2, timedCalls: 400, ...time },
    tests: [testShare('first', 3000, { slowestMs: 0.2 }), testShare('second', 3000, { slowestMs: 0.01 })],
  })

  test('names no test for the slowest call while a slower one may be hidden', () => {
    const { Tests, Time } = read(twoTests({ atMostMs: 303 }))
    expect(Tests[1]).toBe('One of its heaviest uses was in “first”. To rerun it:')
    expect(Time[0]).toMatch(/as much as 300 ms\. The time in its callees was too short to show in the sample\.$/)
  })

  test('otherwise says that the slowest call is that of the sample', () => {
    expect(read(twoTests({ atMostMs: 2.1 })).Tests[1]).toMatch(/^The slowest call in the timed sample was in “first”/)
    expect(read(twoTests({ timedCalls: 6000 })).Tests[1]).toMatch(/^The slowest call was in “first”/)
  })

  test('calls nothing too short to measure', () => {
    for (let seed = 0; seed < 400; seed++) {
      const run = randomProfile(seed)
      const [{ time, calls }] = run.targets
      if (time.timedCalls < calls)
        expect(renderText({ ...run, targets: [run.targets[0]] }, { format: 'text' })).not.toMatch(
          /too\s+short\s+to\s+measure/,
        )
    }
  })

  const histogramOf = (timedCalls) => {
    const histogram = [
      { bucket: 40, calls: 750 },
      { bucket: 41, calls: 250 },
    ]
    const time = { totalMs: 2, selfMs: 2, slowestMs: 0.01, timedCalls, histogram }
    const { blocks } = documentOn({ calls: timedCalls < 1000 ? 1040 : 1000, time }).sections[2]
    const { title, valueLabel, bars } = blocks[1].children.find(({ type }) => type === 'bar-chart')
    return [title, valueLabel, ...bars.map(({ value }) => value)]
  }

  test('gives a histogram of shares, since its bars count nothing', () => {
    expect(histogramOf(90)).toEqual(['Call Duration Histogram, Estimated from 90 Timed Calls', '% of calls', 75, 25])
    expect(histogramOf(1000)).toEqual(['Call Duration Histogram', 'Calls', 750, 250])
  })
})

test('the parts of a rough total are shares, with no times that fail to add up', () => {
  const callees = [callee('a', 1, { timeMs: 125 }), callee('b', 1, { timeMs: 5 })]
  expect(read({ calls: 1, callees, time: { totalMs: 156, selfMs: 26, noiseMs: 20 } }).Time[0]).toBe(
    'f ran for roughly 200 ms in all. It spent roughly 20% in its own code and the rest in its 2 callees. The costliest was a, at roughly 80%.',
  )
})

test('a suspension is told apart from the errors', () => {
  const { Summary, Exceptions } = read({ calls: 5, throws: [thrown('SuspenseException', 2), thrown('TypeError', 1)] })
  expect(Summary[0]).toContain('It let one error escape.')
  expect(Exceptions).toEqual([
    'An exception ended one of the 5 calls to f. It was a TypeError, thrown on line 2.',
    "It suspended twice, by throwing a promise or React's signal to wait.",
  ])
})
