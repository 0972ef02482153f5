import { describe, expect, test } from 'vitest'
import { findTargets } from '../../plugin/targets/catalog.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'
import { scratchFolder } from '../support/scratch.ts'

const anonymousIn = (text, file = 'src/a.tsx') =>
  parseSourceFile(file, text).functions.filter(({ role }) => role !== 'named')
const idsOf = (text) => anonymousIn(text).map(({ id }) => id)

test.for([
  ["app.get('/users/:id', async (c) => {})", "kept app.get('/users/:id')"],
  ['function build() { app.post(`/a`, auth, (c) => {}) }', "kept build.app.post('/a')"],
  ["function open() { connect().on('close', () => {}) }", "kept open.on('close')"],
  ['function Form() { useEffect(() => {}, []) }', 'kept Form.useEffect'],
  ['function Form() { return <a onClick={on ? () => {} : undefined} /> }', 'kept Form.onClick'],
  ['const adder = (a) => (b) => a + b', 'kept adder.returned'],
  ['function watchSize() { new ResizeObserver(function () {}.bind(this)) }', 'kept watchSize.new ResizeObserver'],
  ['const squares = [1].map((n) => n * n)', 'kept map'],
  ['function sum(items) { items.reduce((a, b) => a + b) }', 'inline sum.items.reduce'],
  ['function wait() { new Promise((resolve) => {}) }', 'inline wait.new Promise'],
  ['function load() { fetch().then(() => {}) }', 'handed load.then'],
  ["function save() { retry('save', () => {}) }", "handed save.retry('save')"],
  ['class Box { sizes = all.map(() => 1); constructor() {} }', 'inline Box.all.map'],
  ["test('adds', () => {})", "test test('adds')"],
])('%s', ([text, expected]) => {
  expect(anonymousIn(text).map(({ role, name }) => `${role} ${name}`)).toEqual([expected])
})

test('a callback in a kept one goes under its name, and a named function does not', () => {
  const { functions } = parseSourceFile('a.js', 'app.use((c) => { c.all.map(() => {}); function check() {} })')
  expect(functions.map(({ name }) => name)).toEqual(['app.use', 'app.use.map', 'check'])
})

describe('ids', () => {
  const effects = (first, second) => [`useEffect(() => { ${first} }, [a])`, `useEffect(() => { ${second} }, [b])`]
  const form = (lines) => `function Form() {\n${lines.join('\n')}\n}`

  test('survive edits to the body and moves, also among namesakes', () => {
    const ids = idsOf(form(effects('one()', 'two()')))
    expect(new Set(ids).size).toBe(2)
    expect(idsOf(form(effects('three()', 'four()').toReversed())).toReversed()).toEqual(ids)
  })

  test('differ even for twins, and leave that of a named namesake alone', () => {
    const text =
      'function Row() { const onClick = () => {}; return [<a onClick={() => {}} />, <a onClick={() => {}} />] }'
    const ids = parseSourceFile('a.jsx', text).functions.map(({ id }) => id)
    expect([new Set(ids).size, ids[1]]).toEqual([4, 'a.jsx#Row.onClick'])
  })
})

describe('selectors', () => {
  const text = `export function build(items) {
  app.get('/a', (c) =>
    items.map((item) => {
      return item
    }),
  )
  return retry(() => 1)
}
const idle = 1`
  const select = (...selectors) => {
    const { files, misses } = findTargets(scratchFolder({ 'my routes.js': text }), selectors)
    return [...[...files.values()].flatMap(({ targets }) => targets.map(({ name }) => name)), ...misses]
  }

  test.for([
    [['my routes.js#*'], ['build', "build.app.get('/a')"]],
    [["build.app.get('/a')"], ["build.app.get('/a')"]],
    [['my routes.js:2'], ["build.app.get('/a')"]],
    [['my routes.js:3'], ["build.app.get('/a').items.map"]],
    [['my routes.js:4'], ["build.app.get('/a').items.map"]],
    [['my routes.js:8'], ['build']],
    [['my routes.js#*', '!my routes.js:2'], ['build']],
    [['my routes.js:9'], ['The target "my routes.js:9" fits no function: none starts on that line or lies around it.']],
  ])('%s', ([selectors, names]) => {
    expect(select(...selectors)).toEqual(names)
  })
})
