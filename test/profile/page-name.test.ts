import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pageName } from '../../reporter/profile/page-name.ts'

test.each([
  ['src/search.ts#binarySearch', 'search-binarySearch'],
  ['src/bank.ts#Account.#add', 'bank-Account-add'],
  ['src/café.test.ts#Crème.get brûlée', 'cafe-test-Creme-get-brulee'],
  ['关于.ts#函数', 'function'],
])('%s is readable', (id, readable) => {
  expect(pageName(id).replace(/-[\da-f]{10}\.html$/, '')).toBe(readable)
})

test('ids that a file system would confuse get different names', () => {
  const long = 'x'.repeat(300)
  const ids = [
    'a.ts#f',
    'a.ts#F',
    'A.ts#f',
    'b/a.ts#f',
    'a.js#f',
    'a.ts#\u00E9',
    'a.ts#e\u0301',
    `a.ts#1${long}`,
    `a.ts#2${long}`,
  ]
  expect(new Set(ids.map((id) => pageName(id).toLowerCase())).size).toBe(ids.length)
})

test('any id gives a short, plain name', () => {
  const unit = fc.oneof(
    fc.constantFrom('#', '/', '..', '\\', 'con', 'NUL.', 'index', ':'),
    fc.string({ unit: 'binary' }),
  )
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: 'max' }), (id) => {
      expect(pageName(id)).toMatch(/^\w[\w-]{0,60}-[\da-f]{10}\.html$/)
    }),
    { seed: 5 },
  )
})
