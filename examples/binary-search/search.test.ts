import { describe, expect, test } from 'vitest'
import { contains } from './search.ts'

const primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97]

describe('contains', () => {
  test('finds every prime below 100', () => {
    expect(primes.filter((prime) => contains(primes, prime))).toEqual(primes)
  })

  test('finds no square', () => {
    expect([1, 4, 9, 16, 25, 36, 49, 64, 81, 100].filter((square) => contains(primes, square))).toEqual([])
  })

  test('finds nothing in an empty list', () => {
    expect(contains([], 2)).toBe(false)
  })
})
