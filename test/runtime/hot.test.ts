import { beforeAll, expect, test } from 'vitest'
import { callersOf, createProject, tally } from '../support/project.ts'

const files = {
  'hot.ts': `
export const square = (n: number): number => n * n
export const cube = (n: number): number => n * n * n
export const apply = (callback: () => unknown): unknown => callback()

export function often(items: number[]) { items.map(square) }
export function seldom(items: number[]) { items.map(square) }
export function directly(times: number) { for (let n = 0; n < times; n++) cube(n) }

export async function relay(left: number, done: () => void) {
  await null
  if (left === 0) done()
  else void relay(left - 1, done)
}`,
  'hot.test.ts': `
import v8 from 'node:v8'
import vm from 'node:vm'
import { expect, test } from 'vitest'
import { apply, directly, often, relay, seldom } from './hot'

const items = Array.from({ length: 100 }, (_, index) => index)

test('unmarked', () => {
  for (let round = 0; round < 4000; round++) (round % 4 ? often : seldom)(items)
})
test('marked', () => directly(50_000))
test('marked again', () => directly(70_000))
test('relay', () => new Promise<void>((done) => relay(100_010, done)), 60_000)

test('nothing that passed through a target is kept alive', async () => {
  v8.setFlagsFromString('--expose-gc')
  const collect = vm.runInNewContext('gc')
  const references = Array.from({ length: 10 }, () => {
    const result = {}
    const callback = () => result
    apply(callback)
    return [new WeakRef(callback), new WeakRef(result)]
  }).flat()
  await new Promise((resolve) => setTimeout(resolve))
  collect()
  expect(references.filter((reference) => reference.deref())).toEqual([])
})`,
}

let project

beforeAll(async () => {
  project = createProject({ files, options: { targets: ['hot.ts#{square,cube,apply,relay}'] } })
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
})

test('past 300 stack reads the total stays exact, and the split is a marked, repeatable estimate', async () => {
  const square = project.target('hot.ts#square')
  const callers = callersOf(square)
  expect(square).toMatchObject({ calls: 400_000, estimatedCalls: 399_700 })
  expect(callers.often + callers.seldom).toBe(400_000)
  expect(callers.seldom / 400_000).toBeCloseTo(0.25, 1)
  await project.record()
  expect(callersOf(project.target('hot.ts#square'))).toEqual(callers)
})

test('calls by name stay exact however many there are, for each test too', () => {
  const cube = project.target('hot.ts#cube')
  expect(cube.estimatedCalls).toBe(0)
  expect(callersOf(cube)).toEqual({ directly: 120_000 })
  expect(tally(cube.tests)).toEqual({ marked: 50_000, 'marked again': 70_000 })
  expect(cube.values.variables[0]).toMatchObject({ seen: 120_000, numbers: { min: 0, max: 100_000, maxRounded: true } })
})

test('depths past the limit share the last level', () => {
  const { calls, recursion } = project.target('hot.ts#relay')
  expect(calls).toBe(100_011)
  expect(recursion.depthCapped).toBe(true)
  expect(recursion.depths.slice(99_999)).toEqual([1, 11])
})
