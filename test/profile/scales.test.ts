import fc from 'fast-check'
import { expect, test } from 'vitest'
import { publicRange } from '../../common/scales.ts'

test.for([
  [51.507351, 51, 52],
  [-0.127758, -0.13, -0.12],
  [0.0012345, 0.0012, 0.0013],
  [99.5, 99, 100],
  [0.1 + 0.2, 0.3, 0.31],
  [4711, 1000, 10_000],
])('%d lies between %d and %d', ([value, min, max]) => {
  expect(publicRange(value, value, false)).toEqual({ min, max, minRounded: true, maxRounded: true })
})

test.for([0, 7, 42, -100, 0.07, 0.29, 1.1, 1e-9])('%d stays as it is', (value) => {
  expect(publicRange(value, value, false)).toEqual({ min: value, max: value, minRounded: false, maxRounded: false })
})

test('bounds hold the number and have two digits at most, unless samples are kept', () => {
  fc.assert(
    fc.property(fc.double({ min: -100, max: 100, noNaN: true }), (value) => {
      const { min, max, minRounded } = publicRange(value, value, false)
      expect([min <= value, value <= max, minRounded]).toEqual([true, true, min !== value])
      expect([min, max].map((bound) => Number(bound.toPrecision(2)))).toEqual([min, max])
      expect(publicRange(value, value, true)).toMatchObject({ min: value + 0, max: value + 0, minRounded: false })
    }),
    { seed: 1, numRuns: 2000 },
  )
})
