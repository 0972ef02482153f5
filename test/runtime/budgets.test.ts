// Reading the clock or the stack is slow, so no shape of program may cause a read for each thing that it does.
import { expect, onTestFinished, test, vi } from 'vitest'
import { host } from '../../plugin/runtime/host.ts'
import { inProcess } from '../oracle/in-process.ts'

const EVENTS = 200_000

const SHAPES = {
  'a loop of calls': 'export function f(n) { while (n--) leaf(n) }',
  'a callback of `map`': 'export function f(n) { Array(n).fill(0).map((item) => leaf(item)) }',
  'a handed callback': 'function each(n, work) { while (n--) work() }\nexport function f(n) { each(n, () => {}) }',
  'a new closure for each call': 'export function f(n) { while (n--) { const made = () => n; made() } }',
  'a new bound function for each call': 'export function f(n) { while (n--) leaf.bind(null)() }',
  'a generator that yields often': 'function* all(n) { while (n--) yield n }\nexport const f = (n) => [...all(n)]',
  'a loop of awaits': 'export async function f(n) { while (n--) await n }',
  'a loop of recursive calls': 'export function f(n) { while (n--) f(0) }',
  'a getter': 'const box = { get size() { return 1 } }\nexport function f(n) { while (n--) box.size }',
  'a call in a default': 'function g(a = leaf()) {}\nexport function f(n) { while (n--) g() }',
  'recursion in a default': 'function g(n, a = n && g(0)) {}\nexport function f(n) { while (n--) g(1) }',
  'generators that delegate to each other':
    'function* a(n) { while (n--) yield* b() }\nfunction* b() { yield* a(0) }\nexport const f = (n) => [...a(n)]',
}

test.for(Object.entries(SHAPES))('%s', async ([, text]) => {
  const { record } = await inProcess({ 'a.js': `function leaf() {}\n${text}` })
  // A clock by which everything is quick, however busy the machine is.
  let now = host.now()
  const reads = [vi.spyOn(host, 'now').mockImplementation(() => (now += 0.00005)), vi.spyOn(host, 'readStack')]
  onTestFinished(() => reads.forEach((spy) => spy.mockRestore()))
  const { target } = await record('a.js', ({ f }) => f(EVENTS))
  expect(target('f').calls).toBeGreaterThan(0)
  const [clockReads, stackReads] = reads.map(({ mock }) => mock.calls.length)
  expect(clockReads).toBeLessThan(EVENTS / 10)
  expect(stackReads).toBeLessThan(EVENTS / 50)
})
