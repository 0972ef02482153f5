import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { inferInvariants } from '../../reporter/analysis/invariants.ts'
import { between, variable } from '../support/profiles.ts'
import { holds, observe } from './observations.ts'

const infer = (variables, relations = []) => inferInvariants({ values: { variables, relations } })
const inferFrom = (calls) => inferInvariants({ values: observe(calls) })
const twelve = (call) => Array.from({ length: 12 }, (_, index) => call(index))
const ofKind = (invariants, kind) => invariants.filter((invariant) => invariant.kind === kind)

test('every invariant holds on every call that it was inferred from', () => {
  const kindsSeen = new Set()
  const shared = [new Map(), new Map()]
  const source = fc.constantFrom(
    fc.integer({ min: 0, max: 3 }),
    fc.integer({ min: -4, max: -1 }),
    fc.constantFrom(0.5, 2, 3, NaN, Infinity),
    fc.constant(7),
    fc.constantFrom('a', 'b'),
    fc.constantFrom('a', 'bc', 'bc', 'a', 'a', ''),
    fc.constantFrom(null, undefined, true),
    fc.constantFrom([1], [1, 2]),
    fc.constantFrom(...shared),
    fc.constantFrom(1, 'a'),
  )
  const follow = fc.constantFrom(
    (own) => own,
    (_, previous) => previous,
    (own, previous) => (typeof own === 'number' && typeof previous === 'number' ? previous + Math.abs(own) : own),
  )
  const calls = fc
    .tuple(fc.tuple(source, source, source, source), fc.tuple(follow, follow, follow))
    .chain(([sources, follows]) =>
      fc.array(
        fc.tuple(fc.integer({ min: 0, max: 5 }), ...sources).map(([fate, a, ...own]) => {
          const b = follows[0](own[0], a)
          const c = follows[1](own[1], b)
          return { a, b, c, ...(fate > 0 && { return: follows[2](own[2], a) }) }
        }),
        { minLength: 10, maxLength: 18 },
      ),
    )
  fc.assert(
    fc.property(calls, (made) => {
      for (const invariant of inferFrom(made)) {
        kindsSeen.add(invariant.kind)
        expect(
          made.filter((call) => !holds(invariant, call)),
          JSON.stringify(invariant),
        ).toEqual([])
      }
    }),
    { seed: 4, numRuns: 500 },
  )
  expect(kindsSeen.size).toBe(10)
})

test('nothing is claimed from a handful of calls', () => {
  expect(inferFrom(twelve(() => ({ a: 1, b: 1 })).slice(3))).toEqual([])
})

test('nothing is claimed from a sample of the objects', () => {
  const sampled = {
    classes: [{ name: 'Array', count: 50 }],
    arrayLengths: { min: 2, max: 2 },
    declaredType: 'Iterable<number>',
  }
  expect(infer([variable('list', { object: 900 }, sampled)])).toEqual([])
})

test('variables that were always equal are treated as one', () => {
  expect(inferFrom(twelve((index) => ({ a: index, b: index, return: index })))).toEqual([
    { kind: 'equal', variable: 'a', others: ['b', 'return'], observations: 12 },
    { kind: 'integer', variable: 'a', observations: 12 },
    { kind: 'sign', variable: 'a', sign: 'non-negative', observations: 12 },
  ])
})

test('a parameter named result is not the result', () => {
  const [constant] = infer([variable('result', { true: 12 }, { role: 'parameter' })])
  expect(constant).toMatchObject({ kind: 'constant', variable: 'result', value: 'true' })
})

test('an order that follows from two others, or from the ranges, is left out', () => {
  const invariants = inferFrom(twelve((index) => ({ low: index, middle: index + 1, high: index + 2, far: index + 50 })))
  expect(ofKind(invariants, 'order').map((each) => `${each.variable} ${each.comparison} ${each.other}`)).toEqual([
    'low < middle',
    'middle < high',
  ])
})

describe('declared types', () => {
  const strings = (declaredType) =>
    variable('text', { string: 12 }, { declaredType, stringLengths: { min: 0, max: 5 } })
  const objects = (name, declaredType) =>
    variable('value', { object: 12 }, { declaredType, classes: [{ name, count: 12 }] })

  test.each([
    strings('string'),
    strings("'a' | 'bb' | ''"),
    strings('Colour'),
    objects('Map', 'Map<string, number | null>'),
    objects('Array', 'Item[]'),
    objects('Object', 'Options'),
    variable('visit', { function: 12 }, { declaredType: '(item: Item) => string | undefined' }),
    variable('result', { undefined: 12 }, { declaredType: 'Promise<void>' }),
    variable('result', { undefined: 12 }),
    variable('result', { true: 6, false: 6 }, { declaredType: 'value is Item' }),
    variable('version', { integer: 12 }, { declaredType: '2', numbers: between(2, 2), constant: true }),
  ])('$name: $declaredType says it all', (each) => {
    expect(infer([each])).toEqual([])
  })

  test.each([
    [strings('string | undefined'), { kind: 'never', values: ['undefined'] }],
    [strings('string | number'), { kind: 'type', type: 'string' }],
    [strings('unknown'), { kind: 'type', type: 'string' }],
    [objects('Circle', 'Shape'), { kind: 'class', name: 'Circle' }],
  ])('%# is narrower than its type', (each, claim) => {
    expect(infer([each])).toMatchObject([claim])
  })
})
