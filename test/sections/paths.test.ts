import { expect, test } from 'vitest'
import { findUntriedPaths } from '../../reporter/analysis/untried-paths.ts'
import { branch, builtin, callee, path, target } from '../support/profiles.ts'
import { read } from './read.ts'

const both = { true: 1, false: 1 }
/** A path from a row of outcomes such as `'010'`, one for each branch in turn. */
const through = (outcomes, calls = 1) =>
  path(
    Number.parseInt(outcomes, 2),
    calls,
    Array.from(outcomes, (outcome, index) => [index, Number(outcome)]),
  )
const pathsOf = (conditions, rows) => ({
  possible: 2 ** conditions.length,
  branches: conditions.map((text) => branch(text, both)),
  taken: rows.map((row) => through(row)),
})
const untried = (paths) =>
  findUntriedPaths(target('f', { calls: 9, paths }).paths).map(({ steps }) =>
    steps.map((step) => step.outcome).join(''),
  )

test('the untried paths of independent conditions are all the other combinations', () => {
  const ran = ['000', '111', '010']
  expect([...ran, ...untried(pathsOf(['a', 'b', 'c'], [...ran, '101'])), '101'].sort()).toEqual(
    Array.from({ length: 8 }, (_, number) => number.toString(2).padStart(3, '0')),
  )
})

test('an early return is not continued', () => {
  expect(untried(pathsOf(['guard', 'a', 'b'], ['0', '100', '111']))).toEqual(['101', '110'])
})

test('one condition is not given two results', () => {
  expect(untried(pathsOf(['a', '!a'], ['01', '10']))).toEqual([])
})

test('untried paths are named', () => {
  expect(read({ calls: 2, paths: pathsOf(['a', 'b'], ['00', '11']) }).Paths.slice(-2)).toEqual([
    'a was truthy, then b was falsy, and it returned',
    'a was falsy, then b was truthy, and it returned',
  ])
})

test('paths that open with the same guards are told by where they differ', () => {
  const guards = ['g1', 'g2', 'g3', 'g4', 'g5']
  const rows = ['1111100', '1111101', '1111110', '1111111', '0', '10', '110', '1110', '11110']
  const told = read({ calls: 9, paths: pathsOf([...guards, 'a', 'b'], rows) }).Paths.filter((row) =>
    row.includes(' | '),
  )
  expect(new Set(told).size).toBe(rows.length)
  expect(told[1]).toBe('a was truthy, then b was falsy, with 5 other decisions on the way, and it returned | once')
})

test('a function of the project leads a summary before a built-in', () => {
  expect(read({ calls: 1, callees: [builtin('Array.shift', 40), callee('visit', 12)] }).Summary[0]).toContain(
    'made 52 calls, among them 12 calls to visit. Most often it called Array.shift: 40 calls.',
  )
})

test('microseconds are not divided up', () => {
  const callees = [callee('a', 9, { timeMs: 0.1 }), callee('b', 9, { timeMs: 0.2 })]
  expect(read({ calls: 9, callees, time: { totalMs: 0.34, selfMs: 0.04, slowestMs: 0.1 } }).Time).toEqual([
    'f ran for 340 µs in all.',
  ])
})

test('a condition that is tested on two lines is told with its line', () => {
  const paths = pathsOf(['a', 'b', 'a'], ['000'])
  paths.branches[2].line = 3
  expect(read({ calls: 1, paths }).Paths[1]).toBe(
    'On that path, a on line 2 was truthy, then b was truthy, then a on line 3 was truthy, and it returned.',
  )
})
