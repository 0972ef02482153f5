import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { npm } from '../support/install.ts'
import { config, createProject, finished, onEachVitest } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { repositoryIn } from './repository.ts'
import { shop, slowerTotal } from './shop.ts'

function branched(settings, prepare?) {
  const project = createProject(settings)
  const repository = repositoryIn(project.root)
  prepare?.({ ...project, ...repository })
  repository.commit()
  repository.git('switch', '--create', 'feature')
  async function compare(args = [], more?) {
    const result = await project.cli(['compare', 'main', '--format', 'json', ...args], more)
    expect(result.stdout, result.stderr).not.toBe('')
    return { ...result, ...JSON.parse(result.stdout) }
  }
  return { ...project, ...repository, compare }
}

const names = (functions) => functions.map(({ name }) => name).sort()

/** Every file, those of git included, but not the caches that any Vitest run writes. */
function snapshot(root) {
  return fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.includes('node_modules') && fs.statSync(path.join(root, name)).isFile())
    .map((name) => `${name} ${fs.readFileSync(path.join(root, name), 'base64')}`)
}

onEachVitest((vitest) => {
  test('edited, added, removed and moved functions, with no config and nothing left behind', async () => {
    const project = branched({ files: shop, vitest })
    project.commit({
      'src/cart.ts': slowerTotal['src/cart.ts'].replace(/export function isEmpty.*/s, ''),
      'src/prices.ts': "export * from './catalogue.ts'\n",
    })
    project.write({
      'src/catalogue.ts': shop['src/prices.ts'],
      'test/new.test.ts':
        "import { expect, test } from 'vitest'\ntest('new', () => expect(1).toMatchInlineSnapshot())\n",
    })
    const before = snapshot(project.root)
    const TMPDIR = scratchFolder()
    const result = await project.compare(['priceOf'], { env: { TMPDIR } })

    expect(result).toMatchObject({ code: 0, verdict: 'changed', complete: true, tests: { same: 3, added: 1 } })
    expect([names(result.added), names(result.removed)]).toEqual([['rateFor'], ['isEmpty']])
    expect(result.functions).toMatchObject([
      { name: 'total', edited: true, onSameTests: { base: { outgoing: 3 }, head: { outgoing: 20 } } },
      {
        name: 'priceOf',
        formerly: { file: 'src/prices.ts' },
        onSameTests: { base: { calls: 4 }, head: { calls: 11 } },
      },
    ])
    expect(snapshot(project.root)).toEqual(before)
    expect(fs.readdirSync(TMPDIR).filter((name) => name.startsWith('vitest-cer'))).toEqual([])
  })
})

test('a change that touches no function is no error', async () => {
  const project = branched({ files: shop })
  project.commit({ 'README.md': 'Hello' })
  expect(await project.compare(['--out-dir', 'cer-report'])).toMatchObject({
    code: 0,
    verdict: 'unchanged',
    functions: [],
  })
  expect(project.profile('cer-report/base').targets).toEqual([])
  expect((await project.cli(['run', '--changed', 'main'])).code).toBe(0)

  project.write(slowerTotal)
  await project.cli(['run', '--changed', 'main'])
  expect(project.profile().targets.map(({ id }) => id)).toEqual(['src/cart.ts#rateFor', 'src/cart.ts#total'])
})

test("the head's config gives budgets and exclusions, and the base's own choices do not count", async () => {
  const project = branched({ files: shop, options: { targets: ['longGone'], changed: 'elsewhere' } })
  project.commit({
    'src/cart.ts': slowerTotal['src/cart.ts'].replace(/export function isEmpty.*/s, ''),
    'vitest.config.mjs': config({ targets: ['!src/cart.ts#*'], budgets: { priceOf: { maxGrowthPercent: 50 } } }),
  })
  expect(await project.compare()).toMatchObject({
    code: 1,
    functions: [{ name: 'priceOf' }],
    added: [],
    removed: [],
    brokenBudgets: [{ name: 'priceOf', of: 'calls', base: 4, head: 11 }],
  })
})

