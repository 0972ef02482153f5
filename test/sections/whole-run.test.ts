import { describe, expect, test } from 'vitest'
import { analyseRun } from '../../reporter/analysis/run/facts.ts'
import { compose } from '../../reporter/framework/index.ts'
import { renderSideBySide } from '../../reporter/render-changes.ts'
import { renderTerminalSummary } from '../../reporter/render.ts'
import { indexPage } from '../../reporter/sections/index-page.ts'
import {
  builtin,
  callee,
  caller,
  growth,
  profile,
  target,
  testCaller,
  testRun,
  testShare,
  thrown,
} from '../support/profiles.ts'
import { largeRun } from './large-run.ts'
import { randomRun } from './random-profile.ts'
import { read, textOf } from './read.ts'

function readIndex(...given) {
  const { header, sections } = compose(indexPage, { ...analyseRun(profile(...given)), medium: 'page', mostRows: 8 })
  return { top: textOf(header), ...Object.fromEntries(sections.map(({ title, blocks }) => [title, textOf(blocks)])) }
}

describe('a slow chain of calls', () => {
  const square = [growth('items', [4, 8, 16, 32, 64], { work: (size) => size * size })]
  const passedOn = (name) => ({ origins: [{ kind: 'callee', line: 2, callee: name, errors: 1 }] })
  const index = readIndex(
    [
      target('main', {
        callers: [testCaller(5)],
        callees: [callee('pairs', 5, { timeMs: 900 }), builtin('Array.forEach', 5, { timeMs: 90 })],
        time: { totalMs: 992, selfMs: 2 },
        tests: [testShare('big', 5, { totalMs: 992 })],
        throws: [thrown('SyntaxError', 1, passedOn('pairs'))],
        growth: square,
      }),
      target('pairs', {
        callers: [caller('main', 8)],
        callees: [builtin('Array.includes', 500, { timeMs: 880 }), builtin('JSON.parse', 1)],
        time: { totalMs: 900, selfMs: 20 },
        tests: [testShare('big', 5, { totalMs: 900 })],
        throws: [thrown('SyntaxError', 1, passedOn('JSON.parse'))],
        growth: square,
      }),
      target('idle'),
    ],
    {
      tests: [
        testRun('big', { durationMs: 1000 }),
        testRun('sleeps', { durationMs: 300 }),
        testRun('quick', { durationMs: 1 }),
      ],
    },
  )

  test('growth is found once, where it starts, and before gaps in the tests', () => {
    expect(index.top.slice(1)).toEqual([
      'pairs in subject.ts: It grows faster than its input. Its work grew about with the square of items.length, from 4 to 64 items. Its busiest loop or call is on line 2.',
      'One function was never called. It is idle in subject.ts.',
    ])
  })

  test('the entry is what the tests call', () => {
    expect(index['Entry points']).toEqual(['The tests enter through main.'])
  })

  test('own time holds built-ins, but not one that ran other targets', () => {
    expect(index.Time.slice(1, 3)).toEqual([
      '900 ms | 8 | pairs in subject.ts, mostly in Array.includes on line 2',
      '2 ms | 5 | main in subject.ts',
    ])
  })

  test('a slow test is put down to the innermost function that holds its time', () => {
    expect(index.Time.slice(4)).toEqual([
      '“big” in src/subject.test.ts | 1 s | 900 ms in pairs',
      '“sleeps” in src/subject.test.ts | 300 ms | no target that stands out',
    ])
  })

  test('an error starts only once', () => {
    expect(index.Errors).toEqual(['Errors start in pairs: SyntaxError, once, on line 2, from JSON.parse.'])
  })
})

test('the time of a callback is own time, and no finding on the built-in that ran it', () => {
  const parts = { calls: 1, callees: [builtin('Array.reduce', 1, { timeMs: 50 })], time: { totalMs: 50 } }
  expect(readIndex([target('f', parts)]).Time[1]).toBe('50 ms | 1 | f in subject.ts')
  expect(read(parts).top).toEqual([])
})

test('a function with most of the time is a finding, however seldom it is called', () => {
  const time = (ms) => ({ totalMs: ms, selfMs: ms })
  const { top } = readIndex([
    target('busy', { calls: 9000, time: time(5) }),
    target('slow', { calls: 1, time: time(11_000) }),
  ])
  expect(top[1]).toBe(
    'slow in subject.ts: It takes much of the time. Its own time was 11 s, over 90% of all that was measured.',
  )
})

describe('the map of calls', () => {
  test('shows 1,000 functions as their folders, in the order of the calls', () => {
    const { parts, links } = analyseRun(largeRun()).callMap
    const folders = [...new Set(parts.map(({ path }) => /layer\d/.exec(path)?.[0] ?? 'tests'))]
    expect(folders).toEqual(['tests', ...Array.from({ length: 10 }, (_, index) => `layer${index}`)])
    expect(parts.length).toBeLessThanOrEqual(22)
    expect(links.reduce((total, { calls }) => total + calls, 0)).toBe(670 * 5)
  })

  test('has each called function once, and both ends of each link', () => {
    for (let seed = 0; seed < 300; seed++) {
      const run = randomRun(seed)
      const { parts, links } = analyseRun(run).callMap
      const called = run.targets.filter(({ calls }) => calls > 0).map(({ id }) => id)
      expect(parts.flatMap(({ members }) => members.map(({ info }) => info.id)).sort()).toEqual(called.sort())
      expect(links.filter(({ from, to }) => !parts.includes(from) || !parts.includes(to))).toEqual([])
    }
  })
})

test.each([0, 60, 300])('the terminal takes at most 40 lines with %i more characters in each name', (length) => {
  const run = largeRun((id) => id + ' x'.repeat(length / 2))
  const gaps = ['worker-died', 'not-run', 'no-data'].map((kind) => ({ kind, subject: 'a/long/way/down.test.ts' }))
  const text = renderTerminalSummary({ ...run, gaps }, { outDir: 'out' })
  expect(text).toMatch(/The tests enter[^]*own time[^]*slowest tests[^]*Errors start/)
  expect(text.split('\n').length).toBeLessThanOrEqual(40)
})

test('side by side, an uncalled function has no time, and a gap of both runs is told once', () => {
  const sideOf = (parts) => {
    const run = profile([target('f', parts)], { gaps: [{ kind: 'filtered', subject: 'test name' }] })
    return { profile: run, target: run.targets[0] }
  }
  const text = renderSideBySide(
    { base: sideOf({}), head: sideOf({ calls: 1, time: { totalMs: 3 } }) },
    { format: 'text' },
  )
  expect(text).toContain('narrowed by test name.')
  expect(text).toMatch(/Running time +– +3 ms/)
})
