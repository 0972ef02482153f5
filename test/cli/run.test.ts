import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { chromiumPath, needsChromium } from '../support/chromium.ts'
import { config, createProject, onEachVitest, tally } from '../support/project.ts'
import { program, sections } from './program.ts'

const callsOf = (profile) => tally(profile.targets, ({ id }) => id.split('#')[1])
const callsTwice = (from: string, options = '{}') =>
  `import { test } from 'vitest'\nimport { twice } from '${from}'\ntest('t', ${options}, () => { twice(1) })`

onEachVitest((vitest) => {
  test('needs no config, and prints the whole report', async () => {
    const project = createProject({ vitest, files: program })
    const { code, stdout, output } = await project.cli(['run', 'countdown'])
    expect(code, output).toBe(0)
    expect(stdout).toContain('3 passed')
    expect(stdout).toContain('RangeError')
    expect(stdout).toContain(path.join('cer-report', project.profile().targets[0].report))
    expect(callsOf(project.profile())).toEqual({ countdown: 4 })
    expect(project.profile().complete).toBe(true)
  })

  test("without a target it takes the project's source, and --format prints nothing else", async () => {
    const other = 'export function other() {}'
    const files = {
      ...program,
      'src/scripts/kept.ts': 'export function kept() {}',
      'src/types.ts': 'export type Id = string',
      'src/logs.test.ts': `import { test } from 'vitest'\ntest('logs', function body() { console.log('a'); process.stdout.write('b') })`,
      ...Object.fromEntries(
        ['tools/a.js', 'lib/build/b.js', 'dist/c.js', 'eslint.config.js', 'src/d.stories.ts'].map((file) => [
          file,
          other,
        ]),
      ),
    }
    const { code, stdout, stderr } = await createProject({ vitest, files }).cli(['run', '--format', 'json'])
    expect(code, stderr).toBe(0)
    expect(stderr).toContain('4 passed')
    const { targets } = JSON.parse(stdout)
    expect(new Set(targets.map(({ id }) => id.split('#')[0]))).toEqual(new Set(['src/maths.ts', 'src/scripts/kept.ts']))
  })

  test("replaces the config's targets, and keeps its other options and reporters", async () => {
    const own = `import { cer } from 'vitest-cer'\nimport sections from './sections.mjs'
      export default { plugins: [cer({ targets: ['gone'], outDir: 'mine', sections })], test: { reporters: [['json', { outputFile: 'tests.json' }]] } }`
    const project = createProject({ vitest, files: { ...program, ...sections, 'vitest.config.mjs': own } })
    const { code, stdout, output } = await project.cli(['run', 'twice', 'quadruple'])
    expect(code, output).toBe(0)
    expect(callsOf(project.profile('mine'))).toEqual({ twice: 3, quadruple: 1 })
    expect(project.profile('mine').targets[1].tests).toMatchObject([{ calls: 3 }])
    expect(stdout).toContain('My own count is 3.')
    expect(project.exists('tests.json')).toBe(true)
  })

  test('records in every kind of project, under the names that Vitest gives them', async () => {
    const shared = callsTwice('../../src/maths')
    const project = createProject({
      vitest,
      files: {
        'src/maths.ts': program['src/maths.ts'],
        'vitest.config.mjs': `export default { test: { projects: [
          'packages/*',
          { test: { include: ['inline/a/*.test.ts'] } },
          './other/vitest.e2e.config.mjs',
          async () => ({ extends: true, test: { name: 'made', include: ['inline/b/*.test.ts'] } }),
        ] } }`,
        'inline/a/a.test.ts': shared,
        'inline/b/b.test.ts': shared,
        'other/vitest.e2e.config.mjs': `export default { test: { name: { label: 'e2e', color: 'red' } } }`,
        'other/deep/o.test.ts': shared,
        'packages/rooted/vitest.config.mjs': `export default { test: ${vitest > 4 ? `{ root: './' }` : '{}'} }`,
        'packages/rooted/a.test.ts': shared,
        'packages/bare/a.test.ts': shared,
        'packages/named/package.json': '{ "name": "@scope/named" }',
        'packages/named/vite.config.mjs': `export default { resolve: { alias: { maths: '../../src/maths.ts' } }, test: { tags: [{ name: 'slow' }] } }`,
        'packages/named/a.test.ts': callsTwice('maths', `{ tags: ['slow'] }`),
        'packages/equipped/vitest.config.mjs': config({ targets: ['../../src/maths.ts#quadruple'] }),
        'packages/equipped/a.test.ts': shared,
        // Only Vitest 5 knows projects inside a project.
        'packages/nest/vitest.config.mjs': `export default { test: { projects: [{ test: { name: 'in', include: ['*.test.ts'] } }, 'sub'] } }`,
        'packages/nest/a.test.ts': shared,
        'packages/nest/sub/a.test.ts': callsTwice('../../../src/maths'),
      },
    })
    const plain = await project.vitest(['--reporter=verbose'])
    expect(plain.code, plain.output).toBe(0)
    const ran = [...plain.stdout.matchAll(/\|(.+)\| \S+ > t/g)].map(([, name]) => name).sort()
    expect(ran).toHaveLength(9)

    const { code, output, stderr } = await project.cli(['run', 'src/maths.ts#twice'])
    expect(code, output).toBe(0)
    expect(stderr).toBe(plain.stderr)
    const { complete, targets } = project.profile()
    expect({ complete, targets: targets.length, calls: targets[0].calls }).toEqual({
      complete: true,
      targets: 1,
      calls: 9,
    })
    expect(targets[0].tests.map((share) => share.project).sort()).toEqual(ran)

    await project.cli(['run', 'twice', '--', '--project', '@scope/named'])
    expect(callsOf(project.profile())).toEqual({ twice: 1 })
  })

  describe('in a browser', () => {
    needsChromium()

    test('records with no plugin in the config', async () => {
      const own = `import { playwright } from '@vitest/browser-playwright'
        const provider = playwright({ launchOptions: { executablePath: ${JSON.stringify(chromiumPath)} } })
        export default { test: { browser: { enabled: true, headless: true, provider, instances: [{ browser: 'chromium' }] } } }`
      const packages = [`@vitest/browser-playwright@${vitest}`, 'playwright']
      const project = createProject({ vitest, packages, files: { ...program, 'vitest.config.mjs': own } })
      const { code, output } = await project.cli(['run', 'countdown'])
      expect(code, output).toBe(0)
      expect(callsOf(project.profile())).toEqual({ countdown: 4 })
    })
  })

  test('a target that fits nothing gets one message', async () => {
    const { code, stderr } = await createProject({ vitest, files: program }).cli(['run', 'twise'])
    expect(stderr).toMatch(/^vitest-cer: The target "twise" fits no function.*\n {2}src\/maths.ts#twice/)
    expect(stderr).not.toMatch(/^\s+at /m)
    expect(code).toBe(2)
  })
})

test("passes Vitest's arguments on, and its verdict back", async () => {
  const failing = `import { test } from 'vitest'\ntest('fails', () => { throw new Error('on purpose') })`
  const project = createProject({ files: { ...program, 'failing.test.ts': failing } })
  expect((await project.cli(['run', 'twice'])).code).toBe(1)
  expect(callsOf(project.profile())).toEqual({ twice: 3 })
  const args = [
    'run',
    'countdown',
    '--out-dir',
    '007',
    '--',
    '--exclude',
    'failing.test.ts',
    '-t',
    'refuses|fails',
    '--reporter=dot',
  ]
  expect((await project.cli(args)).code).toBe(0)
  expect(callsOf(project.profile('007'))).toEqual({ countdown: 1 })
})

test('a broken config is told as Vitest would', async () => {
  const project = createProject({ files: { ...program, 'vitest.config.mjs': `throw new Error('my config broke')` } })
  expect(await project.cli(['run', 'twice'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('my config broke'),
  })
})

test.skipIf(process.platform !== 'linux')('--open hands the page to the desktop', async () => {
  const project = createProject({ files: { ...program, 'bin/xdg-open': '#!/bin/sh\nprintf %s "$1" > opened' } })
  fs.chmodSync(project.path('bin/xdg-open'), 0o755)
  await project.cli(['run', 'twice', '--open'], { env: { PATH: `${project.path('bin')}:${process.env.PATH}` } })
  const page = project.path(`cer-report/${project.profile().targets[0].report}`)
  await expect.poll(() => project.read('opened')).toBe(pathToFileURL(page).href)
})
