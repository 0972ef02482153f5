import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { install, tarball, userEnvironment } from '../support/install.ts'
import { callersOf, config, createProject, onEachVitest, tally } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { frontEndPackages } from './front-end.ts'
import { callsById, DOUBLE, gapsOf, MATH, PROGRAM, testFile } from './program.ts'

const options = { targets: ['double'] }
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]))
const byProject = (target) => tally(target.tests, ({ project }) => project)

onEachVitest((vitest) => {
  test('inline projects add up, also where two environments load one file', async () => {
    const projects = [
      { extends: true, test: { name: 'server', include: ['[ab].test.js'] } },
      { extends: true, test: { name: 'client', include: ['[ac].test.js'], environment: 'happy-dom' } },
    ]
    const packages = frontEndPackages(vitest)
    const project = createProject({ vitest, packages, options, files: PROGRAM, test: { projects } })
    await project.record(['--no-isolate', '--maxWorkers=1'])
    expect(gapsOf(project.profile())).toEqual([])
    expect(byProject(project.target(DOUBLE))).toEqual({ server: 7, client: 11 })
    expect(callersOf(project.target(DOUBLE))).toEqual({ '(test)': 18 })

    await project.record(['--project=client'])
    expect(gapsOf(project.profile())).toEqual(['filtered project'])
    expect(project.target(DOUBLE).calls).toBe(11)
  })

  test('projects with their own configs add up, and one without the plugin is named', async () => {
    const head = "import { double, half } from '../core/math.js'"
    const project = createProject({
      vitest,
      files: {
        'vitest.config.mjs': "export default { test: { projects: ['packages/*'] } }",
        ...under('packages/core', { ...PROGRAM, 'vitest.config.mjs': config({ targets: [DOUBLE] }) }),
        'packages/app/vitest.config.mjs': config({ targets: ['../core/math.js#half'] }),
        'packages/app/app.test.js': testFile({ both: 'double(half(1))' }, head),
        'packages/bare/bare.test.js': testFile({ unseen: 'double(1)' }, head),
      },
    })
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    expect(callsById(project.profile())).toEqual({ [`packages/core/${DOUBLE}`]: 16, 'packages/core/math.js#half': 1 })
    expect(gapsOf(project.profile())).toEqual(['no-plugin bare'])
    expect(output).toMatch(/bare.* lacks the plugin/)
  })

  test('a plugin that only the root has is refused, since no project would record', async () => {
    const files = under('packages/core', { ...PROGRAM, 'vitest.config.mjs': 'export default {}' })
    const project = createProject({ vitest, options, files, test: { projects: ['packages/*'] } })
    const { code, output } = await project.record()
    expect(output).toContain('vitest-cer: No project has the plugin')
    expect(output).not.toMatch(/^\s+at /m)
    expect(code).toBe(1)
  })

  test('paths start from the root, however it is given, and `dir` does not move it', async () => {
    const targets = { targets: [DOUBLE] }
    const project = createProject({
      vitest,
      files: {
        ...under('app', { ...PROGRAM, 'vitest.config.mjs': config(targets) }),
        'vite-root.config.mjs': config(targets, {}, "root: 'app'"),
        'test-root.config.mjs': config(targets, { root: 'app' }),
        'dir.config.mjs': config({ targets: [`app/${DOUBLE}`] }, { dir: 'app' }),
      },
    })
    for (const flag of ['--root=app', '--config=vite-root.config.mjs', '--config=test-root.config.mjs']) {
      const { output } = await project.record([flag])
      expect(output).toContain('app/cer-report/')
      expect(project.profile('app/cer-report')).toMatchObject({ complete: true, targets: [{ id: DOUBLE, calls: 15 }] })
      fs.rmSync(project.path('app/cer-report'), { recursive: true })
    }
    await project.record(['--config=dir.config.mjs'])
    expect(project.profile()).toMatchObject({ complete: true, targets: [{ id: `app/${DOUBLE}`, calls: 15 }] })
  })

  test.for(['forks', 'vmThreads'])('a file that runs past Vite is not recorded, and says so (%s)', async (pool) => {
    const project = createProject({
      vitest,
      files: {
        'vitest.config.mjs': config({ targets: ['{src,lib/src}/**#*'] }, { server: { deps: 'DEPS' } }).replace(
          '"DEPS"',
          '{ external: [/outside/] }',
        ),
        'src/outside.js': "import { behind } from './behind.js'\nexport function outside() { behind() }",
        'src/behind.js': 'export function behind() {}',
        'src/required.cjs': 'exports.required = function () {}',
        'src/mocked.js': 'export function mocked() {}',
        'src/unused.js': 'export function unused() {}',
        'lib/package.json': '{ "name": "lib", "type": "module" }',
        'lib/src/index.ts': 'export function built() {}',
        'lib/dist/index.js': 'export function built() {}',
        'a.test.js': testFile(
          { all: "outside(); built(); mocked(); createRequire(import.meta.url)('./src/required.cjs').required()" },
          `import { createRequire } from 'node:module'
          import { built } from './lib/dist/index.js'
          import { mocked } from './src/mocked.js'
          import { outside } from './src/outside.js'
          vi.mock('./src/mocked.js', () => ({ mocked() {} }))`,
        ),
      },
    })
    const { code, output } = await project.record([`--pool=${pool}`])
    expect(code, output).toBe(0)
    const reasons = project.profile().targets.map(({ id, notRecorded }) => [id.split('#')[1], notRecorded])
    expect(Object.fromEntries(reasons)).toEqual({
      outside: expect.stringContaining('server.deps.external'),
      behind: expect.stringContaining('src/outside.js'),
      required: expect.stringContaining('require'),
      built: expect.stringContaining('lib/dist/index.js'),
      mocked: undefined,
      unused: undefined,
    })
  })
})

