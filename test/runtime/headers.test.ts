// Calls in parameter defaults and class fields.
import { expect, test } from 'vitest'
import { inProcess } from '../oracle/in-process.ts'
import { callersOf, tally } from '../support/project.ts'

async function recorded(text, use) {
  const { plain, record } = await inProcess({ 'a.js': text })
  const { result, target } = await record('a.js', use)
  expect(result).toEqual(await plain('a.js', use))
  return target
}

test.for([
  ['a default', 'function f(n, below = n > 0 ? f(n - 1) : 0) {}\nexport const start = () => f(3)', 'f'],
  [
    'a default of an async function',
    'async function f(n, below = n > 0 ? f(n - 1) : 0) {}\nexport const start = () => f(3)',
    'f',
  ],
  [
    'a field',
    'let left = 3\nclass A { next = left-- > 0 && new A(); constructor() {} }\nexport const start = () => void new A()',
    'A.constructor',
  ],
])('recursion in %s is direct recursion', async ([, text, name]) => {
  const target = await recorded(text, ({ start }) => start())
  expect(target(name)).toMatchObject({ calls: 4, callees: [], recursion: { direct: 3, depths: [1, 1, 1, 1] } })
  expect(callersOf(target(name))).toEqual({ start: 1 })
})

test('recursion from a default through another function is indirect', async () => {
  const text = 'function f(n, below = g(n)) {}\nconst g = (n) => n > 0 && f(n - 1)\nexport const start = () => f(2)'
  const target = await recorded(text, ({ start }) => start())
  expect(target('f').recursion).toMatchObject({ indirect: 2, depths: [1, 1, 1], through: [{ name: 'g' }] })
  expect(tally(target('f').callees)).toEqual({ g: 3 })
})

test('a default that throws makes no later call recursive', async () => {
  const text = `const required = () => { throw new Error() }
    function f(name = required()) {}
    export function start() { for (const name of [undefined, 1, undefined, undefined, 2]) try { f(name) } catch {} }`
  const target = await recorded(text, ({ start }) => start())
  expect(target('f')).toMatchObject({ calls: 2, recursion: { depths: [2], unsure: 0 } })
  expect(tally(target('f').callees)).toEqual({ required: 3 })
  expect(target('f').paths.branches).toMatchObject([{ kind: 'default', outcomes: [{ count: 3 }] }])
})

test('a receiver survives a getter that runs the same default again', async () => {
  const text = `const make = (name, inner) => ({ name, get who() { if (inner) f(inner); return function () { return this.name } } })
    function f(box, found = box.who()) { return found }
    export const start = () => f(make('outer', make('inner')))`
  await recorded(text, ({ start }) => start())
})

test('the fields of a derived class are part of its constructor, in its listing too', async () => {
  const text = `const one = () => 1
    class Base {}
    export class A extends Base {
      size = one()
      spare = this.size > 1 ? one() : 0
      constructor() { super() }
    }`
  const target = (await recorded(text, ({ A }) => new A().size))('A.constructor')
  expect(tally(target.callees)).toEqual({ one: 1, 'Base.constructor': 1 })
  expect(target.fields).toEqual([{ firstLine: 4, text: '      size = one()\n      spare = this.size > 1 ? one() : 0' }])
  expect(target.paths.lines.map(({ line, count }) => [line, count])).toEqual([
    [4, 1],
    [5, 1],
    [6, 1],
  ])
  expect(target.recursion.depths).toEqual([1])
})
