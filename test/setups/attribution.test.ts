import { expect, test } from 'vitest'
import { createProject, onEachVitest, tally } from '../support/project.ts'

const HEAD = `import { afterAll, aroundEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import * as work from './work.js'
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))`

const NAMES = ['together', 'again', 'late', 'hooked', 'early']

const files = {
  'work.js': `${NAMES.map((name) => `export function ${name}() {}`).join('\n')}
export async function waits(step) { await step(); await null }`,
  'first.js': `import { vi } from 'vitest'
import { early } from './work.js'
early()
vi.useFakeTimers({ toFake: ['performance', 'Date'] })
globalThis.order = ['first']`,
  'second.js': "globalThis.order.push('second')",
  'together.test.js': `${HEAD}
describe.concurrent('at once', () => {
  for (const times of [1, 2, 3]) {
    test('runs ' + times, async ({ expect }) => {
      for (let n = 0; n < times; n++) await work.waits(() => pause(8 - times).then(work.together))
      expect(Promise.resolve()).toMatchInlineSnapshot('Promise {}')
      expect(work.waits(() => {})).toEqual(Promise.resolve())
    })
  }
})
test('alone', async () => {
  work.together()
  await work.waits(() => expect(Promise.resolve()).toMatchInlineSnapshot('Promise {}'))
})`,
  'again.test.js': `${HEAD}
let attempts = 0
test('retried', { retry: 5 }, () => { work.again(); expect(++attempts).toBe(3) })
test('repeated', { repeats: 3 }, () => work.again())
test.fails('meant to fail', () => { work.again(); throw new Error() })
test('skips itself', ({ skip }) => { work.again(); skip() })`,
  'late.test.js': `${HEAD}
let release, done
test('times out', { timeout: 20 }, () => (done = (async () => {
  work.late()
  await new Promise((resolve) => (release = resolve))
  work.late()
})()))
test('comes next', async () => { release(); await done; await pause(1); work.late() })`,
  'hooked.test.js': `${HEAD}
import { AsyncLocalStorage } from 'node:async_hooks'
const storage = new AsyncLocalStorage()
beforeAll(() => work.hooked())
beforeEach(() => work.hooked())
aroundEach(async (run) => { work.hooked(); await storage.run('mine', run); work.hooked() })
const withThing = test.extend({ thing: async ({}, use) => { work.hooked(); await use(7); work.hooked() } })
withThing('has a fixture', ({ thing }) => expect([thing, storage.getStore(), order]).toEqual([7, 'mine', ['first', 'second']]))
test('has none', ({ onTestFinished }) => onTestFinished(() => work.hooked()))`,
}

onEachVitest((vitest) => {
  test('each call goes to its own test, and the tests end as they do without us', async () => {
    const settings = { setupFiles: ['first.js', 'second.js'], sequence: { setupFiles: 'list' } }
    const project = createProject({ vitest, files, options: { targets: ['work.js#*'] }, test: settings })
    async function outcomes(args) {
      await project.vitest([...args, '--reporter=json', '--outputFile=results.json'])
      return JSON.parse(project.read('results.json'))
        .testResults.flatMap((file) => file.assertionResults)
        .map(({ fullName, status, failureMessages }) => [fullName, status, failureMessages[0]?.split('\n')[0]].join())
        .sort()
    }
    const plain = await outcomes([])
    expect(plain.filter((line) => line.includes(',failed'))).toEqual([expect.stringMatching(/^times out/)])
    expect(await outcomes(['--reporter=cer'])).toEqual(plain)

    const shares = Object.fromEntries(
      NAMES.map((name) => {
        const { calls, tests, callsInUnknownTests } = project.target(`work.js#${name}`)
        return [name, { calls, ...tally(tests), unknown: callsInUnknownTests }]
      }),
    )
    expect(shares).toEqual({
      together: { calls: 7, 'at once > runs 1': 1, 'at once > runs 2': 2, 'at once > runs 3': 3, alone: 1 },
      again: { calls: 9, retried: 3, repeated: 4, 'meant to fail': 1, 'skips itself': 1 },
      late: { calls: 3, 'times out': 1, 'comes next': 1, unknown: 1 },
      hooked: { calls: 10, 'has a fixture': 5, 'has none': 4 },
      early: { calls: 4 },
    })
    const attempts = Object.fromEntries(project.profile().tests.map((row) => [row.name, row.attempts]))
    expect(attempts).toMatchObject({ retried: 3, repeated: 4, alone: 1 })
    expect(project.target('work.js#waits').recursion).toMatchObject({ direct: 0, indirect: 0 })
  })
})
