// Workspaces, submodules and dependencies, and the copy that some of them need.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { installCommand } from '../../plugin/changed/package-managers.ts'
import { npm } from '../support/install.ts'
import { config, finished } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { branched } from './branched.ts'
import { repositoryIn } from './repository.ts'
import { shop, slowerTotal } from './shop.ts'

const usesSteps = (from) => ({
  'app/walk.ts': `import { steps } from '${from}'\nexport const walk = () => steps\n`,
  'app/walk.test.ts':
    "import { test } from 'vitest'\nimport { walk } from './walk.ts'\ntest('walks', () => void walk())\n",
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
const fromTwoToFive = { verdict: 'changed', outcomes: [{ example: { base: { number: 2 }, head: { number: 5 } } }] }
const copiesIn = (folder) => fs.readdirSync(folder).filter((name) => name.startsWith('vitest-cer'))

test("the base runs its own version of a workspace package, from a package's folder", async () => {
  const files = { ...usesSteps('@acme/steps'), ...stepsPackage('packages/steps', 2), 'app/package.json': '{}' }
  const project = branched({ files }, ({ path: inProject }) => {
    fs.mkdirSync(inProject('app/node_modules/@acme'), { recursive: true })
    fs.symlinkSync('../../../packages/steps', inProject('app/node_modules/@acme/steps'))
  })
  project.commit(stepsPackage('packages/steps', 5))
  expect(await project.compare([], { cwd: project.path('app') })).toMatchObject(fromTwoToFive)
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
  project.commit({ 'app/walk.ts': 'export const walk = () => 3' })
  const env = { INIT_CWD: project.root, GIT_DIR: project.path('.git') }
  expect(await project.compare(['walk', '--setup', 'node scribble.cjs'], { env })).toMatchObject({ verdict: 'changed' })
  expect(fs.readdirSync(project.root, { recursive: true }).filter((name) => name.endsWith('scribble'))).toEqual([])
  expect(project.read(`${stored}/index.js`)).not.toContain('edited')
})

test('projects with configs of their own, in a DOM, keep their names and budgets', async () => {
  const files = {
    ...usesSteps('../steps/index.js'),
    ...stepsPackage('steps', 2),
    'app/walk.ts': "import { steps } from '../steps/index.js'\nexport const walk = () => Math.abs(steps)",
    'vitest.config.mjs': "export default { test: { projects: ['app'] } }",
    'app/vitest.config.mjs': config(
      { budgets: { 'walk.ts#walk': { maxOutgoingPerCall: 0 } } },
      { environment: 'happy-dom' },
    ),
  }
  const project = branched({ files, packages: ['happy-dom@21'] })
  project.commit(stepsPackage('steps', 5))
  expect(await project.compare()).toMatchObject({
    ...fromTwoToFive,
    code: 1,
    brokenBudgets: [{ budget: 'maxOutgoingPerCall' }],
  })
})

test.for([
  ['SIGINT', 0],
  ['SIGKILL', 1],
])('after %s, no copy outlasts the next comparison', async ([signal, left]) => {
  const project = branched({ files: shop })
  project.commit(slowerTotal)
  const env = { TMPDIR: scratchFolder() }
  const child = project.start('vitest-cer/dist/cli.js', ['compare', 'main', '--setup', 'node -e 0'], { env })
  const ended = finished(child)
  child.stderr.on('data', (text) => text.includes('in a copy') && child.kill(signal))
  await ended
  expect(copiesIn(env.TMPDIR)).toHaveLength(left)
  await project.cli(['compare', 'HEAD'], { env })
  expect(copiesIn(env.TMPDIR)).toEqual([])
})

test('a plugin that reads from disk, and a file that Node loads, send the base to a copy', async () => {
  const plugin =
    "{ name: 'disk', enforce: 'pre', transform: (_, id) => id.endsWith('steps.js') ? { code: fs.readFileSync(id, 'utf8'), map: null } : null }"
  const reading = branched({
    files: {
      ...usesSteps('./steps.js'),
      'app/steps.js': 'export const steps = 2',
      'vitest.config.mjs': `import fs from 'fs'\nexport default { plugins: [${plugin}] }`,
    },
  })
  reading.commit({ 'app/steps.js': 'export const steps = 5' })
  expect(await reading.compare()).toMatchObject({
    ...fromTwoToFive,
    stderr: expect.stringContaining('read app/steps.js from disk'),
  })

  const walk = "export const walk = () => require('./steps.cjs').steps"
  const requiring = branched({ files: { ...usesSteps(''), 'app/walk.ts': walk, 'app/steps.cjs': 'exports.steps = 2' } })
  requiring.commit({ 'app/steps.cjs': 'exports.steps = 5' })
  expect(await requiring.compare(['walk'])).toMatchObject({
    ...fromTwoToFive,
    stderr: expect.stringContaining('Node loads app/steps.cjs'),
  })
})

test('the base gets its own dependencies when the lock file differs, also from a tarball outside', async () => {
  function install({ root, write }, steps) {
    const source = scratchFolder()
    repositoryIn(source).write(stepsPackage('package', steps))
    const tarball = path.join(source, 'steps.tgz')
    execFileSync('tar', ['-czf', tarball, '-C', source, 'package'])
    write({
      'package.json': JSON.stringify({ dependencies: { '@acme/steps': `file:${path.relative(root, tarball)}` } }),
    })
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
  expect(await project.compare()).toMatchObject(fromTwoToFive)
})

test('a copy has the ignored .env file, needs no filter of git, and stands for the working tree in results', async () => {
  const walk = 'export const walk = () => { const all = [import.meta.env.VITE_KEY, process.cwd()]; return all }'
  const project = branched(
    { files: { ...usesSteps(''), 'app/walk.ts': walk, '.env': 'VITE_KEY=abc', 'big.bin': '1' } },
    ({ write }) => write({ '.gitignore': 'node_modules\n.env', '.gitattributes': '*.bin filter=store' }),
  )
  for (const [key, value] of Object.entries({ clean: 'cat', smudge: 'false', required: 'true' }))
    project.git('config', `filter.store.${key}`, value)
  project.write({ 'app/walk.ts': walk.replaceAll('all', 'both') })
  expect(await project.compare(['--setup', 'node -e 0'])).toMatchObject({
    verdict: 'refactored',
    functions: [{ compared: 1 }],
  })
})

test('a base that lacks its build proves nothing, until --setup makes it', async () => {
  const project = branched({
    files: { ...usesSteps('./built.js'), 'app/.gitignore': 'built.js', 'app/source.txt': 'export const steps = 2' },
  })
  project.write({ 'app/built.js': 'export const steps = 5', 'app/source.txt': 'export const steps = 5' })
  const broken = await project.compare(['walk', '--setup', 'node -e 0'])
  expect(broken).toMatchObject({ verdict: 'unproven', stderr: expect.stringContaining('make them with --setup') })
  expect(await project.compare(['walk', '--setup', 'cp app/source.txt app/built.js'])).toMatchObject(fromTwoToFive)
})

test.for([
  ['yarn.lock', '__metadata:\n  version: 8', 'yarn install --immutable'],
  ['yarn.lock', '# yarn lockfile v1', 'yarn install --frozen-lockfile'],
  ['npm-shrinkwrap.json', '{}', 'npm ci --no-audit --no-fund'],
  ['bun.lockb', '', 'bun install --frozen-lockfile'],
])('%s with %j is installed by %s', ([name, text, command]) => {
  expect(installCommand(path.join(scratchFolder({ [name]: text }), name))).toBe(command)
})
