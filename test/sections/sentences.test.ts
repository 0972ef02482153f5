import { describe, expect, test } from 'vitest'
import {
  between,
  branch,
  builtin,
  callee,
  caller,
  path,
  testCaller,
  testRun,
  testShare,
  thrown,
  variable,
} from '../support/profiles.ts'
import { documentOn, read, textOf } from './read.ts'

const cutShort = { gaps: [{ kind: 'cut-short', subject: '' }] }

describe('calls', () => {
  test('a recursive function', () => {
    const { Summary, Calls } = read({
      callers: [caller('b.ts#contains', 3)],
      callees: [builtin('Math.floor', 9)],
      recursion: { direct: 7, depths: [3, 2, 2, 2, 1] },
    })
    expect(Summary).toEqual([
      'f was called 10 times, most often by itself: 7 times. It recursed 4 levels deep and made 16 calls, most often to Math.floor: 9 calls.',
    ])
    expect(Calls).toEqual([
      'f had 10 calls. It called itself 7 times directly. The other 3 calls all came from contains, on line 20 of b.ts.',
      'Of the 16 calls that it made, 7 calls went to itself. The other 9 calls all went to Math.floor, on line 2.',
      'The recursion went 4 levels deep. Levels 1, 2 and 3 tie as reached most often: twice each.',
    ])
  })

  test('a caller counts both inside and outside the recursion', () => {
    const { Summary } = read({ callers: [caller('g', 3)], recursion: { direct: 4, through: [caller('g', 2)] } })
    expect(Summary[0]).toContain('most often by g: 5 times')
  })

  test('a public method that only its own class calls', () => {
    const { Calls } = read({ callers: [caller('Shop.open', 2), caller('Shop.close', 2)] }, {}, 'Shop.sell')
    expect(Calls[0]).toBe(
      'The 4 calls to sell came equally from open and close: twice each. Both callers belong to its own class, Shop. It is public, but nothing outside its class called it.',
    )
  })

  test('a class of the same name in another module is not its own', () => {
    const { Calls } = read({ callers: [caller('b.ts#Shop.open', 2), caller('b.ts#Shop.close', 1)] }, {}, 'Shop.sell')
    expect(Calls[0]).toMatch(/Both callers belong to one other class, Shop\.$/)
  })

  test('many callers open a table of names and bars', () => {
    const { sections } = documentOn({
      callers: [caller('a', 1), testCaller(5), caller('react', 2, { kind: 'library' })],
    })
    const list = sections[1].blocks[0].children.find((node) => node.type === 'highlight')
    expect(list).toMatchObject({ title: 'Method Callers', text: ['3 callers'], opens: 'dialog' })
    expect(textOf(list.content)).toEqual(['the tests | 5 times', 'the package react | twice', 'a() | once'])
  })

  test('estimated shares say so, and the total does not', () => {
    const { Summary, Calls } = read({ callers: [caller('a', 15_000), caller('b', 5000)], estimatedCalls: 10_000 })
    expect(Summary[0]).toMatch(
      /^f was called 20,000 times, most often by a: about 15,000 times\. It was not seen to recurse/,
    )
    expect(Calls.join()).toMatch(/no call from outside its module was seen.*a rare caller may be missing/)
  })

  test('only a whole run can say never called', () => {
    expect(read({}).Summary).toEqual(['f was never called.'])
    for (const { top, ...sections } of [read({}, cutShort), read({ notRecorded: 'its file did not parse' })]) {
      expect(top).toHaveLength(1)
      expect(JSON.stringify(sections)).not.toMatch(/never|No test/)
    }
  })
})

