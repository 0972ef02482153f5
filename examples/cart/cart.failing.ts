import { expect, test } from 'vitest'
import { total } from './cart.ts'

test('whole euros', () => expect(total(['tea,2', 'jam,3'])).toBe(500))
test('one item', () => expect(total(['tea,2'])).toBe(200))
test('half a euro', () => {
  expect(total(['tea,2', 'bun,1.5'])).toBe(350)
})
