// One bug of each kind, in a file of its own with the tests that pass beside it.
import { beforeAll, expect, test } from 'vitest'
import { createProject } from '../support/project.ts'

const BUGS = {
  invariant: {
    source: `const scale = (n) => n * 2\nconst width = (box) => box.width\nexport const twice = (box) => scale(width(box)) > 0`,
    tests: `test.each([1, 2, 3, 4, 5])('%i', (width) => expect(it.twice({ width })).toBe(true))
test('fails', () => expect(it.twice({ widht: 1 })).toBe(true))`,
    first: 'width',
    reason: 'Its result was undefined, as in none of its 5 calls in passing tests.',
  },
  value: {
    source: `const slug = (name) => name.replace(' ', '-')\nconst id = (name) => name.length\nexport const user = (name) => ({ id: id(name), slug: slug(name) })`,
    tests: `test('fails', () => expect(it.user('a b c')).toEqual({ id: 5, slug: 'a-b-c' }))`,
    first: 'slug',
    reason: "It was the first to give 'a-b c', which the assertion did not expect.",
  },
  origin: {
    source: `const first = (list) => list[0].name\nexport const title = (list) => first(list)`,
    tests: `test('fails', () => it.title([]))`,
    first: 'first',
    reason: 'The error that failed the test started here.',
  },
  quiet: {
    source: `export const check = (age) => age`,
    tests: `test('fails', () => expect(() => it.check(-1)).toThrow())`,
    first: 'check',
    reason: 'It returned where the test expected an error.',
  },
  path: {
    source: `export function fee(heavy, abroad) {\n  let fee = 5\n  if (heavy) fee += 2\n  if (abroad) fee *= 3\n  console.assert(fee)\n}`,
    tests: `test.each([[0, 0], [1, 0], [0, 1]])('%i %i', (heavy, abroad) => [0, 1].map(() => it.fee(heavy, abroad)))
test.each([1, 2, 3])('both ways %i', () => [it.fee(1, 0), it.fee(0, 1)])
test('fails', () => (it.fee(1, 1), expect.unreachable()))`,
    first: 'fee',
    reason: 'None of its 12 calls in passing tests took the same set of branches.',
  },
  innocent: {
    source: `export const double = (n) => n * 2`,
    tests: `test('passes', () => it.double(2))\ntest('fails', () => (it.double(2), expect(7).toBe(8)))`,
  },
}

let explained
beforeAll(async () => {
  const files = Object.entries(BUGS).flatMap(([name, { source, tests }]) => [
    [`${name}.js`, source],
    [`${name}.test.js`, `import { expect, test } from 'vitest'\nimport * as it from './${name}.js'\n${tests}`],
  ])
  const project = createProject({ files: Object.fromEntries(files) })
  explained = JSON.parse((await project.cli(['explain', '--failed', '--format', 'json'])).stdout)
})

test.for(Object.keys(BUGS))('%s', (name) => {
  const { first, reason } = BUGS[name]
  const { suspects } = explained.find(({ test: { file } }) => file === `${name}.test.js`)
  expect(suspects.slice(0, 1)).toMatchObject(first ? [{ id: `${name}.js#${first}`, reason }] : [])
})
