import { isDeepStrictEqual, types } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ValueReader } from '../../plugin/runtime/executions/value-reader.ts'
import { Digester } from '../../plugin/runtime/outcomes/digest.ts'

const digester = new Digester(new ValueReader(types, URL), undefined)
const digest = (value, bound = 10_000) => digester.digest(value, bound)

test('two values have the same digest just if Node finds them equal', () => {
  const leaf = fc.constantFrom(0, -0, 1, 1n, '', '1', 'a', null, undefined, true, NaN)
  const value = fc.anything({ values: [leaf], key: fc.constantFrom('a', 'b'), maxKeys: 2, maxDepth: 2 })
  fc.assert(
    fc.property(value, value, (one, other) => {
      expect(digest(structuredClone(one))).toBe(digest(one))
      expect(digest(one) === digest(other)).toBe(isDeepStrictEqual(one, other))
    }),
    { seed: 16, numRuns: 3000 },
  )
})

test.for([
  [new Map([['a', 1]]), new Map([['b', 1]])],
  [new Set([1, 2]), new Set([2, 1])],
  [{ [Symbol.for('a')]: true }, { [Symbol.for('a')]: false }],
  [new Date(1), new Date(2)],
  [new Error('a'), new Error('b')],
  [new Error('a'), new TypeError('a')],
  [new Error('a', { cause: 1 }), new Error('a', { cause: 2 })],
  [Uint8Array.of(1), Uint8Array.of(2)],
  [new URL('x:a'), new URL('x:b')],
  ['a'.repeat(5000) + 'b', 'a'.repeat(5000) + 'c'],
])('pair %# differs', ([one, other]) => {
  expect(digest(one)).not.toBe(digest(other))
})

test('where an error was made does not count', () => {
  const one = new Error('a')
  expect(digest(new Error('a'))).toBe(digest(one))
})

test('a reading stops at its bound, and says so', () => {
  const wide = Array.from({ length: 100 }, () => Array.from({ length: 100 }, () => ({ n: 1 })))
  digest(wide, 500)
  expect(digester).toMatchObject({ read: 500, wasCut: true })
  digest(wide, 50_000)
  expect(digester).toMatchObject({ read: 20_101, wasCut: false })
})

test('it knows what it cannot see', () => {
  class Counter {
    #count = 0
    read = () => this.#count
  }
  const hides = (value) => (digest({ value }), digester.metHidden)
  expect([new Counter(), new Proxy({}, {}), new Headers(), new WeakMap(), new Date(), []].map(hides)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ])
})
