import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, needsVitest, NODE_24, tally } from '../support/project.ts'

/** In each file the test `first` leaves work behind, which runs while `second` waits. `work` stands for a target. */
const CASES: Record<string, { first: string; second?: string; own?: number; left: number }> = {
  timer: { first: 'setTimeout(() => work(done), 5)', left: 1 },
  unreferenced: { first: 'setTimeout(() => work(done), 5).unref()', left: 1 },
  immediate: { first: 'setImmediate(() => work(done))', left: 1 },
  polling: {
    first: 'let n = 0; const poll = () => { work(); ++n < 4 ? setTimeout(poll, 1) : done() }; setTimeout(poll, 5)',
    left: 4,
  },
  awaiting: {
    first: 'void (async () => { await pause(5); work(); await pause(1); await null; work(done) })()',
    left: 2,
  },
  reading: { first: 'void readFile(import.meta.filename).then(() => work(done))', left: 1 },
  hot: {
    first: 'setTimeout(() => { repeat(5000); done() }, 5)',
    second: 'repeat(50_000); await ended; repeat(50_000)',
    own: 100_000,
    left: 5000,
  },
  beside: {
    first: 'void pause(5).then(() => work(done))',
    second: `await ended; work(); await new Promise((resolve) => setTimeout(() => resolve(work()), 1))
      expect([Reflect.ownKeys(Promise.resolve()), Reflect.ownKeys(pause(0))]).toEqual([[], []])`,
    own: 2,
    left: 1,
  },
  served: {
    first:
      "globalThis.server = createServer((_, response) => response.end(work())); await once(server.listen(0, '127.0.0.1'), 'listening')",
    second:
      'for (const _ of [1, 2]) await (await fetch(`http://127.0.0.1:${server.address().port}`)).text(); server.close()',
    own: 2,
    left: 0,
  },
  faked: {
    first: 'vi.useFakeTimers({ toFake: ["setTimeout", "queueMicrotask"] }); setTimeout(work, 5)',
    second: 'vi.runAllTimers(); expect(vi.getTimerCount()).toBe(0); vi.useRealTimers()',
    own: 1,
    left: 0,
  },
}

const fileFor = (name, { first, second = 'work(); await ended; work()' }) => `import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { expect, test, vi } from 'vitest'
import { ${name} as work } from './work.js'
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const repeat = (times) => { while (times--) work() }
let done
const ended = new Promise((resolve) => (done = resolve))
test('first', async () => { ${first} })
test('second', async () => { ${second} })`

describe.for([
  [4, 'forks'],
  [5, 'vmThreads'],
] as const)('Vitest %i with %s', ([vitest, pool]) => {
  needsVitest(vitest)
  let project: ReturnType<typeof createProject>
  let output: string
  beforeAll(async () => {
    if (vitest >= 5 && !NODE_24) return
    const files = Object.fromEntries(
      Object.entries(CASES).map(([name, each]) => [`${name}.test.js`, fileFor(name, each)]),
    )
    files['work.js'] = Object.keys(CASES)
      .map((name) => `export function ${name}(then) { then?.() }`)
      .join('\n')
    project = createProject({ vitest, files, options: { targets: ['work.js#*'] }, test: { pool } })
    ;({ output } = await project.record())
  })

  test('the tests notice nothing', () => expect(output).toContain('Tests  20 passed'))

  test.for(Object.entries(CASES))('%s: what was left behind goes to no test', ([name, { own = 2, left }]) => {
    const { tests, callsInUnknownTests = 0 } = project.target(`work.js#${name}`)
    expect({ ...tally(tests), left: callsInUnknownTests }).toEqual({ second: own, left })
  })
})
