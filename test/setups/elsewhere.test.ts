import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { Launches } from '../../plugin/collect/unwatched/launches.ts'
import { tearsDownWorkerFixture } from '../../plugin/collect/unwatched/worker-fixtures.ts'
import { WrittenImports } from '../../plugin/collect/unwatched/written-imports.ts'
import { SourceCache } from '../../plugin/targets/source-cache.ts'
import { callersOf, config, createProject, NODE_24, onEachVitest } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { DOUBLE, PROGRAM, testFile } from './program.ts'

const REASONS = {
  migrate: 'the global setup global.js',
  cleanUp: 'the global setup global.js',
  configure: 'the config vitest.config.mjs',
  disconnect: 'a worker fixture in fixture.test.js',
  inThread: 'thread.test.js may start src/thread.js',
  inChild: 'child.test.js may start src/cli.js',
  inGrandchild: 'src/cli.js may start src/inGrandchild.js',
  handedOver: /loader.test.js names a script|for a dependency/,
  peer: 'a dependency imports its file',
  minified: 'a built copy of it, lib/dist/index.js',
}

onEachVitest((vitest) => {
  let project: ReturnType<typeof createProject>
  let output: string
  beforeAll(async () => {
    if (vitest >= 5 && !NODE_24) return
    const names = [...Object.keys(REASONS).filter((name) => name !== 'minified'), 'found', 'unused']
    const options = { budgets: { '{src,lib/src}/**#*': { mustBeReached: true } } }
    project = createProject({
      vitest,
      files: {
        ...Object.fromEntries(names.map((name) => [`src/${name}.js`, `export function ${name}() {}`])),
        'vitest.config.mjs': `import './src/configure.js'\n${config(options, { globalSetup: ['global.js'] })}`,
        'global.js': `export { migrate as setup } from './src/migrate.js'
          export const teardown = async () => (await import('./src/cleanUp.js')).cleanUp()`,
        'fixture.test.js': `import { test } from 'vitest'
          import { disconnect } from './src/disconnect.js'
          test.extend({ db: [async ({}, use) => { await use(1); disconnect() }, { scope: 'worker' }] })('uses', ({ db }) => {})`,
        'src/thread.js': "import { inThread } from './inThread.js'\ninThread()",
        'thread.test.js': testFile(
          { thread: "await once(new Worker(new URL('./src/thread.js', import.meta.url)), 'exit')" },
          "import { once } from 'node:events'\nimport { Worker } from 'node:worker_threads'",
        ),
        'src/cli.js': `import { fork } from 'node:child_process'
          import { inChild } from './inChild.js'
          inChild(fork('src/inGrandchild.js'))`,
        'child.test.js': testFile(
          { child: "execSync('node src/cli.js')" },
          "import { execSync } from 'node:child_process'",
        ),
        'git.test.js': testFile({ git: "execSync('git --version')" }, "import { execSync } from 'node:child_process'"),
        'node_modules/loader/package.json': '{ "type": "module", "exports": "./index.js" }',
        'node_modules/loader/index.js': `import '../../src/peer.js'
          export const load = (file) => import(new URL('../../' + file, import.meta.url))`,
        'loader.test.js': testFile(
          { loads: "await load('src/handedOver.js'); await load(['src/found', 'js'].join('.'))" },
          "import { load } from 'loader'",
        ),
        'vendor.min.js': 'export function t(){}',
        'lib/src/index.js': 'export function minified() {}',
        'lib/dist/index.js': 'function t(){}export{t as minified};',
        'built.test.js': testFile(
          { built: 'minified()' },
          "import { minified } from './lib/dist/index.js'\nimport './vendor.min.js'",
        ),
      },
    })
    ;({ output } = await project.record())
  })
  const reasonFor = (name) => project.profile().targets.find(({ id }) => id.endsWith(`#${name}`)).notRecorded

  test.for(Object.entries(REASONS))('%s may have run unrecorded: %s', ([name, reason]) => {
    expect(reasonFor(name)).toMatch(reason)
  })

  test.runIf(vitest >= 5)('Node 24 tells of a file that a dependency imports by a computed name', () => {
    expect(reasonFor('found')).toContain('for a dependency')
  })

  test('what none of that leads to is still never called, and alone breaks its budget', () => {
    expect(output).toContain('Tests  6 passed')
    expect(reasonFor('unused')).toBeUndefined()
    const broken = output.slice(output.indexOf('vitest-cer:'))
    expect(broken).toContain('unused')
    for (const name of Object.keys(REASONS)) expect(broken).not.toContain(name)
  })
})

function sourcesWith(files: Record<string, string>) {
  const root = fs.realpathSync(scratchFolder())
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), text)
  }
  return new SourceCache(root)
}

