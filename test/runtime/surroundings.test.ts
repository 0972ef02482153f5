import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createProject, onEachVitest } from '../support/project.ts'
import { testFile } from '../setups/program.ts'

onEachVitest((vitest) => {
  const ADVICE = /The stack overflowed in (.*)\. Recording may be the cause[^]*--stack-size=3900/
  const stackProject = (tests, settings = {}) =>
    createProject({
      vitest,
      options: { targets: ['count', 'wraps', 'starts', 'leaf'] },
      test: settings,
      files: {
        'deep.js': `export function count(left) { return left === 0 ? 0 : 1 + count(left - 1) }
          export function wraps() { try { wraps() } catch (error) { throw error.cause ? error : new Error('no', { cause: error }) } }
          export function starts(work) { work() }
          export function leaf() {}`,
        'deep.test.js': testFile(tests, "import { count, leaf, starts, wraps } from './deep.js'"),
      },
    })

  test('an overflow outside the targets still fails its test, and is not put down to recording', async () => {
    const { output } = await stackProject({
      spreads: 'count(100); starts(() => Math.max(...new Array(200_000).fill(1)))',
      recurses: 'const again = () => { leaf(); again() }; starts(again)',
      expects: 'expect(() => count(-1)).toThrow(RangeError)',
    }).record()
    expect(output).toContain('2 failed | 1 passed')
    expect(output).not.toContain('Recording may be the cause')
  })

  test('an overflow through recorded frames names recording as a possible cause', async () => {
    const { output } = await stackProject({ endless: 'count(-1)', wrapped: 'wraps()' }).record()
    expect(output).toContain('RangeError: Maximum call stack size exceeded')
    expect(ADVICE.exec(output)?.[1]).toBe('deep.js#count, deep.js#wraps')
  })

  test('the remedy for it works', async () => {
    const { code, output } = await stackProject({ deep: 'count(12_000)' }, { execArgv: ['--stack-size=3900'] }).record()
    expect(code, output).toBe(0)
  })
})

test('a linked copy of the package does not record itself', async () => {
  const project = createProject({
    options: { targets: ['load.test.js#*'] },
    files: {
      'load.test.js': `import { test } from 'vitest'
        const names = { load() {}, obtain() {}, startFile() {}, reset() {} }
        test('load', () => names.load())`,
    },
  })
  fs.cpSync(project.path('../node_modules/vitest-cer'), project.path('linked'), { recursive: true })
  fs.mkdirSync(project.path('node_modules'))
  fs.symlinkSync(project.path('linked'), project.path('node_modules/vitest-cer'), 'junction')
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  expect(project.target('load.test.js#names.load').calls).toBe(1)
})