const usesSteps = (from) => ({
  'app/walk.ts': `import { steps } from '${from}'\nconst step = () => 1\nexport function walk() {\n  for (let i = 0; i < steps; i++) step()\n}\n`,
  'app/walk.test.ts': "import { test } from 'vitest'\nimport { walk } from './walk.ts'\ntest('walks', () => walk())\n",
})
const stepsPackage = (folder, steps) => ({
  [`${folder}/package.json`]: JSON.stringify({
    name: '@acme/steps',
    version: `1.0.${steps}`,
    type: 'module',
    main: 'index.js',
  }),
  [`${folder}/index.js`]: `export const steps = ${steps}\n`,
})
const fromTwoToFive = {
  verdict: 'changed',
  functions: [{ onSameTests: { base: { outgoing: 2 }, head: { outgoing: 5 } } }],
}

test("the base runs its own version of a workspace package, from a package's folder", async () => {
  const files = { ...usesSteps('@acme/steps'), ...stepsPackage('packages/steps', 2), 'app/package.json': '{}' }
  const project = branched({ files }, ({ path: inProject }) => {
    fs.mkdirSync(inProject('app/node_modules/@acme'), { recursive: true })
    fs.symlinkSync('../../../packages/steps', inProject('app/node_modules/@acme/steps'))
  })
  project.commit(stepsPackage('packages/steps', 5))
  expect(await project.compare(['walk'], { cwd: project.path('app') })).toMatchObject(fromTwoToFive)
})

test("--setup runs the base's own version of a workspace's command", async () => {
  const generator = (steps) => ({
    'packages/make/make.cjs': `require('fs').writeFileSync('steps.js', ${JSON.stringify(stepsPackage('.', steps)['./index.js'])})`,
  })
  const make = 'node node_modules/.bin/make'
  const files = { ...usesSteps('./steps.js'), ...generator(2) }
  const project = branched({ files }, ({ path: inProject }) => {
    fs.appendFileSync(inProject('.gitignore'), 'steps.js\n')
    fs.mkdirSync(inProject('node_modules/.bin'), { recursive: true })
    fs.symlinkSync('../packages/make', inProject('node_modules/make'))
    fs.symlinkSync('../make/make.cjs', inProject('node_modules/.bin/make'))
  })
  project.commit(generator(5))
  execFileSync(process.execPath, ['node_modules/.bin/make'], { cwd: project.root })
  expect(await project.compare(['walk', '--setup', make])).toMatchObject(fromTwoToFive)
})

test('nothing that runs in the copy can write into the working tree', async () => {
  // It does what pnpm 11 does before a script, and follows every other way back as well.
  const scribble = `const fs = require('fs')
for (const folder of ['node_modules/.pnpm', 'node_modules/@acme/steps', 'node_modules/own', 'absolute', process.env.INIT_CWD])
  fs.writeFileSync(folder + '/scribble', '')
fs.appendFileSync('node_modules/@acme/steps/index.js', '// edited')
if (process.env.GIT_DIR) fs.writeFileSync(process.env.GIT_DIR + '/scribble', '')`
  const stored = 'node_modules/.pnpm/steps/node_modules/@acme/steps'
  const files = { ...usesSteps('@acme/steps'), ...stepsPackage(stored, 2), 'scribble.cjs': scribble }
  const project = branched({ files }, ({ path: inProject }) => {
    fs.mkdirSync(inProject('node_modules/@acme'))
    fs.symlinkSync(inProject(stored), inProject('node_modules/@acme/steps'))
    fs.symlinkSync('../app', inProject('node_modules/own'))
    fs.symlinkSync(inProject('app'), inProject('absolute'))
  })
  const env = { INIT_CWD: project.root, GIT_DIR: project.path('.git') }
  expect(await project.compare(['walk', '--setup', 'node scribble.cjs'], { env })).toMatchObject({ complete: true })
  expect(fs.readdirSync(project.root, { recursive: true }).filter((name) => name.endsWith('scribble'))).toEqual([])
  expect(project.read(`${stored}/index.js`)).not.toContain('edited')
})

test('projects with configs of their own, in a DOM, keep their names and budgets', async () => {
  const files = {
    ...usesSteps('../steps/index.js'),
    ...stepsPackage('steps', 2),
    'vitest.config.mjs': "export default { test: { projects: ['app'] } }",
    'app/vitest.config.mjs': config(
      { budgets: { 'walk.ts#walk': { maxGrowthPercent: 0 } } },
      { environment: 'happy-dom' },
    ),
  }
  const project = branched({ files, packages: ['happy-dom@21'] })
  project.commit(stepsPackage('steps', 5))
  expect(await project.compare()).toMatchObject({ ...fromTwoToFive, code: 1, tests: { same: 1 } })
})