describe('what a helper may start', () => {
  const SHELL = "import * as child from 'node:child_process'\n"
  const [ANYTHING, NOTHING] = [{}, undefined]
  const CLI = { entries: ['src/cli.ts'] }

  test.for<[string, string, object | undefined]>([
    [`${SHELL}child.execSync('git status')`, '', NOTHING],
    [`${SHELL}export const run = (command) => child.execSync(command)`, "run('git log')", NOTHING],
    [`${SHELL}export const run = (command) => child.execSync(command)`, 'run(`tsx ${root}/src/cli.ts --help`)', CLI],
    [`${SHELL}child.spawn(process.execPath, [join(root, 'src', 'cli.ts')])`, '', CLI],
    [`${SHELL}child.fork(require.resolve('../src/cli'))`, '', CLI],
    [`${SHELL}child.execFile('./bin/tool')`, '', { entries: ['bin/tool'] }],
    [`${SHELL}child.execSync('npm start')`, '', ANYTHING],
    [`${SHELL}child.execSync('npm start')`, "vi.mock('node:child_process')", NOTHING],
    [`${SHELL}child.spawnSync('node', ['-e', '1'])`, '', NOTHING],
    [`${SHELL}import '../src/cli.js'\n// like 'src/cli.ts'\nchild.exec('ls')`, '', NOTHING],
    [`${SHELL}child.execSync(\`node -e "import('./src/cli.ts')"\`)`, '', CLI],
    [`${SHELL}child.execSync('node --version'); child.fork(script)`, '', ANYTHING],
    [`${SHELL}child.fork('src/cli.ts'); child.spawn('npm', ['run', 'seed'])`, '', ANYTHING],
    [`${SHELL}child.execSync('git log -p') // of a fork()`, "test('node is new', run)", NOTHING],
    [`${SHELL}import { CLI } from './paths.js'\nchild.fork(CLI)`, '', CLI],
    [`${SHELL}child.fork(manifest.bin.tool, ['src/cli.ts'])`, '', ANYTHING],
    ["import { execa } from 'execa'\nexeca`node src/cli.ts`", '', CLI],
    ["import Pool from 'piscina'\nnew Pool({ filename: new URL('../src/cli.js', import.meta.url).href })", '', CLI],
    ["import Thread from '../src/cli.ts?worker'", '', CLI],
    ['new Worker(script)', '', ANYTHING],
    ["import { Worker } from 'bullmq'\nnew Worker('mail', send)", '', NOTHING],
    ["import { chromium } from 'playwright'", '', ANYTHING],
    ["expect(stack).toContain('src/cli.ts')", '', NOTHING],
  ])('%j, used by %j', ([helper, user, launch]) => {
    const sources = sourcesWith({
      'test/helper.js': helper,
      'test/a.test.js': user,
      'test/paths.js': "export const CLI = 'src/cli.ts'",
      'src/cli.ts': '',
      'bin/tool': '',
    })
    const graph = new Map([['test/a.test.js', ['test/helper.js']]])
    expect(new Launches(sources.root, new WrittenImports(sources), graph).by('test/helper.js')).toEqual(launch)
  })
})

test('a script leads to what any loader would import for it, and not to types', () => {
  const sources = sourcesWith({
    'main.ts': "import './a.js'\nimport b from './b'\nimport c from '@/lib/c'\nimport type { T } from './types'",
    'a.ts': "require('./d.cjs')",
    'b/index.tsx': "import 'node:fs'\nimport 'installed'",
    'src/lib/c.ts': '',
    'd.cjs': '',
    'types.ts': '',
    'node_modules/installed/index.js': '',
  })
  const reached = [...new WrittenImports(sources).reachedFrom(['main.ts'])]
  expect(reached).toEqual(['main.ts', 'a.ts', 'b/index.tsx', 'src/lib/c.ts', 'd.cjs'])
})

test.for<[string, boolean]>([
  ["{ db: [async ({}, use) => { await use(1); close() }, { scope: 'worker' }] }", true],
  ["{ db: [async ({}, use) => { using db = open(); await use(db) }, { scope: 'worker' }] }", true],
  ["'db', { scope: 'worker' }, ({}, { onCleanup }) => onCleanup(close)", true],
  ["{ db: [connect, { scope: 'worker' }] }", true],
  ["{ db: [async ({}, use) => { await use(open()) }, { scope: 'worker' }] }", false],
  ["'db', { scope: 'worker' }, () => open()", false],
  ["{ db: [async ({}, use) => { await use(1); close() }, { scope: 'file' }] }", false],
])('test.extend(%s) tears down with its worker: %s', ([fixtures, tearsDown]) => {
  expect(tearsDownWorkerFixture(sourcesWith({}), 'a.js', `test.extend(${fixtures})`)).toBe(tearsDown)
})

test('on Vite 7 a linked root records as the real one does', async () => {
  const project = createProject({ options: { targets: ['math.js#*', '!half'] }, packages: ['vite@7'], files: PROGRAM })
  const link = path.join(scratchFolder(), 'link')
  fs.symlinkSync(project.root, link, 'junction')
  const { code, output } = await project.record([`--root=${link}`])
  expect(code, output).toBe(0)
  expect(project.profile()).toMatchObject({ complete: true, targets: [{ id: DOUBLE, calls: 15 }] })
  expect(callersOf(project.target(DOUBLE))).toEqual({ '(test)': 15 })
  expect(project.target(DOUBLE).tests[0]).toMatchObject({ name: 'eight', file: 'c.test.js' })
})

test('a file that Vite loads through a link is not never called', async () => {
  const project = createProject({
    files: {
      'vitest.config.mjs': config({ targets: ['lib#double'] }, {}, 'resolve: { preserveSymlinks: true }'),
      'lib/math.js': PROGRAM['math.js'],
      'a.test.js': testFile({ one: 'double(1)' }, "import { double } from './link/math.js'"),
    },
  })
  fs.symlinkSync(project.path('lib'), project.path('link'), 'junction')
  await project.record()
  expect(project.target('lib/math.js#double').notRecorded).toContain('preserveSymlinks')
})
