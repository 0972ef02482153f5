import { describe, expect, test } from 'vitest'
import { compareProfiles } from '../../reporter/analysis/changes/comparison.ts'
import { draftChanges, draftSummaries, renderChanges } from '../../reporter/render-changes.ts'
import { between, branch, variable } from '../support/profiles.ts'
import { randomVersions, recorded, version } from './versions.ts'

const v2 = { source: 'v2' }
const text = (comparison) =>
  renderChanges(comparison, { format: 'text' }).replaceAll(/[▁-█]/g, '').replaceAll(/\s+/g, ' ').replaceAll(' ,', ',')

/** One function `parse`, edited in the head unless told otherwise. Unless given, the tests are those that reach it. */
function compare(before, after, { tests = {}, base = {}, head = v2, target = {} } = {}) {
  const testsOf = (runs) =>
    Object.fromEntries(
      Object.keys(runs)
        .filter((name) => name !== '(outside)')
        .map((name) => [name, 't1']),
    )
  return compareProfiles(
    version([recorded('parse', before)], testsOf(before), base),
    version([recorded('parse', after, { source: head.source, ...target })], { ...testsOf(after), ...tests }, head),
  )
}

describe('the code changed', () => {
  test.for([
    [{ calls: 36 }, 'It received 36 calls instead of 12, 3 times as many.'],
    [{ to: { trim: 30 } }, 'It made 30 calls instead of 12, 2.5 times as many.'],
    [{ calls: 6 }, 'It received 6 calls instead of 12, 50% fewer.'],
    [{ to: { split: 12 } }, 'It now calls split, and no longer calls trim.'],
    [{ by: 'retry' }, 'It is now called by retry, and is no longer called by main.'],
    [{ recursive: 5, depth: 3 }, 'It now recurses, 3 levels deep.'],
    [{ throws: { RangeError: 2 } }, 'It now throws RangeError (2 calls).'],
    [{ hits: 0 }, 'It took 1 of 2 possible paths instead of 2.'],
    [{ hits: 5 }, 'The number of times that n > 3 was true went from 1 to 5.'],
    [{ lowest: -1 }, 'What held before, and no longer does: n was always positive.'],
  ])('%j', ([change, sentence]) => {
    const before = { calls: 12, to: { trim: 12 }, hits: 1 }
    const comparison = compare({ a: before }, { a: { ...before, ...change } })
    expect(comparison.verdict).toBe('changed')
    expect(text(comparison).replaceAll('`', '')).toContain(sentence)
  })

  test('an invariant that gave way to a stronger one is gained and not lost', () => {
    const [parse] = compare({ a: { calls: 12, lowest: 0 } }, { a: { calls: 12, lowest: 1 } }).functions
    expect(parse.lostInvariants).toEqual([])
    expect(parse.gainedInvariants).toMatchObject([{ kind: 'sign', sign: 'positive' }])
  })

  test('though the totals are the same', () => {
    expect(compare({ a: { calls: 1 }, b: { calls: 2 } }, { a: { calls: 2 }, b: { calls: 1 } }).verdict).toBe('changed')
  })

  test('it is measured without the new test', () => {
    const comparison = compare({ a: { calls: 4 } }, { a: { calls: 8 }, b: { calls: 100 } })
    expect(text(comparison)).toContain('8 calls instead of 4')
  })

  test('in one test of many, which is named', () => {
    const before = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, { calls: 4 }]))
    const comparison = compare(before, { ...before, b: { calls: 5 } })
    expect(text(comparison)).toContain('only “b” gave other totals')
  })

  test('a new test cannot hide a callee that was lost', () => {
    const after = { a: { calls: 1, to: { split: 3 } }, b: { calls: 1, to: { split: 9 } } }
    expect(compare({ a: { calls: 1, to: { trim: 3 } } }, after).verdict).toBe('changed')
  })

  test('in top-level code, when no test file differs', () => {
    const outside = (calls) => ({ '(outside)': { calls }, a: { calls: 1 } })
    expect(compare(outside(2), outside(3)).verdict).toBe('changed')
    expect(compare(outside(2), outside(3), { tests: { a: 't2' } }).verdict).toBe('tests-changed')
  })
})

