import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { mergeProfiles } from '../../reporter/profile/merge.ts'
import type { Profile, Variable } from '../../reporter/profile/model.ts'
import { between, branch, caller, profile, target, type TargetParts, testRun, variable } from '../support/profiles.ts'
import { fullProfile, overlappingProfile } from './arbitraries.ts'

const runs = { seed: 5, numRuns: 150 }
const merge = (...profiles: Profile[]) => mergeProfiles(profiles)
const text = (...profiles: Profile[]) => JSON.stringify(mergeProfiles(profiles))
const mergeTargets = (...parts: TargetParts[]) => merge(...parts.map((part) => profile([target('f', part)]))).targets[0]

describe('laws', () => {
  test('neither order nor grouping changes a byte', () => {
    fc.assert(
      fc.property(overlappingProfile, overlappingProfile, overlappingProfile, (a, b, c) => {
        const flat = text(a, b, c)
        expect(text(c, a, b)).toBe(flat)
        expect(text(merge(a, b), c)).toBe(flat)
        expect(text(a, merge(b, c))).toBe(flat)
        expect(text(merge(a, b, c), merge())).toBe(flat)
      }),
      runs,
    )
  })

  test('every count is the sum of its parts, and the inputs are untouched', () => {
    const additive =
      /^(calls|count|errors|direct|indirect|trips|entries|seen|less|equal|greater|other|attempts|outgoing)$/
    function totals(data: unknown, place = '', found: Record<string, number> = {}) {
      if (Array.isArray(data)) for (const item of data) totals(item, place, found)
      else if (typeof data === 'object')
        for (const [key, value] of Object.entries(data!)) totals(value, `${place}.${key}`, found)
      else if (data && (additive.test(place.split('.').at(-1)!) || place.endsWith('.depths'))) {
        found[place] = (found[place] ?? 0) + (data as number)
      }
      return found
    }
    fc.assert(
      fc.property(fc.array(overlappingProfile, { maxLength: 4 }), (given) => {
        // Evidence adds up only among the shards of one comparison.
        const areShards = given.every(({ evidence }) => evidence)
        const parts = given.map((part) => ({
          ...part,
          comparison: 'a',
          evidence: areShards ? part.evidence : undefined,
        }))
        const before = structuredClone(parts)
        expect(totals(mergeProfiles(parts))).toEqual(totals(parts))
        expect(parts).toEqual(before)
      }),
      runs,
    )
  })

  test('no field of the model is dropped', () => {
    const fields = (data: unknown): unknown =>
      typeof data === 'object'
        ? Object.fromEntries(Object.entries(data!).map(([key, value]) => [key, fields(value)]))
        : typeof data
    fc.assert(
      fc.property(fullProfile, (full) => {
        expect(fields(merge(full))).toEqual(fields(full))
      }),
      { ...runs, numRuns: 5 },
    )
  })
})

test('rows of one profile are folded, and ordered by calls and then by name', () => {
  const { callers } = mergeTargets({ callers: [caller('b', 2), caller('c', 1), caller('a', 2), caller('c', 2)] })
  expect(callers.map(({ name, calls }) => `${name} ${calls}`)).toEqual(['c 3', 'a 2', 'b 2'])
})

test('times are whole nanoseconds', () => {
  const { time } = mergeTargets({ time: { totalMs: 0.1, slowestMs: 0.0000014 } }, { time: { totalMs: 0.2000004 } })
  expect(time).toMatchObject({ totalMs: 0.3, slowestMs: 0.000001 })
})

test('a capped list of depths takes in the deeper calls of the others', () => {
  const { recursion } = mergeTargets(
    { recursion: { depths: [1, 5], depthCapped: true } },
    { recursion: { depths: [1, 2, 3] } },
  )
  expect(recursion).toMatchObject({ depths: [2, 10], depthCapped: true })
})

test('a count is exact only if it is so in every part', () => {
  const exact = branch('x', { true: 1, false: 1 })
  const bound = { ...exact, outcomes: [exact.outcomes[0], { ...exact.outcomes[1], exact: false }] }
  const { paths } = mergeTargets({ paths: { branches: [exact] } }, { paths: { branches: [bound] } })
  expect(paths.branches[0].outcomes.map((outcome) => outcome.exact)).toEqual([true, false])
})

describe('constant', () => {
  const constant = (kinds: Parameters<typeof variable>[1], rest = {}) =>
    variable('x', kinds, { constant: true, ...rest })
  const number = (value: number) => constant({ integer: 2 }, { numbers: between(value, value) })
  const string = (length: number) => constant({ string: 2 }, { stringLengths: { min: length, max: length } })
  const rounded = constant({ integer: 2 }, { numbers: { min: 1e3, max: 1e3, minRounded: true, maxRounded: true } })

  test.each<[string, Variable, Variable, boolean]>([
    ['null', constant({ null: 1 }), constant({ null: 4 }), true],
    ['one boolean', constant({ true: 1 }), constant({ true: 1 }), true],
    ['two booleans', constant({ true: 1 }), constant({ false: 1 }), false],
    ['one number', number(7), number(7), true],
    ['two numbers', number(7), number(8), false],
    ['rounded numbers', rounded, rounded, false],
    ['empty strings', string(0), string(0), true],
    ['hidden strings', string(3), string(3), false],
    ['a hidden string, and a part that saw nothing', string(3), variable('x', {}), true],
  ])('%s', (_, left, right, expected) => {
    const { values } = mergeTargets({ values: { variables: [left] } }, { values: { variables: [right] } })
    expect(values.variables[0].constant).toBe(expected)
  })
})

test('a bound is exact if any part saw that very number', () => {
  const seen = (numbers: Variable['numbers']) => ({
    values: { variables: [variable('x', { integer: 2 }, { numbers })] },
  })
  const { values } = mergeTargets(
    seen(between(100, 100)),
    seen({ min: 100, max: 1e3, minRounded: true, maxRounded: true }),
  )
  expect(values.variables[0].numbers).toEqual({ min: 100, max: 1e3, minRounded: false, maxRounded: true })
})

test('shards are gaps until all are there', () => {
  const shard = (subject: string) => profile([], { gaps: [{ kind: 'shard', subject }] })
  const two = merge(shard('3/3'), shard('1/3'))
  expect(two).toMatchObject({ complete: false, gaps: [{ subject: '1/3' }, { subject: '3/3' }] })
  expect(merge(two, shard('2/2')).complete).toBe(false)
  expect(merge(two, shard('2/3'))).toMatchObject({ complete: true, gaps: [] })
})

test('a test that failed anywhere has failed', () => {
  const ran = (state: 'passed' | 'failed') => profile([], { tests: [testRun('t', { state })] })
  expect(merge(ran('passed'), ran('failed')).tests).toMatchObject([{ state: 'failed', attempts: 2 }])
})

test.each([
  { text: 'other', firstLine: 1 },
  { text: 'same', firstLine: 2 },
])('different source is refused: %o', (source) => {
  expect(() => mergeTargets({ source: { text: 'same', firstLine: 1 } }, { source })).toThrow(
    'different source text for src/subject.ts#f',
  )
})
