import { expect, test } from 'vitest'
import { config, createProject, onEachVitest } from '../support/project.ts'
import { branched, snapshot, testFile } from './branched.ts'
import { shop, slowerTotal } from './shop.ts'

const named = (endings) => endings.map(({ test }) => test.name ?? test.file)
const edit = (project, file, from, to) => project.write({ [file]: project.read(file).replaceAll(from, to) })

onEachVitest((vitest) => {
  test('the base runs in place, with files added, moved and deleted, and nothing is left behind', async () => {
    const project = branched({
      files: { ...shop, 'test/other.test.ts': testFile("'node:os'", "test('other', () => {})") },
      vitest,
    })
    project.commit({
      'src/cart.ts': slowerTotal['src/cart.ts']
        .replace('./prices', './catalogue')
        .replace(/export function isEmpty.*/s, ''),
      'src/prices.ts': null,
      'test/prices.test.ts': null,
    })
    project.write({
      'src/catalogue.ts': shop['src/prices.ts'].replace('bun: 1', 'bun: 1, fig: 2'),
      'test/new.test.ts': testFile(
        "{ total } from '../src/cart.ts'",
        "test('fig', () => expect(total([{ sku: 'fig', quantity: 1 }])).toBe(2))",
      ),
    })
    const before = snapshot(project.root)
    const result = await project.compare()

    expect(result.stderr).toContain('Running 2 of 3 test files')
    expect(result.stderr).not.toContain('copy')
    expect(result).toMatchObject({ code: 0, verdict: 'changed', complete: true, testsRun: 3, uncommitted: true })
    expect(named(result.tests.proving)).toEqual(['fig'])
    expect(Object.fromEntries(result.functions.map(({ name, why }) => [name, why]))).toEqual({
      total: 'edited',
      priceOf: 'edited',
      rateFor: 'added',
      isEmpty: 'removed',
    })
    expect(snapshot(project.root)).toEqual(before)
  })
})

test('a refactoring keeps its ignored .env file and its folder', async () => {
  const source =
    "import path from 'node:path'\nexport const parts = (file) => [import.meta.env.VITE_KEY, ...path.resolve(file).split(path.sep)]"
  const files = {
    'a.js': source,
    'a.test.js': testFile("{ parts } from './a.js'", "test('splits', () => expect(parts('x')[0]).toBe('abc'))"),
  }
  const project = branched({ files }, ({ write }) =>
    write({ '.gitignore': 'node_modules\n.env', '.env': 'VITE_KEY=abc' }),
  )
  edit(project, 'a.js', 'file', 'name')
  expect(await project.compare()).toMatchObject({
    verdict: 'refactored',
    tests: { failing: [] },
    functions: [{ compared: 1 }],
  })
})

test("where the head's test file does not load on the base, the base's runs on both sides", async () => {
  const project = branched({ files: shop })
  edit(project, 'src/prices.ts', '?? 0\n}', '?? 1\n}\nexport const all = () => Object.keys(prices)')
  edit(
    project,
    'test/cart.test.ts',
    "test('adds",
    "import { all } from '../src/prices.ts'\nconst skus = all()\ntest('lists', () => void skus)\ntest('adds",
  )
  const { tests, outcomes } = await project.compare()
  expect(tests.proving).toMatchObject([{ test: { file: 'test/cart.test.ts' }, base: 'unloaded' }])
  expect(tests.differing).toMatchObject([{ test: { name: 'an unknown item is free', ofBase: true }, head: 'failed' }])
  expect(outcomes).toMatchObject([
    { example: { id: 'src/prices.ts#priceOf', base: { number: 0 }, head: { number: 1 } } },
  ])
})

test('a test that ends either way by itself is set aside', async () => {
  // It fails on its first run alone.
  const flaky =
    "test('flaky', () => { priceOf('tea'); const seen = fs.existsSync('seen'); fs.writeFileSync('seen', ''); expect(seen).toBe(true) })"
  const project = branched({
    files: {
      ...shop,
      'test/flaky.test.ts': testFile("fs from 'node:fs'\nimport { priceOf } from '../src/prices.ts'", flaky),
    },
  })
  edit(project, 'src/prices.ts', 'sku', 'name')
  const { verdict, tests } = await project.compare()
  expect([verdict, named(tests.varying), tests.differing]).toEqual(['refactored', ['flaky'], []])
})

test('a file that does not parse is named, and its functions are not removed', async () => {
  const project = branched({ files: shop })
  edit(project, 'src/cart.ts', 'let sum', 'let let sum')
  expect(await project.compare()).toMatchObject({
    verdict: 'changed',
    functions: [],
    unwatched: [{ reason: 'syntax', file: 'src/cart.ts' }],
  })
})