describe('the tests changed', () => {
  test('one was edited under the same name', () => {
    const comparison = compare(
      { a: { calls: 90 }, b: { calls: 6 } },
      { a: { calls: 90 }, b: { calls: 8 } },
      { tests: { b: 't2' } },
    )
    expect(comparison).toMatchObject({ verdict: 'tests-changed', tests: { same: 1, edited: 1 } })
    expect(text(comparison)).toContain('On the one unchanged test that reaches it, its counts are as before.')
    expect(text(comparison)).toContain('98 calls instead of 96')
  })

  test('none is the same', () => {
    const comparison = compare({ a: { calls: 1 } }, { b: { calls: 9 } })
    expect(comparison.verdict).toBe('tests-changed')
    expect(text(comparison)).toContain('so its code cannot be judged')
  })
})

describe('noise is left out', () => {
  const report = (...given) => renderChanges(compare(...given), { format: 'text' }).replaceAll(/\s+/g, ' ')

  test('two bars that would look the same', () => {
    expect(report({ a: { calls: 100 } }, { a: { calls: 98 } })).toContain('98 calls instead of 100, 2% fewer')
    expect(report({ a: { calls: 100 } }, { a: { calls: 50 } })).toContain('50 calls instead of 100 █▄')
  })

  test('counts that only followed the calls', () => {
    const told = report(
      { a: { calls: 100, to: { trim: 283, split: 1 } } },
      { a: { calls: 200, to: { trim: 560, split: 9 } } },
    )
    expect(told).toContain('kept nearly in step')
    expect(told).toMatch(/Calls to split +1 9/)
    expect(told).not.toMatch(/Calls to trim 283|Calls from main/)
  })

  test('the number of paths, where there is more to tell', () => {
    expect(report({ a: { calls: 12, hits: 1 } }, { a: { calls: 24, hits: 0 } })).not.toContain('possible path')
  })

  test('a second notice of the same gap', () => {
    const gaps = [{ kind: 'filtered', subject: 'file' }]
    const told = report({ a: { calls: 1 } }, { a: { calls: 2 } }, { base: { gaps }, head: { ...v2, gaps } })
    expect(told.match(/is incomplete.*?narrowed by \S+/g)).toEqual([
      'is incomplete, on both sides alike. It was narrowed by file.',
    ])
  })

  test('paragraphs on what changed tests explain, beside a real change', () => {
    const side = (calls, rest) => [recorded('parse', { a: { calls } }, rest), recorded('print', { b: { calls } })]
    const comparison = compareProfiles(
      version(side(1), { a: 't1', b: 't1' }),
      version(side(2, v2), { a: 't1', b: 't2' }, v2),
    )
    expect(renderChanges(comparison, { format: 'markdown' })).toMatch(
      /<summary>Differs only in changed tests: one function[^]*\| `print`/,
    )
  })

  test('a large number of edited tests is explained', () => {
    const runs = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`case ${index}`, { calls: 1 }]))
    const tests = Object.fromEntries(Object.keys(runs).map((name) => [name, 't2']))
    expect(report(runs, runs, { tests })).toContain('30 tests were edited. An edit to a helper')
  })
})

