import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatNumber, formatPercent } from '../../reporter/framework/index.ts'

test('whole numbers are grouped as Intl groups them', () => {
  fc.assert(
    fc.property(fc.maxSafeInteger(), (value) => formatNumber(value) === value.toLocaleString('en-US')),
    { seed: 1 },
  )
})

test('fractions keep their telling digits', () => {
  expect([1234.567, 0.00012345, -0.5, Infinity].map(formatNumber)).toEqual(['1,234.57', '0.000123', '-0.5', 'Infinity'])
})

test.each([
  [0, 5, 1, '0%'],
  [5, 5, 1, '100%'],
  [0, 0, 1, '0%'],
  [2, 3, 1, '66.7%'],
  [2, 3, 2, '66.67%'],
  [1, 1e6, 1, '<0.1%'],
  [999_999, 1e6, 1, '>99.9%'],
  [999_999, 1e6, 2, '>99.99%'],
  [1, 1000, 0, '<1%'],
])('%d of %d to %d decimals is %s', (value, total, decimals, text) => {
  expect(formatPercent(value, total, decimals)).toBe(text)
})