test('an interrupted comparison leaves no copy behind', async () => {
  const project = branched({ files: shop })
  project.commit(slowerTotal)
  const TMPDIR = scratchFolder()
  const child = project.start('vitest-cer/dist/cli.js', ['compare', 'main'], { env: { TMPDIR } })
  const ended = finished(child)
  child.stderr.on('data', (text) => text.includes('Recording the merge base') && child.kill('SIGINT'))
  expect((await ended).code).toBe(130)
  expect(fs.readdirSync(TMPDIR).filter((name) => name.startsWith('vitest-cer'))).toEqual([])
})

test('the base gets its own dependencies when the lock file differs', async () => {
  function install({ root, write }, steps) {
    const source = scratchFolder()
    repositoryIn(source).write(stepsPackage('package', steps))
    execFileSync('tar', ['-czf', path.join(root, `steps-${steps}.tgz`), '-C', source, 'package'])
    write({ 'package.json': JSON.stringify({ dependencies: { '@acme/steps': `file:steps-${steps}.tgz` } }) })
    npm(root, ['install', '--offline', '--no-audit'])
  }
  const project = branched({ files: usesSteps('@acme/steps') }, (base) => install(base, 2))
  install(project, 5)
  const result = await project.compare(['walk'])
  expect(result.stderr).toContain('Running `npm ci')
  expect(result).toMatchObject(fromTwoToFive)
})

test('the base has its own version of a submodule', async () => {
  const library = repositoryIn(scratchFolder())
  library.commit(stepsPackage('.', 2))
  const project = branched({ files: usesSteps('../steps/index.js') }, ({ git }) =>
    git('submodule', 'add', library.root, 'steps'),
  )
  library.commit(stepsPackage('.', 5))
  project.git('submodule', 'update', '--remote')
  expect(await project.compare(['walk'])).toMatchObject(fromTwoToFive)
})

test('a base that lacks its build is incomplete, until --setup makes it', async () => {
  const project = branched({
    files: { ...usesSteps('./built.js'), 'app/.gitignore': 'built.js', 'app/source.txt': 'export const steps = 2' },
  })
  project.write({ 'app/built.js': 'export const steps = 5' })
  const broken = await project.compare(['walk'])
  expect(broken).toMatchObject({ verdict: 'unchanged', complete: false })
  expect(broken.stderr).toContain('make them with --setup')
  expect(await project.compare(['walk', '--setup', 'cp app/source.txt app/built.js'])).toMatchObject(fromTwoToFive)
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
  expect(await diff(file, '--format', 'html')).toMatch(/^<!doctype html>.*No change in behaviour/is)
  const both = ['--left', 'total', '--right', 'src/prices.ts#priceOf']
  expect(await diff(...both, '--format', 'markdown')).toContain('| Calls | 2 | 4 |')
  expect(JSON.parse(await diff(...both, '--format', 'json'))).toMatchObject({
    left: { outgoing: 3 },
    right: { outgoing: 0 },
  })
  expect(await diff('--left', 'total', '--right', 'nope')).toContain('has no target named "nope"')
})

test('random input without a seed is not blamed on the code', async () => {
  const drawing = (settings) => `import fc from 'fast-check'
import { test } from 'vitest'
import { double } from '../double.js'
test('draws', () => { for (const n of fc.sample(${settings})) double(n) })`
  // The stand-in draws once more in the base's copy, as chance might.
  const project = branched({
    files: {
      'node_modules/fast-check/package.json': '{ "name": "fast-check", "type": "module", "main": "index.js" }',
      'node_modules/fast-check/index.js':
        "export default { sample: (fixed) => (fixed || !process.cwd().includes('/base/') ? [1] : [1, 2]) }",
      'double.js': 'export const double = (n) => n * 2',
      'test/loose.test.js': drawing(''),
      'test/fixed.test.js': drawing('{ seed: 1 }'),
    },
  })
  project.commit({ 'double.js': 'export const double = (n) => n + n' })
  expect(await project.compare()).toMatchObject({
    verdict: 'unchanged',
    tests: { same: 1, random: 1 },
    functions: [{ onAllTests: { base: { calls: 3 }, head: { calls: 2 } } }],
  })
})