describe('no change', () => {
  const runs = { a: { calls: 12, recursive: 4, to: { trim: 2 } } }

  test('an edit that moved lines and took more time', () => {
    const target = { source: { text: 'function parse() {}', firstLine: 80 }, time: { totalMs: 900 } }
    const head = version(
      [{ ...recorded('parse', runs, { time: target.time }), source: target.source }],
      { a: 't1' },
      v2,
    )
    expect(compareProfiles(version([recorded('parse', runs)], { a: 't1' }), head).verdict).toBe('unchanged')
  })

  test('other counts from the same source', () => {
    const comparison = compare({ a: { calls: 40 } }, { a: { calls: 47 } }, { head: {} })
    expect(comparison).toMatchObject({ verdict: 'unchanged', functions: [{ status: 'unsteady' }] })
  })

  test('callers and kinds of recursion that were estimated', () => {
    const [base, head] = [0, 1].map((noise) => {
      const parse = recorded('parse', runs, { estimatedCalls: 5 })
      parse.callers[0].name += noise
      Object.assign(parse.recursion, { direct: 4 - noise, indirect: noise })
      return version([parse], { a: 't1' }, { source: `v${noise}` })
    })
    expect(compareProfiles(base, head).functions[0].status).toBe('unchanged')
  })

  test('a retry', () => {
    expect(compare({ a: { calls: 4 } }, { a: { calls: 8 } }, { tests: { a: { attempts: 2 } } }).verdict).toBe(
      'unchanged',
    )
  })

  test.for([
    ['a dead worker', { kind: 'worker-died', subject: 'test/b.test.ts' }, { b1: 't1', b2: 't1' }],
    ['a name filter', { kind: 'filtered', subject: 'test name' }, { b1: { state: 'skipped' } }],
  ])('%s, even where the next test did the work', ([, gap, tests]) => {
    const before = { a: { calls: 1 }, b1: { calls: 9 }, b2: { calls: 1 } }
    const comparison = compare(before, { a: { calls: 1 }, b2: { calls: 10 } }, { tests, head: { ...v2, gaps: [gap] } })
    expect(comparison).toMatchObject({ verdict: 'unchanged', complete: false, tests: { removed: 0 } })
    expect(text(comparison)).toContain('The head run is incomplete.')
  })

  test('a target that could not be recorded', () => {
    const comparison = compare(
      { a: { calls: 4 } },
      {},
      { tests: { a: 't1' }, target: { notRecorded: 'It was mocked.' } },
    )
    expect(comparison).toMatchObject({ verdict: 'unchanged', notCompared: [{ name: 'parse' }] })
  })

  test('a new branch that no test takes is pointed out', () => {
    const paths = { branches: [branch('n < 0', { true: 0, false: 12 })] }
    const comparison = compare({ a: { calls: 12 } }, { a: { calls: 12 } }, { target: { paths } })
    expect(comparison.verdict).toBe('unchanged')
    expect(text(comparison)).toContain('The tests miss a new branch')
  })
})

describe('which function is which', () => {
  const run = { a: { calls: 2 } }
  const across = (base, head, parts = v2) =>
    compareProfiles(version(base, { a: 't1' }), version(head, { a: 't1' }, parts))
  const saying = (name, body, parts) => ({ ...recorded(name, run, parts), source: { text: body, firstLine: 1 } })

  test('added and removed', () => {
    expect(across([saying('old', 'a')], [saying('fresh', 'b')])).toMatchObject({
      verdict: 'changed',
      added: [{ name: 'fresh' }],
      removed: [{ name: 'old' }],
    })
  })

  test('a new target in a file that is the same is not a new function', () => {
    expect(across([], [recorded('parse', run)], {})).toMatchObject({ verdict: 'unchanged', added: [] })
  })

  test('moved to another file, or renamed', () => {
    const comparison = across(
      [recorded('src/a.ts#parse', run), recorded('old', run)],
      [recorded('src/b.ts#parse', run), recorded('fresh', run)],
    )
    expect(comparison.verdict).toBe('unchanged')
    expect(comparison.functions.map(({ formerly }) => formerly.name).sort()).toEqual(['old', 'parse'])
  })

  test('one of two namesakes was edited', () => {
    const comparison = across(
      [recorded('visit~aaa', run, { source: 'a' }), recorded('visit~bbb', run, { source: 'b' })],
      [recorded('visit~ccc', { a: { calls: 5 } }, { source: 'c' }), recorded('visit~bbb', run, { source: 'b' })],
    )
    expect(comparison.functions.map(({ id, status }) => `${id.slice(-3)} ${status}`)).toEqual([
      'ccc changed',
      'bbb unchanged',
    ])
  })
})

