// Shapes that are common in real programs, where a true sentence can still mislead or say nothing.
import { describe, expect, test } from 'vitest'
import {
  branch,
  builtin,
  callee,
  caller,
  functionInfo,
  path,
  testCaller,
  testShare,
  thrown,
  variable,
} from '../support/profiles.ts'
import { documentOn, read } from './read.ts'

const many = (length, make) => Array.from({ length }, (_, index) => make(index))

test("the author's description stands at the top", () => {
  const functions = [functionInfo('f', { description: 'Pads `text` to <width>.' })]
  expect(documentOn({ calls: 1 }, { functions }).header[0].children).toMatchObject([
    { type: 'emphasis', children: ['Pads ', { type: 'code', text: 'text' }, ' to <width>.'] },
  ])
})

describe('callers and callees', () => {
  test('a function that schedules its own next call is not named as its own caller', () => {
    expect(read({ callers: [caller('f', 5), caller('start', 1)] }).Summary[0]).toContain(
      'most often by a callback that it had scheduled: 5 times. It did not recurse',
    )
  })

  test('namesakes are told apart by file, or else by line', () => {
    const functions = [functionInfo('a.ts#Row~1', { line: 4 }), functionInfo('a.ts#Row~2', { line: 9 })]
    const callers = ['a.ts#Row~1', 'a.ts#Row~2', 'b.ts#Row'].map((id) => caller(id, 2))
    expect(read({ callers }, { functions }).Summary[0]).toContain('by Row (line 4), Row (line 9) and Row (b.ts)')
  })

  test('callbacks, mocks and spies are described in words', () => {
    const { Summary, Calls } = read({
      callers: [caller('vitest', 1, { kind: 'library' })],
      callees: [
        callee('x', 2, { name: 'callback in main', id: undefined }),
        callee('mock of save', 1, { kind: 'library' }),
      ],
    })
    expect(Summary[0]).toContain('by Vitest (a spy, matcher or fake timer)')
    expect(Calls[1]).toContain('2 calls to a callback in main and one call to a mock of save.')
  })

  test('only many callers are said to be spread over modules', () => {
    const parties = (make) => ['a.ts#a', 'b.ts#b', 'c.ts#c'].map((id, index) => make(id, index + 1))
    const { Calls } = read({ callers: parties(caller), callees: parties(callee) })
    expect(Calls.map((text) => text.includes('spread over 3 modules'))).toEqual([true, false])
  })

  test('a callback of the project keeps the others from being called all that it has', () => {
    const callees = [callee('a', 3), callee('b', 2), callee('x', 1, { name: 'callback in main', id: undefined })]
    expect(read({ calls: 1, callees }).Calls[1]).not.toContain('functions of this project')
  })

  test('many call sites are counted, not listed', () => {
    const sites = many(40, (index) => ({ file: 'a.test.ts', line: index + 1, calls: 1 }))
    expect(read({ callers: [{ ...testCaller(40), sites }] }).Calls[0]).toContain('on 40 lines of a.test.ts')
  })

  test('calls that could not be counted are not said never to have been made', () => {
    const { Summary, Calls } = read({ calls: 1, uncountedLines: [2] })
    expect(Summary[0]).toContain('made no call that could be counted')
    expect(Calls.join()).not.toContain('called no function')
  })
})

test('a page says where a limit kept something from being watched', () => {
  const variables = many(12, (index) => variable(`p${index}`, { integer: 1 }))
  const { Paths, Values } = read({ calls: 1, paths: { possible: 0, unfollowed: 241 }, values: { variables } })
  expect(Paths[0]).toMatch(/^Its paths were not followed/)
  expect(Values.at(-1)).toBe('Only the first 12 parameters of a function are watched.')
})

describe('paths', () => {
  const onePath = (branches, possible = 8) => ({
    calls: 3,
    paths: {
      possible,
      branches,
      taken: [
        path(
          0,
          3,
          branches.map((_, index) => [index, 1]),
        ),
      ],
    },
  })
  const neverTrue = (text) => branch(text, { true: 0, false: 3 })

  test('no double negative, no object called true, and no test told twice in a row', () => {
    const { Paths } = read(onePath(['!user', 'n > 1', 'n > 1'].map(neverTrue)))
    expect(Paths[1]).toBe('On that path, user was truthy, then n > 1 was false, and it returned.')
    expect(Paths).toContain('user on line 2 was never falsy')
  })

  test.each([
    ['b', 1],
    ['!a', 0],
  ])('untried paths are a finding only if nothing is tested twice: a, then %s', (second, findings) => {
    const branches = ['a', second].map((text) => branch(text, { true: 1, false: 1 }))
    expect(read({ calls: 2, paths: { possible: 4, branches, taken: [path(0, 1), path(3, 1)] } }).top).toHaveLength(
      findings,
    )
  })

  test('a huge number of possible paths gets no bar', () => {
    const { blocks } = documentOn(onePath([neverTrue('a')], 14_000)).sections.find(({ title }) => title === 'Paths')
    expect(blocks[0].children.join('')).toBe(
      'The tests took one path. Its branches can be combined in 14,000 ways, too many to try, and some may be impossible.',
    )
  })

  test('the finding counts what the section lists, and the page lists them all', () => {
    const branches = many(9, (index) => neverTrue(`n > ${index}`))
    branches[0].outcomes[0].line = 2
    branches[8].outcomes[0].line = 3
    const { top, Paths } = read(onePath(branches))
    expect(top[0]).toMatch(/^9 branches never ran\. .*n > 8 on line 2/)
    expect(Paths.filter((text) => text.endsWith('was never true'))).toHaveLength(9)
  })
})

