import { inspect } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { inferInvariants } from '../../reporter/analysis/invariants.ts'
import { between, variable } from '../support/profiles.ts'
import { createProject } from '../support/project.ts'
import { callLists, holds, MAPS, observe } from './observations.ts'

const infer = (variables, relations = []) => inferInvariants({ values: { variables, relations } })
const inferFrom = (calls) => inferInvariants({ values: observe(calls) })
const twelve = (call) => Array.from({ length: 12 }, (_, index) => call(index))
const ofKind = (invariants, kind) => invariants.filter((invariant) => invariant.kind === kind)

/** Checks each claim against each call, and that the calls drew out every kind of claim. */
function expectAllToHold(cases) {
  const claims = cases.flatMap(({ calls, invariants }) => invariants.map((invariant) => ({ invariant, calls })))
  expect(claims.filter(({ invariant, calls }) => !calls.every((call) => holds(invariant, call))).slice(0, 1)).toEqual(
    [],
  )
  expect(new Set(claims.map(({ invariant }) => invariant.kind)).size).toBe(10)
}

test('every invariant holds on every call that it was inferred from', () => {
  expectAllToHold(
    fc.sample(callLists, { seed: 4, numRuns: 600 }).map((calls) => ({ calls, invariants: inferFrom(calls) })),
  )
})

test('every invariant holds on real calls, recorded in two test files', async () => {
  const lists = fc.sample(callLists, { seed: 5, numRuns: 150 })
  const literal = (value) => (value instanceof Map ? `maps[${MAPS.indexOf(value)}]` : inspect(value))
  const testOf = (half) => `
    import { test } from 'vitest'
    import * as subject from './subject.js'
    const maps = [new Map(), new Map()]
    const attempt = (f, result, ...args) => { subject.next.result = result; try { f(...args) } catch {} }
    test('calls', () => {
      ${lists
        .flatMap((calls, index) =>
          calls
            .filter((_, place) => place % 2 === half)
            .map(
              ({ a, b, c, ...rest }) =>
                `attempt(subject.f${index}, [${Object.values(rest).map(literal).join()}], ${[a, b, c].map(literal).join()})`,
            ),
        )
        .join('\n')}
    })`
  const functions = lists.map(
    (_, index) =>
      `export function f${index}(a, b, c) { if (!next.result.length) throw 0; a = 0; return next.result[0] }`,
  )
  const project = createProject({
    options: { targets: ['subject.js#*'] },
    files: {
      'subject.js': ['export const next = {}', ...functions].join('\n'),
      'a.test.js': testOf(0),
      'b.test.js': testOf(1),
    },
  })
  await project.record()

  const targets = new Map(project.profile().targets.map((target) => [target.id, target]))
  expectAllToHold(
    lists.map((calls, index) => ({ calls, invariants: inferInvariants(targets.get(`subject.js#f${index}`)) })),
  )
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
  const invariants = inferFrom(
    twelve((index) => ({ low: index, middle: index + (index % 2), high: index + 1, far: 12 + (index === 11 ? 0 : 9) })),
  )
  expect(ofKind(invariants, 'order').map((each) => `${each.variable} ${each.comparison} ${each.other}`)).toEqual([
    'low ≤ middle',
    'middle ≤ high',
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