describe('time', () => {
  const timeOf = (time, callees = []) =>
    read({ calls: 1_000_000, callees, time: { selfMs: time.totalMs, ...time } }).Time[0]

  test.each([
    [{ totalMs: 12.345 }, 'f ran for 12 ms in all.'],
    [{ totalMs: 12.345, noiseMs: 4 }, 'f ran for roughly 10 ms in all.'],
    [{ totalMs: 12.345, noiseMs: 13 }, 'The time that f ran for was too short to measure.'],
    [
      { totalMs: 12.345, timedCalls: 20_000, atMostMs: 14 },
      'f ran for about 12 ms in all. That is an estimate from timing 20,000 of its 1,000,000 calls.',
    ],
    [
      { totalMs: 12.345, timedCalls: 20_000, atMostMs: 480 },
      'f ran for roughly 10 ms in all. That is an estimate from timing 20,000 of its 1,000,000 calls, and a rare slow call could have been missed: the total could be as much as 480 ms.',
    ],
  ])('%j', (time, sentence) => {
    expect(timeOf(time)).toBe(sentence)
  })

  test('own time, callees and the costliest', () => {
    expect(timeOf({ totalMs: 10, selfMs: 1 }, [callee('a', 9, { timeMs: 2 }), callee('b', 1, { timeMs: 7 })])).toBe(
      'f ran for 10 ms in all. It spent 1 ms in its own code and the rest in its 2 callees. The costliest was b, at 7 ms.',
    )
  })

  test.each([
    [{ totalMs: 74, slowestMs: 67 }, 'That one call is most of the total'],
    [{ totalMs: 11, slowestMs: 38, timedCalls: 50 }, 'That alone is more than the estimated total'],
  ])('a slowest call that upsets the total is pointed out: %j', (time, warning) => {
    const { Summary, Time } = read({ calls: 100, time })
    expect(Time[1]).toContain(warning)
    expect(Summary[0]).not.toContain('ran for')
  })

  test('the median and the slow calls come from the histogram', () => {
    const bucketOf = (ms) => Math.ceil(4 * Math.log2(ms * 1e6))
    const histogram = [
      { bucket: bucketOf(1), calls: 90 },
      { bucket: bucketOf(30), calls: 10 },
    ]
    expect(read({ calls: 100, time: { totalMs: 390, selfMs: 390, slowestMs: 33, histogram } }).Time[1]).toBe(
      'The median call took about 960 µs. One call in 20 took about 31 ms or more, and the slowest took 33 ms.',
    )
  })
})

test('one error that climbs five levels is told as one error', () => {
  const { Summary, Exceptions } = read({
    calls: 8,
    recursion: { direct: 4, depths: [4, 1, 1, 1, 1] },
    throws: [thrown('RangeError', 5, { errors: 1 })],
  })
  expect(Summary[0]).toContain('It let one error escape.')
  expect(Exceptions).toEqual([
    'f let one error escape. It climbed through 5 levels of recursion, and so ended 5 of the 8 calls. It was a RangeError, thrown on line 2.',
  ])
})

describe('paths', () => {
  test('every branch ran, but not every path', () => {
    const { top, Paths } = read({
      calls: 7,
      values: { variables: ['express', 'heavy', 'insured'].map((name) => variable(name, { true: 3, false: 4 })) },
      paths: {
        possible: 8,
        branches: ['express', 'heavy', 'insured'].map((text) => branch(text, { true: 3, false: 4 })),
        taken: [2, 4, 1].map((calls, number) =>
          path(
            number,
            calls,
            [0, 1, 2].map((step) => [step, number % 2]),
          ),
        ),
      },
    })
    expect(top[0]).toMatch(/^Branch coverage hides untried paths/)
    expect(Paths[0]).toMatch(/^Every branch ran, but only 3 of its 8 possible paths did\./)
    expect(Paths[1]).toBe(
      'The hottest path ran 4 times: express was false, then heavy was false, then insured was false, and it returned.',
    )
  })

  test('a lower bound of 0 is not never', () => {
    const withCatch = (exact) => {
      const outcomes = [
        { label: 'completed', count: 3, exact: true },
        { label: 'caught', line: 3, count: 0, exact },
      ]
      const branches = [branch('try', {}, { kind: 'try', outcomes })]
      return {
        calls: 3,
        paths: { possible: 2, branches, taken: [path(0, 3, [[0, 0]])], lines: [{ line: 3, count: 0, exact }] },
      }
    }
    const margin = (...given) =>
      documentOn(...given)
        .sections.at(-1)
        .blocks.at(-1).counts
    expect(read(withCatch(true)).top).toEqual([
      'A branch never ran. In 3 calls, the try on line 2 never caught an error, so the branch on line 3 did not run.',
    ])
    expect(margin(withCatch(true))).toEqual([{ line: 3, count: 0, atLeast: false }])
    expect(JSON.stringify(read(withCatch(false)))).not.toContain('never')
    expect(margin(withCatch(false))).toEqual([])
    expect(margin(withCatch(true), cutShort)).toEqual([])
  })
})

