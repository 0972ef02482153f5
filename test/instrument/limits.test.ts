import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Outline } from '../../plugin/instrument/analyse/outline.ts'
import { Edits } from '../../plugin/instrument/emit/edits.ts'
import { instrument } from '../../plugin/instrument/index.ts'
import { standsAlone } from '../../plugin/targets/functions.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'
import { inProcess } from '../oracle/in-process.ts'

const repeat = (count, write, separator = '\n') =>
  Array.from({ length: count }, (_, index) => write(index)).join(separator)

/** Calls the target `f` of a file both ways, expects the same result, and returns the profile's targets by name. */
async function recordF(text, use = ({ f }) => f(), file = 'a.js') {
  const { plain, record } = await inProcess({ [file]: text })
  const { result, target } = await record(file, use)
  expect(result).toEqual(await plain(file, use))
  return target
}

describe('size', () => {
  test.for([
    [
      'functions',
      (count) => repeat(count, (n) => `function f${n}(a) { for (const b of a) if (b) a.m(() => f${n}(b)) }`),
    ],
    ['branches', (count) => `function f(a) {\n${repeat(count, (n) => `if (a.is(${n})) a = g(a)`)}\n}`],
    ['cases', (count) => `function f(a) { switch (a) {\n${repeat(count, (n) => `case ${n}: return g(a)`)}\n} }`],
    ['callbacks', (count) => `function f(a) {\n${repeat(count, (n) => `a.on(${n}, () => g(a))`)}\n}`],
  ])('edited code grows no faster than the number of %s', ([, write]: any) => {
    const [small, large] = [300, 3000].map((count) => {
      const source = parseSourceFile('a.ts', write(count))
      const outline = new Outline(source, source.functions.filter(standsAlone))
      return instrument(outline, new Set(), { text: source.text, readMap: () => ({}) }).edited.code.length
    })
    expect(large / small).toBeLessThan(11)
  })

  const branching = (count) =>
    `export function f(bits) {\nlet sum = 0\n${repeat(count, (n) => `if (bits >> ${n}n & 1n) sum++`)}\nreturn sum\n}`

  test('2^60 paths are numbered, and only those that ran are kept', async () => {
    const inputs = [0n, 2n ** 60n - 1n, 2n ** 60n - 1n, 2n ** 59n + 2n ** 30n + 1n]
    const { paths } = (await recordF(branching(60), ({ f }) => inputs.map((bits) => f(bits))))('f')
    const bitsOf = ({ steps }) => steps.reduce((bits, { outcome }, n) => bits + (BigInt(1 - outcome) << BigInt(n)), 0n)
    expect(paths.possible).toBe(2 ** 60)
    expect(new Map(paths.taken.map((path) => [bitsOf(path), path.calls]))).toEqual(
      new Map([
        [inputs[0], 1],
        [inputs[1], 2],
        [inputs[3], 1],
      ]),
    )
  })

  test('past the limit on distinct paths, runs and lines are still counted', async () => {
    const { paths } = (await recordF(branching(60), ({ f }) => repeat(5000, (n) => f(BigInt(n)))))('f')
    expect([paths.taken.length, paths.untracked]).toEqual([128, 5000 - 128])
    expect(new Set(paths.lines.map(({ count, exact }) => exact && count))).toEqual(new Set([5000]))
  })

  test('past 2^240 paths, calls are counted and paths are not', async () => {
    expect((await recordF(branching(241), ({ f }) => f(5n)))('f')).toMatchObject({
      calls: 1,
      paths: { possible: 0, unfollowed: 241 },
    })
  })
})

describe('nesting', () => {
  const SHAPES = {
    'chained calls': [100, (count) => `'a'${'.trim()'.repeat(count)}`],
    'optional calls': [100, (count) => `'a'${'?.trim()'.repeat(count)}`],
    'nested calls': [100, (count) => `${'String('.repeat(count)}1${')'.repeat(count)}`],
    callbacks: [100, (count) => `${'[1].map(() => '.repeat(count)}1${')'.repeat(count)}`],
    conditions: [490, (count) => `${'String.x ? 1 : '.repeat(count)}2`],
    operands: [490, (count) => `${'String.x || '.repeat(count)}2`],
  } as const

  test.for(Object.keys(SHAPES))('%s are recorded up to the limit, and run as written past it', async (shape) => {
    const [limit, write] = SHAPES[shape]
    const text = `export const f = () => ${write(limit)}\nexport const g = () => ${write(limit + 10)}`
    const target = await recordF(text, ({ f, g }: any) => [f(), g()], 'a.ts')
    expect([target('f').calls, target('f').notRecorded]).toEqual([1, undefined])
    expect(target('g').notRecorded).toBe('it nests more than 500 levels of syntax or chains more than 100 calls')
  })

  test('text that would crash the parser is not parsed', () => {
    const { syntaxError } = parseSourceFile('a.js', `const f = () => ${'['.repeat(100_000)}${']'.repeat(100_000)}`)
    expect(syntaxError).toBe('Brackets are nested more than 2000 deep, which is the limit.')
  })
})

describe('what cannot be edited runs as written', () => {
  test('a jump out of `finally` costs only the paths', async () => {
    const target = await recordF('export function f() { try { throw 1 } finally { return 2 } }')
    expect(target('f')).toMatchObject({ calls: 1, throws: [], paths: { possible: 0 } })
  })

  test.for([
    ['throws', () => JSON.parse('')],
    ['writes what does not parse', () => ({ code: 'export function f( {' })],
  ])('if our own editing %s', async ([, apply]: any) => {
    const spy = vi.spyOn(Edits.prototype, 'apply').mockImplementation(apply)
    onTestFinished(() => spy.mockRestore())
    const target = await recordF('export const f = () => String(1)')
    expect(target('f').notRecorded).toMatch(/^its file could not be edited \(.+\)$/)
  })
})