test.for([
  [
    'comments, types and Markdown',
    {
      'src/cart.ts': shop['src/cart.ts'].replace('items: Item[]', '/* All. */ items: readonly Item[]'),
      'README.md': 'Hi',
    },
    'unchanged',
    [],
  ],
  ['the config', { 'vitest.config.mjs': 'export default {}' }, 'unproven', ['config']],
  ['a data file', { 'rows.csv': '1,2' }, 'unproven', ['data']],
  ['a file that no test imports', { 'src/tool.ts': 'export const tool = () => 1' }, 'unproven', ['not-imported']],
])('a change to %s alone', async ([, edits, verdict, reasons]) => {
  const project = branched({ files: shop })
  project.commit(edits)
  const result = await project.compare()
  expect([result.verdict, result.testsRun, result.unwatched.map(({ reason }) => reason)]).toEqual([verdict, 0, reasons])
})

test('a change to tests alone says what it newly covers, which a moved test does not add to', async () => {
  const project = branched({
    files: { ...shop, 'test/cart.test.ts': shop['test/cart.test.ts'].replace(/test\('an unknown.*/s, '') },
  })
  project.commit({
    'test/cart.test.ts': null,
    'test/basket.test.ts':
      shop['test/cart.test.ts'].replace('{ total }', '{ isEmpty, total }') + "test('empty', () => void isEmpty([]))",
  })
  const text = (await project.cli(['compare', 'main'])).stdout.replaceAll(/\s+/g, ' ')
  expect(text).toContain('Only tests changed.')
  expect(text).toContain('the first to call `isEmpty`.')
  expect(text).toContain('In `priceOf` they are the first to find `prices[sku]` (line 4) nullish.')
})

test('a filtered comparison claims no never', async () => {
  const project = branched({ files: shop })
  edit(project, 'src/prices.ts', '?? 0', '?? 1')
  const text = (await project.cli(['compare', 'main', '--', 'prices.test'])).stdout.replaceAll(/\s+/g, ' ')
  expect(text).toContain('The comparison is incomplete. It was narrowed by file.')
  expect(text).toContain('none of the tests that ran reached the edit on line 4')
  expect(text).not.toMatch(/never|no test/i)
})

test("the head's config gives budgets and exclusions, and the base's own choices do not count", async () => {
  const project = branched({ files: shop, options: { targets: ['longGone'], changed: 'elsewhere' } })
  project.commit({
    ...slowerTotal,
    'vitest.config.mjs': config({ targets: ['!src/cart.ts#*'], budgets: { priceOf: { maxGrowthPercent: 50 } } }),
  })
  expect(await project.compare()).toMatchObject({
    code: 1,
    functions: [{ name: 'priceOf', why: 'named' }],
    unwatched: [{ reason: 'excluded', file: 'src/cart.ts' }, { reason: 'config' }],
    brokenBudgets: [{ name: 'priceOf', of: 'calls', base: 4, head: 11 }],
  })
})

test('`changed` makes targets of the functions that differ, and none is no error', async () => {
  const project = branched({ files: shop })
  expect((await project.cli(['run', '--changed', 'main'])).code).toBe(0)
  project.write(slowerTotal)
  await project.cli(['run', '--changed', 'main'])
  expect(project.profile().targets.map(({ id }) => id)).toEqual(['src/cart.ts#rateFor', 'src/cart.ts#total'])
})

test('bad input gets one message', async () => {
  const project = branched({ files: shop })
  for (const [args, message] of [
    [['compare', 'mian'], 'git does not know "mian" here.'],
    [['compare', 'main', 'totl'], 'The target "totl" fits no function.'],
    [['diff', 'a.json'], 'Name two profiles'],
    [['diff', 'a.json', '--left', 'total'], '--left and --right go together.'],
    [['diff', 'a.json', 'b.json'], 'Cannot read a.json'],
  ]) {
    const { code, stderr } = await project.cli(args)
    expect(stderr).toContain(message)
    expect(stderr).not.toMatch(/\n\s+at /)
    expect(code).toBe(2)
  }
})

test('diff has four formats, also for two different functions', async () => {
  const project = createProject({ files: shop, options: { targets: ['total', 'priceOf'] } })
  await project.record()
  const file = 'cer-report/profile.json'
  const diff = async (...args) => (await project.cli(['diff', file, ...args])).output
  expect(await diff('cer-report/profile.xml')).toContain('No change in behaviour.')
  expect(await diff(file)).toContain('judged by their counts')
  expect(await diff(file, '--format', 'html')).toMatch(/^<!doctype html>.*No change in behaviour/is)
  const both = ['--left', 'total', '--right', 'src/prices.ts#priceOf']
  expect(await diff(...both, '--format', 'markdown')).toContain('| Calls | 2 | 4 |')
  expect(JSON.parse(await diff(...both, '--format', 'json'))).toMatchObject({
    left: { outgoing: 3 },
    right: { outgoing: 0 },
  })
  expect(await diff('--left', 'total', '--right', 'nope')).toContain('has no target named "nope"')
})
