import { expect, test } from 'vitest'
import { readCondition } from '../../reporter/analysis/conditions.ts'

test.each([
  ['user', 'user', false, false],
  ['!user?.roles[0]', 'user?.roles[0]', true, false],
  ['!this.#find(a > b)', 'this.#find(a > b)', true, false],
  ["!('v' in state)", "'v' in state", true, true],
  ['!(flags & (A | B))', 'flags & (A | B)', true, false],
  ['!(a).b(c)', '(a).b(c)', true, false],
  ['!!user', '!user', true, true],
  ['!a === b', '!a === b', false, true],
  ['flags >> 2', 'flags >> 2', false, false],
  ['low <= high', 'low <= high', false, true],
  ['seen.has(node)', 'seen.has(node)', false, true],
  ['!isEmpty(line)', 'isEmpty(line)', true, true],
  ['hash(line)', 'hash(line)', false, false],
  ['!strict', 'strict', true, true],
])('%s', (text, subject, negated, isBoolean) => {
  expect(readCondition(text, ['strict'])).toEqual({ subject, negated, isBoolean })
})
