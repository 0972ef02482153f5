import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { callersOf, createProject, needsVitest, NODE_24, onEachVitest, tally } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DOUBLE, gapsOf, PROGRAM, testFile } from './program.ts'

const options = { targets: ['double'] }

onEachVitest((vitest) => {
  const domProject = () =>
    createProject({
      vitest,
      options,
      packages: ['happy-dom@21.0.4'],
      test: { environment: 'happy-dom' },
      files: { ...PROGRAM, 'package.json': '{ "type": "module" }' },
    })

  test('DOM tests load where node_modules is above the project', async () => {
    const project = domProject()
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    expect(project.target(DOUBLE).calls).toBe(15)
  })

  test('DOM tests load where node_modules is a link', async () => {
    const [project, cwd] = [domProject(), scratchFolder()]
    fs.cpSync(project.root, cwd, { recursive: true })
    fs.symlinkSync(project.path('../node_modules'), path.join(cwd, 'node_modules'), 'junction')
    const { code, output } = await project.record([], { cwd })
    expect(code, output).toBe(0)
    expect(output).toContain('called 15 times')
  })
})

test.for([
  ['as it starts', 'startFile'],
  ['as it hands over', 'snapshot'],
  ['between tests', 'endTest'],
])('a fault of the recorder %s is told, and fails no test', async ([, method]) => {
  const project = createProject({
    options,
    test: { execArgv: ['--import=./sabotage.mjs'] },
    files: {
      'math.js': PROGRAM['math.js'],
      'a.test.js': "import { test } from 'vitest'\ntest('one', () => {})\ntest('two', () => {})",
      'sabotage.mjs': `const value = new Proxy({}, { get: (_, key) => (key === '${method}' ? 0 : () => {}) })
        Object.defineProperty(globalThis, '__vitest_cer__', { value })`,
    },
  })
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  expect(output).toContain('2 passed')
  expect(output).toContain('vitest-cer could not record a.test.js.\nTypeError')
  expect(gapsOf(project.profile())).toEqual(['no-data a.test.js'])
})

function projectWithClock(now) {
  return createProject({
    options,
    test: { execArgv: ['--import=./clock.mjs'] },
    files: {
      'math.js': PROGRAM['math.js'],
      'a.test.js': testFile({ one: 'expect(double(2)).toBe(4)' }),
      // Vitest's own modules take the real clock.
      'clock.mjs': `const { bind } = Function.prototype
        performance.now.bind = function (self) { return new Error().stack.includes('vitest-cer/dist') ? ${now} : bind.call(this, self) }`,
    },
  })
}

test('a clock that stands still hangs no test', async () => {
  const project = projectWithClock('() => 0')
  expect((await project.record()).output).toContain('1 passed')
  expect(project.target(DOUBLE)).toMatchObject({ calls: 1, time: { totalMs: 0 } })
})

test("a fault at a target's first call fails no test", async () => {
  const project = projectWithClock("() => { throw new Error('no clock') }")
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  expect(output).toContain('vitest-cer could not record a.test.js.\nError: no clock')
})

describe("Cloudflare's pool", () => {
  // It runs Vitest 4, on the Node that Vitest 5 needs.
  needsVitest(5)

  test('records calls, their callers and their tests', async () => {
    const project = createProject({
      node: NODE_24,
      packages: ['@cloudflare/vitest-pool-workers@0.23.0'],
      files: {
        'vitest.config.mjs': `import { cloudflareTest } from '@cloudflare/vitest-pool-workers'
          import { cer } from 'vitest-cer'
          const miniflare = { compatibilityDate: '2026-03-01', compatibilityFlags: ['nodejs_compat'] }
          export default { plugins: [cloudflareTest({ main: './worker.js', miniflare }), cer({ targets: ['route', 'default.fetch'] })] }`,
        'worker.js': `export const route = (path) => (path === '/ping' ? 'pong' : 'lost')
          export const routeAll = (paths) => paths.map(route)
          export default { async fetch(request) { return new Response(route(new URL(request.url).pathname)) } }`,
        'worker.test.js': `import { SELF } from 'cloudflare:test'
          import { expect, test } from 'vitest'
          import { route, routeAll } from './worker.js'
          test('served', async () => expect(await (await SELF.fetch('http://localhost/ping')).text()).toBe('pong'))
          test('listed', () => expect(routeAll(['/', '/'])).toEqual(['lost', 'lost']))
          test.concurrent('at once', () => route('/'))`,
      },
    })
    const env = { CLOUDFLARE_CF_FETCH_ENABLED: 'false', WRANGLER_SEND_METRICS: 'false' }
    const { code, output } = await project.record([], { env })
    expect(code, output).toBe(0)
    const route = project.target('worker.js#route')
    expect(callersOf(route)).toEqual({ 'default.fetch': 1, routeAll: 2, '(test)': 1 })
    expect([tally(route.tests), route.callsInUnknownTests]).toEqual([{ served: 1, listed: 2 }, 1])
    expect(project.profile().complete).toBe(true)
  })
})
