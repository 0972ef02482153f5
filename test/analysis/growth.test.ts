import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findTrend, isSteep } from '../../reporter/analysis/growth.ts'
import { read } from '../sections/read.ts'
import { growth, target } from '../support/profiles.ts'

const DOUBLINGS = [4, 8, 16, 32, 64, 128]
const trendOf = (sizes, costs) => findTrend(target('f', { calls: 9, growth: [growth('items', sizes, costs)] }), {})
const sentence = (...rows) => read({ calls: 9, growth: rows }).Growth?.[0].split(', from')[0]

test.each([
  ['about in step with items.length', (n) => 20 * n + 1],
  ['a little faster than items.length', (n) => n * Math.log2(n)],
  ['about with items.length to the power 1.6', (n) => n ** 1.6],
  ['about with the square of items.length', (n) => (n * (n - 1)) / 2],
  ['about with the square of items.length', (n) => n * n + 5 * n + 3],
  ['about with the cube of items.length', (n) => n ** 3],
])('work that grew %s', (rate, work) => {
  expect(sentence(growth('items', DOUBLINGS, { work }))).toBe(`Its work grew ${rate}`)
})

test('exponential work needs no wide range of sizes', () => {
  expect(trendOf([4, 6, 8, 12], { work: (n) => 2 ** n }).shape).toBe('exponential')
})

test('two arguments that grew together are both named', () => {
  const rows = ['a', 'b'].map((name) => growth(name, DOUBLINGS, { work: (n) => n * n }))
  expect(sentence(...rows)).toBe('Its work grew about with the square of a.length (or of b.length, which grew alike)')
})

test('time shows what the counts miss', () => {
  const costs = { work: (n) => n, ms: (n) => (n * n) / 1000 }
  expect(sentence(growth('items', DOUBLINGS, costs))).toBe('Its time grew about with the square of items.length')
})

test('the time of the first, cold calls is left out', () => {
  const { points } = trendOf(DOUBLINGS, { ms: (n) => (n < 16 ? 9 : (n * n) / 100) })
  expect(points.map(({ size }) => size)).toEqual([16, 32, 64, 128])
})

test.each([
  ['three sizes', [10, 100, 1000], { work: (n) => n * n }],
  ['a narrow range', [20, 30, 40, 60, 80], { work: (n) => n * n }],
  ['little work', [2, 4, 8, 16], { work: (n) => (n * n) / 4 }],
  ['constant work', DOUBLINGS, { work: () => 500 }],
  ['one costly size', DOUBLINGS, { work: (n) => (n < 128 ? n : 9000) }],
  ['one pause of the machine', DOUBLINGS, { ms: (n) => (n < 128 ? n / 100 : 90) }],
  ['a machine that slows the longer calls', DOUBLINGS, { ms: (n) => (n / 10) * ({ 32: 2.5, 64: 6, 128: 6 }[n] ?? 1) }],
  ['microseconds', DOUBLINGS, { ms: (n) => (n * n) / 1e5 }],
])('nothing is claimed from %s', (_, sizes, costs) => {
  expect(trendOf(sizes, costs)).toBeUndefined()
})

test('nothing is claimed where calls of one size differ widely', () => {
  const rows = growth('items', DOUBLINGS, { work: (n) => n * n })
  for (const row of rows.sizes) row.leastWork = 3
  expect(sentence(rows)).toBeUndefined()
})

test('work up to n log n is never a finding, whatever its constants and sizes', () => {
  const sizes = fc.uniqueArray(fc.integer({ min: 2, max: 34 }), { minLength: 4, maxLength: 12 })
  const property = fc.property(
    sizes,
    fc.nat(50),
    fc.nat(5),
    fc.nat(500),
    fc.nat(3),
    (steps, linear, logLinear, constant, skipped) => {
      const work = (n) => Math.max(0, (1 + linear) * (n - skipped) + logLinear * n * Math.log2(n) + constant)
      const trend = trendOf(
        steps.sort((a, b) => a - b).map((step) => Math.ceil(2 ** (step / 2))),
        { work },
      )
      return !trend || !isSteep(trend)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 20_000 })
})
