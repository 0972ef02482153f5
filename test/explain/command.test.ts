import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { readTrace } from '../../reporter/api.ts'
import { cartProject, kindsProject } from './projects.ts'

const OTHER = `import { describe, expect, test } from 'vitest'
import { parse } from './cart.ts'
describe('parse', () => {
  test.each([1, 2])('reads %i euros', (euros) => expect(parse('tea,' + euros).cents).toBe(euros * 100))
  test('one item', () => void process.stdout.write('noise'))
  test.skip('some day', () => {})
})`

let project
beforeAll(() => void (project = cartProject({ files: { 'other.test.ts': OTHER }, options: { targets: ['toCents'] } })))

const explain = (...args) => project.cli(['explain', ...args])
const nameOf = async (...args) => JSON.parse((await explain('--format', 'json', ...args)).stdout).test.name

test('tells a failing test, and where to look first', async () => {
  const { code, stdout } = await explain('half a')
  expect(code).toBe(1)
  expect(stdout).toMatchInlineSnapshot(`
    "half a euro
    ═══════════
    cart.test.ts:6

    The test failed on line 7: \`expected 305 to be 350\`. It made 5 calls to 3 functions of the project, not counting
    callbacks.

    Look first at

    1. cart.ts:7, in \`toCents('1.5') → 105\`. Here \`price.includes('.')\` was true and led to lines 7–8, as in none of the 2
       passing tests that call it.
    2. cart.ts:12, in \`total(['tea,2', 'bun,1.5']) → 305\`. It was the first to give the value that the assertion rejected.

    total(['tea,2', 'bun,1.5']) → 305               suspect 2: gave the unexpected 305
    ├ parse('tea,2') → { name: 'tea', cents: 200 }  cart.ts:1
    │ └ toCents('2') → 200                          cart.ts:5
    └ parse('bun,1.5') → { name: 'bun', cents: 105 }
      └ toCents('1.5') → 105                        suspect 1: only failing tests run lines 7–8
    "
  `)
})

test('--focus tells a function line by line', async () => {
  const { stdout } = await explain('half a', '--focus', 'toCents')
  expect(stdout.slice(stdout.lastIndexOf('\n\n') + 2)).toMatchInlineSnapshot(`
    "total(['tea,2', 'bun,1.5']) → 305                 suspect 2: gave the unexpected 305
    ├ parse('tea,2') → { name: 'tea', cents: 200 }    cart.ts:1
    │ └ toCents('2') → 200                            cart.ts:5
    │   ├ 6: price.includes('.') is false
    │   └ 10: return 200
    └ parse('bun,1.5') → { name: 'bun', cents: 105 }  cart.ts:1
      └ toCents('1.5') → 105                          suspect 1: only failing tests run lines 7–8
        ├ 6: price.includes('.') is true
        ├ 7: euros = '1', fraction = '5'
        └ 8: return 105
    "
  `)
})

test('--depth closes the tree, and says how to open it', async () => {
  const { code, stdout } = await explain('whole euros', '--depth', '1', '--format', 'markdown')
  expect(code).toBe(0)
  expect(stdout).toContain("```text\ntotal(['tea,2', 'jam,3']) → 500  4 inside: --depth 2\n```")
})

test.for([
  ['cart.test.ts:7', 'half a euro'],
  ['other.test.ts@1.2', 'parse > reads 2 euros'],
  ['READS 1', 'parse > reads 1 euros'],
  ['parse > one item', 'parse > one item'],
  ['one item', 'one item'],
])('finds a test by %s', async ([typed, name]) => expect(await nameOf(typed)).toBe(name))

test('says that a test was skipped', async () => {
  expect((await explain('some day')).stdout).toContain('The test was skipped.')
})

test.for([
  [['reads'], /fits 2 tests.*\n {2}other.test.ts@1.1 {2}parse > reads 1 euros\n {2}other.test.ts@1.2 /],
  [['halv a euro'], /fits no test. The nearest are:\n {2}cart.test.ts:6 {2}half a euro\n/],
  [['cart.ts:3'], /cart.ts is not among the test files/],
  [['half', '--focus', 'toCent'], /No function called "toCent" ran in that test. The nearest that ran are toCents, /],
  [['half', '--depth', '0'], /--depth must be a whole number from 1 up/],
  [['half', '--failed'], /not both/],
  [[], /Name a test, or pass --failed/],
])('refuses %j', async ([args, message]: any) => {
  const { code, stdout, stderr } = await explain(...args)
  expect([code, stdout]).toEqual([2, ''])
  expect(stderr).toMatch(message)
})

test('names a test file that does not load', async () => {
  const broken = cartProject({ files: { 'cart.ts': 'throw new Error("no cart")' } })
  const { code, stderr } = await broken.cli(['explain', 'half'])
  expect([code, stderr]).toEqual([1, 'vitest-cer: cart.test.ts failed outside its tests: no cart\n'])
})

test("gives no value to the user's reporters", async () => {
  await explain('half', '--', '--reporter=blob', '--reporter=cer', '--reporter=json', '--outputFile=out.json')
  expect(['.vitest-reports', 'cer-report', 'out.json'].filter(project.exists)).toEqual([])
})

test.skipIf(process.platform !== 'linux')('--open writes the page where only the user can read it', async () => {
  project.write({ 'bin/xdg-open': '#!/bin/sh\n' })
  fs.chmodSync(project.path('bin/xdg-open'), 0o755)
  const env = { PATH: project.path('bin') + path.delimiter + process.env.PATH, TMPDIR: project.path('bin') }
  const { stderr } = await project.cli(['explain', 'half', '--open'], { env })
  const [, page] = /The page is at (.*)/.exec(stderr)!
  expect([page, path.dirname(page)].map((each) => fs.statSync(each).mode & 0o777)).toEqual([0o600, 0o700])
})

test('the commands that a recorded run and its page offer work', async () => {
  const recorded = cartProject({ options: { targets: ['toCents'] } })
  expect((await recorded.record()).stdout).toContain('npx vitest-cer explain --failed -- cart.test.ts')
  const { stdout: report } = await recorded.cli(['report', 'cer-report/profile.json', '--format', 'text'])
  const words = /npx vitest-cer (explain .*)/.exec(report)![1].match(/(?:[^\s']|'[^']*')+/g)!
  const { stdout } = await recorded.cli(words.map((word) => word.replaceAll("'", '')))
  expect(stdout).toContain("6: price.includes('.') is false")
})

test('in a trace, an execution names the one that led to it, also across awaits', async () => {
  const traced = kindsProject()
  await traced.cli(['run', 'both', 'slow', 'quick', 'left', 'right', '--trace', '--', '-t', 'overlapping'])
  const executions = [...readTrace(traced.path('cer-report/trace.xml')).executions]
  const targetOf = (id) => executions.find((each) => each.id === id)?.target.split('#')[1] ?? 'test'
  const pairs = executions.map(({ id, parent }) => `${targetOf(parent)} ${targetOf(id)}`).sort()
  expect(pairs).toEqual(['both quick', 'both slow', 'quick right', 'slow left', 'test both'])
})