test("pnpm's layout works, with a linked workspace package", async () => {
  const root = scratchFolder()
  const manifest = (name, rest) => JSON.stringify({ name, type: 'module', ...rest })
  const devDependencies = { vitest: '4', 'vitest-cer': `file:${tarball()}`, core: 'workspace:*', picomatch: '4' }
  for (const [name, text] of Object.entries({
    'package.json': manifest('all'),
    'pnpm-workspace.yaml': 'packages: [app, core]\nhoist: false',
    'core/package.json': manifest('core', { exports: './math.js' }),
    'core/math.js': `${MATH}export function quadruple(n) { return double(double(n)) }`,
    'app/package.json': manifest('app', { devDependencies }),
    'app/vitest.config.mjs': config({ targets: ['../core/*.js#double', 'match'] }),
    'app/match.js':
      "import picomatch from 'picomatch'\nexport const match = (onResult) => picomatch('*', { onResult })",
    'app/a.test.js': testFile(
      { all: "quadruple(1); match(() => {}); match(double)('a')" },
      "import { double, quadruple } from 'core'\nimport { match } from './match.js'",
    ),
  })) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true })
    fs.writeFileSync(path.join(root, name), text)
  }
  const pnpm = path.join(install(['vitest@4', 'pnpm@10']), 'node_modules/pnpm/bin/pnpm.cjs')
  const run = (cwd, ...args) => execFileSync(process.execPath, [pnpm, ...args], { cwd, env: userEnvironment() })
  run(root, 'install', '--prefer-offline', '--ignore-scripts')
  run(path.join(root, 'app'), 'exec', 'vitest', 'run', '--reporter=cer')

  const profile = JSON.parse(fs.readFileSync(path.join(root, 'app/cer-report/profile.json'), 'utf8'))
  const [double, match] = profile.targets
  expect(double.id).toBe('../core/math.js#double')
  expect(tally(double.callers)).toEqual({ quadruple: 2, picomatch: 1 })
  expect(match.callees).toMatchObject([{ kind: 'library', package: 'picomatch', calls: 2 }])
  expect(profile.functions.find(({ id }) => id === double.id).package).toBe('core')
})
