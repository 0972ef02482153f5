import { expect, test } from 'vitest'
import { fibonacci, goldenRatio, sequence } from './fibonacci.ts'

test('starts 0, 1, 1, 2', () => {
  expect(sequence(8)).toEqual([0, 1, 1, 2, 3, 5, 8, 13])
})

test('reaches 6,765 at 20', () => {
  expect(fibonacci(20)).toBe(6765)
})

test('approaches the golden ratio', () => {
  expect(goldenRatio(15)).toBeCloseTo((1 + Math.sqrt(5)) / 2, 5)
})