describe('budgets', () => {
  const broken = (budget, after, settings) =>
    compare({ a: { calls: 10, to: { trim: 10 } } }, after, { target: { budget }, ...settings }).brokenBudgets.map(
      (each) => each.budget,
    )

  test.for([
    [{ maxDepth: 3 }, { calls: 1, recursive: 3, depth: 3 }, { calls: 1, recursive: 4, depth: 4 }],
    [{ maxOutgoingPerCall: 2 }, { calls: 10, to: { trim: 20 } }, { calls: 10, to: { trim: 21 } }],
    [{ maxGrowthPercent: 10 }, { calls: 11 }, { calls: 12 }],
    [{ maxGrowthPercent: 0 }, { calls: 10, to: { trim: 10 } }, { calls: 10, to: { trim: 11 } }],
    [{ mustBeReached: true }, { calls: 1 }, { calls: 0 }],
  ])('%j holds at its limit and breaks past it', ([budget, at, past]) => {
    expect(broken(budget, { a: at })).toEqual([])
    expect(broken(budget, { a: past })).toEqual(Object.keys(budget))
  })

  test('new tests are no growth', () => {
    expect(broken({ maxGrowthPercent: 0 }, { a: { calls: 10, to: { trim: 10 } }, b: { calls: 99 } })).toEqual([])
  })

  test('part of a run cannot show that a function is never reached', () => {
    const head = { gaps: [{ kind: 'shard', subject: '1/2' }] }
    expect(broken({ mustBeReached: true }, { a: { calls: 0 } }, { head })).toEqual([])
  })
})

test('no sample and no exact large number reaches a comparison or a comment', () => {
  const holding = (pin, word) => {
    const variables = [
      variable('pin', { integer: 12 }, { constant: true, numbers: between(pin, pin), samples: [String(pin)] }),
      variable('word', { string: 12 }, { constant: true, stringLengths: { min: 6, max: 6 }, samples: [word] }),
    ]
    return version(
      [recorded('login', { a: { calls: 12 } }, { values: { variables } })],
      { a: 't1' },
      { values: 'samples' },
    )
  }
  const base = holding(4821, "'sesame'")
  const head = version(
    [
      recorded(
        'login',
        { a: { calls: 12 } },
        { ...v2, values: { variables: ['pin', 'word'].map((name) => variable(name, { null: 6, true: 6 })) } },
      ),
    ],
    { a: 't1' },
    v2,
  )
  const options = { linkTo: () => undefined }
  const comparison = compareProfiles(base, head)
  expect(comparison.functions[0].lostInvariants).toHaveLength(2)
  const everything = JSON.stringify([comparison, draftChanges(comparison, options), draftSummaries(base, options)])
  expect(everything).not.toMatch(/4,?821|sesame/)
})

test('on random versions, the code is blamed only for its own changes, and for all that show in a count', () => {
  const seen = { changed: 0, 'tests-changed': 0, unchanged: 0 }
  for (let seed = 0; seed < 1500; seed++) {
    const { base, head, source, drift } = randomVersions(seed)
    const profiles = [
      version([recorded('parse', base.runs)], base.tests),
      version([recorded('parse', head.runs, { source })], head.tests, { source }),
    ]
    const { verdict } = compareProfiles(...profiles)
    seen[verdict]++
    const share = (side, name) => JSON.stringify(profiles[side].targets[0].tests.find((each) => each.name === name))
    const same = Object.keys(base.tests).filter((name) => head.tests[name]?.fingerprint === 't1')
    if (!drift || source === 'v1') expect(verdict, `seed ${seed}`).not.toBe('changed')
    else if (same.some((name) => share(0, name) !== share(1, name))) expect(verdict, `seed ${seed}`).toBe('changed')
    expect(compareProfiles(profiles[1], profiles[0]).verdict, `seed ${seed}, reversed`).toBe(verdict)
    expect(compareProfiles(profiles[1], profiles[1]).verdict).toBe('unchanged')
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(150)
})
