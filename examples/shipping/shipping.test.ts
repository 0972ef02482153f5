import { expect, test } from 'vitest'
import { orderCost } from './shipping.ts'

test('light parcels pay the base rate', () => {
  expect(orderCost([1, 2, 2, 3, 5, 7, 8, 9, 10].map((kilograms) => ({ kilograms })))).toBe(45)
})

test('heavy parcels pay for each further kilogram', () => {
  expect(orderCost([{ kilograms: 11 }, { kilograms: 12.5 }, { kilograms: 30 }])).toBe(39)
})

test('express abroad pays double, plus customs', () => {
  expect(orderCost([{ kilograms: 1, express: true, abroad: true }])).toBe(22)
})
