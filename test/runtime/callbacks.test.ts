// Whose work a callback's calls are, and how the pages tell it.
import { expect, test } from 'vitest'
import { renderText } from '../../reporter/render.ts'
import { inProcess } from '../oracle/in-process.ts'
import { callersOf, tally } from '../support/project.ts'

const text = `export function leaf() {}
const stored = []
const now = (work) => work()
const keep = (work) => stored.splice(0, 0, work)
export function host(reply) {
  now(() => leaf())
  ;[1, 2].forEach(() => leaf())
  keep(() => leaf())
  stored.push(() => leaf())
  ;[1].map(leaf)
  return reply.then(() => leaf())
}
export async function start() {
  await host(Promise.resolve())
  for (const work of stored) work()
}`

async function recorded(targets) {
  const { record } = await inProcess({ 'a.js': text }, targets)
  return record('a.js', ({ start }) => start())
}

test.for([
  ['alone', ['leaf']],
  ['with the function that makes them', ['leaf', 'host']],
  ['with every function', ['*']],
  ['with each callback named by its line', ['*', 'a.js:6', 'a.js:7', 'a.js:8', 'a.js:11']],
])('a target that callbacks call has the same callers when it is selected %s', async ([, targets]) => {
  const { target } = await recorded(targets)
  expect(callersOf(target('leaf'))).toEqual({ host: 4, 'host.keep': 1, 'host.stored.push': 1, 'host.reply.then': 1 })
})

test.for([[['host']], [['host', 'a.js:6', 'a.js:7', 'a.js:8']]])(
  'a function makes the calls of its callbacks while it lasts, with the targets %s',
  async ([targets]) => {
    const { target } = await recorded(targets)
    expect(tally(target('host').callees)).toMatchObject({ leaf: 3 })
  },
)

test('a glob gives a page to the callback that is kept, and to no other', async () => {
  const { profile } = await recorded(['a.js#host*'])
  expect(profile.targets.map(({ id }) => id)).toEqual(['a.js#host', 'a.js#host.stored.push'])
})

test('the page tells what came late, what it reached without a call, and which functions it makes', async () => {
  const { profile, target } = await recorded(['*'])
  const page = renderText(profile, { format: 'text' }).replace(/\s+/g, ' ')
  expect(target('host').nested.map(({ runs, lateRuns }) => [runs, lateRuns])).toEqual([
    [1, 0],
    [2, 0],
    [1, 1],
    [1, 0],
    [1, 1],
  ])
  expect(page).toContain('the callback on line 11 ran once, and called `leaf` once')
  expect(page).toContain('a getter, it reached `leaf` once.')
  expect(page).toContain('It makes `stored.push` on line 9, which has a page of its own.')
})

test('a `do…while` is told as one loop, and its test as a condition', async () => {
  const { record } = await inProcess({
    'a.js': 'export function f(again) {\n  do {\n    again--\n  } while (again > 0)\n}',
  })
  const { profile } = await record('a.js', ({ f }) => f(1))
  const page = renderText(profile, { format: 'text' }).replace(/\s+/g, ' ')
  expect(page).toContain('The loop on line 2 was reached once and made one trip.')
  expect(page).not.toMatch(/loop on line 4|never made a trip/)
})