test('values: what always held, then what was seen', () => {
  const integers = (name) => variable(name, { integer: 20 }, { declaredType: 'number', numbers: between(0, 24) })
  const variables = [
    integers('low'),
    integers('high'),
    variable('label', { string: 15, undefined: 5 }, { stringLengths: { min: 1, max: 8 } }),
    variable('result', { integer: 20 }, { numbers: { min: -1, max: 1000, minRounded: false, maxRounded: true } }),
  ]
  const relations = [{ left: 0, right: 1, less: 15, equal: 5, greater: 0, other: 0 }]
  expect(read({ calls: 20, values: { variables, relations } }).Values).toEqual([
    'Over the 20 calls in these tests:',
    'low was never more than high and always a non-negative integer',
    'high was always a non-negative integer',
    'the result was always an integer',
    'low | integer | 0 to 24',
    'high | integer | 0 to 24',
    'label | string (75%) and undefined (25%) | 1 to 8 characters',
    'the result | integer | -1 to at most 1,000',
  ])
})

test('values: a type is claimed only against a written one that allows more', () => {
  const pair = { classes: [{ name: 'Array', count: 20 }], arrayLengths: { min: 2, max: 2 } }
  const variables = [
    variable('options', { object: 20 }, { classes: [{ name: 'Object', count: 20 }] }),
    variable('strict', { true: 8, false: 12 }),
    variable('input', { object: 20 }, { ...pair, declaredType: 'unknown' }),
    variable('result', { string: 20 }, { stringLengths: { min: 1, max: 9 } }),
  ]
  expect(read({ calls: 20, values: { variables } }).Values[0]).toBe(
    'Over the 20 calls in these tests, input was always an array of 2 items.',
  )
})

test('tests: each rerun command is for the test that has what it promises', () => {
  const { Tests } = read(
    {
      calls: 10,
      recursion: { direct: 2, depths: [8, 1, 1] },
      time: { slowestMs: 9 },
      tests: [
        testShare('wide', 5, { deepest: 1, slowestMs: 4 }),
        testShare('deep', 4, { deepest: 2, throws: [{ type: 'Error', calls: 1 }] }),
      ],
    },
    { tests: [testRun('other'), testRun('left out', { state: 'skipped' })] },
  )
  expect(Tests).toEqual([
    'It was reached by two of the 3 tests. It was called most in “wide”: 5 times. Outside any test it was called once.',
    'The deepest call and a call that threw were in “deep”. To rerun it:',
    "npx vitest run src/subject.test.ts -t '^deep$'",
    'To follow its calls there, with their values:',
    "npx vitest-cer explain deep --focus='src/subject.ts#f' -- src/subject.test.ts",
  ])
})

describe('findings', () => {
  const troubled = {
    calls: 12,
    throws: [thrown('Error', 12)],
    callees: [callee('parse', 12, { timeMs: 90 })],
    time: { totalMs: 100, selfMs: 10 },
    values: { variables: [variable('strict', { true: 12 })] },
    tests: [testShare('only', 12)],
  }
  const run = { tests: Array.from({ length: 11 }, (_, index) => testRun(`other ${index}`)) }

  test('code that two conditions share is told by its line', () => {
    expect(read({ calls: 2, paths: { lines: [{ line: 3, count: 0, exact: true }] } }).top).toEqual([
      'Some code never ran. In 2 calls, it never reached line 3.',
    ])
  })

  test('at most three, each with its evidence', () => {
    expect(read(troubled, run).top).toEqual([
      'It never returned. An exception ended all 12 calls.',
      'One callee takes most of the time. Of 100 ms, it spent 90 ms in 12 calls to parse.',
      'The parameter strict never varied. It was true in all 12 calls.',
    ])
  })

  test('none rests on an absence when the run is incomplete, or on a noisy clock', () => {
    const { top } = read({ ...troubled, time: { totalMs: 100, selfMs: 10, noiseMs: 30 } }, { ...run, ...cutShort })
    expect(top).toEqual([expect.stringMatching(/^This run is incomplete\. It was cut short\./)])
  })
})
