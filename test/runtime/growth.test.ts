import { beforeAll, expect, test } from 'vitest'
import { renderText } from '../../reporter/render.ts'
import { createProject } from '../support/project.ts'

const source = `
export function loops(items) { let pairs = 0; for (const a of items)
  for (const b of items) if (a < b) pairs++
  return pairs }
export const callbacks = (items) => items.filter((a) => items.some((b) => b === a))
function scan(items, wanted) { for (const item of items) if (item === wanted) return true }
export function throughCallee(items) { for (const item of items) scan(items, item) }
export function recursive(items) { if (items.length > 0) { scan(items, -1); recursive(items.slice(1)) } }
export async function awaiting(items) { await null; for (const a of items) for (const b of items); }
export async function bystander(items) { for (const item of items) await null }
export function linear(items) { for (const a of items) for (let b = 0; b < 20; b++); }
export function mergeSort(items) {
  if (items.length < 2) return items
  const [left, right] = [mergeSort(items.slice(0, items.length / 2)), mergeSort(items.slice(items.length / 2))]
  const merged = []
  while (left.length && right.length) merged.push((left[0] < right[0] ? left : right).shift())
  return [...merged, ...left, ...right]
}
export function ofText(text) { for (const a of text) for (const b of text); }
export function ofSet(set) { for (const a of set) for (const b of set); }
export function ofBytes(bytes) { for (const a of bytes) for (const b of bytes); }
export function refuses(items, isBad) { if (isBad) throw new Error(); for (const a of items) for (const b of items); }
export function subsets(items) { return items.length === 0 ? 1 : subsets(items.slice(1)) + subsets(items.slice(1)) }
export function ignores(value) {}
export function hot(text) {}
`

const tests = `import { expect, test } from 'vitest'
import * as all from './src.js'
test.each([4, 8, 16, 32, 64, 128])('of %i', async (size) => {
  const items = [...Array(size).keys()]
  for (const name of ['loops', 'callbacks', 'throughCallee', 'recursive', 'linear', 'refuses']) all[name](items)
  all.mergeSort(items.map((item) => (item * 37) % size))
  await Promise.all([all.bystander(items), all.awaiting(items)])
  all.ofText('x'.repeat(size))
  all.ofSet(new Set(items))
  all.ofBytes(new Uint8Array(size))
  expect(() => all.refuses(items, true)).toThrow()
})
test.each([3, 4, 6, 8, 12])('subsets of %i', (size) => void all.subsets([...Array(size).keys()]))
test('no code of a value runs', () => {
  let ran = 0
  const trapped = (value) => new Proxy(value, new Proxy({}, { get: () => void ran++ }))
  class Counted extends Map { get size() { return ran++ } }
  class Bytes extends Uint8Array { get length() { return ran++ } }
  const values = [trapped([]), Object.create(trapped(new Map())), new Counted([[1, 1]]), new Bytes(3), { get length() { return ran++ } }]
  for (const value of [...values, Object.create(Map.prototype), new DataView(new ArrayBuffer(1))]) all.ignores(value)
  expect(ran).toBe(0)
})
test('many sizes', () => { for (let size = 0; size < 50_000; size++) all.hot('x'.repeat(size)) })`

let profile

beforeAll(async () => {
  const project = createProject({ files: { 'src.js': source, 'a.test.js': tests }, options: { targets: ['src.js#*'] } })
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  profile = project.profile()
})

const targetNamed = (name) => profile.targets.find(({ id }) => id === `src.js#${name}`)
const reportOn = (name) =>
  renderText({ ...profile, targets: [targetNamed(name)] }, { format: 'text' }).replaceAll(/\s+/g, ' ')

test('the work of a call is itself and its trips', () => {
  const [{ sizes }] = targetNamed('loops').growth
  expect(sizes.map(({ largest, mostWork }) => [largest, mostWork])).toEqual(
    [4, 8, 16, 32, 64, 128].map((n) => [n, 1 + n + n * n]),
  )
})

test.each([
  [
    'loops',
    'about with the square of `items.length`, from 4 to 128 items ▁▁▂▃▄█. Its busiest loop or call is on line 3.',
  ],
  ...['callbacks', 'throughCallee', 'recursive', 'awaiting', 'refuses'].map((name) => [
    name,
    'about with the square of `items.length`',
  ]),
  ['ofText', 'about with the square of `text.length`, from 4 to 128 characters'],
  ['ofSet', 'about with the square of `set.size`'],
  ['ofBytes', 'about with the square of `bytes.length`'],
  ['subsets', 'exponentially with `items.length`'],
])('%s grows steeply', (name, rate) => {
  expect(reportOn(name)).toContain(`It grows faster than its input. Its work grew ${rate}`)
})

test.each([
  ['linear', 'Its work grew about in step with'],
  ['mergeSort', 'Its work grew a little faster than'],
  ['bystander', 'was called 6 times'],
])('%s does not', (name, sentence) => {
  expect(reportOn(name)).toContain(sentence)
  expect(reportOn(name)).not.toContain('It grows faster')
})

test('a subclass is measured past its own getters', () => {
  expect(targetNamed('ignores').growth.map(({ kind, sizes }) => [kind, sizes.length, sizes[0].largest])).toEqual([
    ['array', 1, 3],
    ['collection', 1, 1],
  ])
})

test('the rows do not grow with the number of sizes', () => {
  expect(targetNamed('hot').growth[0].sizes.length).toBeLessThanOrEqual(33)
})

test("the tests' shares of a target's time add up to it", () => {
  const { tests, time } = targetNamed('throughCallee')
  expect(tests.reduce((total, { totalMs }) => total + totalMs, 0)).toBeCloseTo(time.totalMs, 3)
})