describe('values', () => {
  const objects = (name, count = 20) => ({ classes: [{ name, count }] })
  const valuesOf = (...variables) => read({ calls: 20, values: { variables } }).Values

  test.each([
    ['Scalar | Plain', { object: 20 }, objects('Object'), undefined],
    ['Reader | Writer', { function: 20 }, {}, undefined],
    ['Parameters<F>', { object: 20 }, { ...objects('Array'), arrayLengths: { min: 0, max: 3 } }, undefined],
    ['Mode', { string: 20 }, { stringLengths: { min: 4, max: 6 } }, undefined],
    ['string', { string: 20 }, { stringLengths: { min: 4, max: 6 } }, 'never empty'],
    ['Options | string', { object: 20 }, objects('Object'), 'always an object'],
    ['Options | (() => Options)', { object: 20 }, objects('Object'), 'always an object'],
    ['Scalar | Plain | undefined', { object: 20 }, objects('Object'), 'never undefined'],
  ])('what is news of a %s', (declaredType, kinds, rest, claim) => {
    const text = valuesOf(variable('x', kinds, { ...rest, declaredType }))?.[0]
    expect(/x was (.*)\./.exec(text)?.[1]).toBe(claim)
  })

  test('rows and columns that say nothing are left out', () => {
    expect(
      valuesOf(
        variable('context', { object: 20 }, { ...objects('Object', 5), declaredType: 'Context' }),
        variable('onError', { function: 20 }, { declaredType: 'Handler' }),
        variable('token', { object: 20 }, objects('Object', 5)),
      ),
    ).toEqual(['token | object'])
  })

  test('nothing is claimed of a parameter that is marked as unused', () => {
    const { top, Values } = read({ calls: 20, values: { variables: [variable('_onError', { undefined: 20 })] } })
    expect([top, Values]).toEqual([[], ['_onError | undefined']])
  })

  test('a large bound is a power of ten', () => {
    const numbers = { min: -1e10, max: 1e32, minRounded: true, maxRounded: true }
    expect(valuesOf(variable('n', { fraction: 20 }, { numbers })).at(-1)).toContain('between -10^10 and 10^32')
  })
})

describe('tests', () => {
  test('a long name keeps its end', () => {
    const name = `${'outer '.repeat(15)}> ${'inner '.repeat(5)}> rejects when both edges are on`
    expect(read({ calls: 1, tests: [testShare(name, 1)] }).Tests[0]).toMatch(/“… > inner .* both edges are on”/)
  })

  test('of tests that tie, one is named', () => {
    const tests = [...many(3, (index) => testShare(`case ${index}`, 2)), testShare('last', 1)]
    expect(read({ calls: 7, tests }).Tests[0]).toContain('most in “case 0” and 2 other tests, which tie: twice each.')
  })
})

describe('time', () => {
  test.each([
    ['its own inner function', callee('f.inner', 1, { timeMs: 70 }), false],
    ['a function that does all the work', callee('work', 1, { timeMs: 98 }), false],
    ['a function that does most of it', callee('work', 1, { timeMs: 70 }), true],
    ['a built-in', builtin('JSON.parse', 1, { timeMs: 98 }), true],
  ])('is %s a finding', (_, costly, isFinding) => {
    const { top } = read({ calls: 1, callees: [costly], time: { totalMs: 100, selfMs: 100 - costly.timeMs } })
    expect(top).toHaveLength(Number(isFinding))
  })

  test('one pause that is over a third of the total makes no finding', () => {
    const callees = [builtin('Date.now', 100, { timeMs: 35 })]
    const { top, Time } = read({ calls: 100, callees, time: { totalMs: 50, selfMs: 15, slowestMs: 22 } })
    expect(top).toEqual([])
    expect(Time[1]).toContain('That one call is over a third of the total')
  })

  test.each([
    [6, false],
    [60, true],
  ])('have %i calls a histogram', (calls, hasChart) => {
    const histogram = [40, 50].map((bucket) => ({ bucket, calls: calls / 2 }))
    const document = documentOn({ calls, time: { totalMs: 9, slowestMs: 1, histogram } })
    expect(JSON.stringify(document).includes('bar-chart')).toBe(hasChart)
  })
})

test('the summary does not repeat the finding that it never returned', () => {
  const { top, Summary } = read({ calls: 1, throws: [thrown('Error', 1)] })
  expect(top).toEqual(['It never returned. An exception ended the only call.'])
  expect(Summary[0]).not.toContain('escape')
})
