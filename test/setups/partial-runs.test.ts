import { once } from 'node:events'
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { createProject, finished, onEachVitest } from '../support/project.ts'
import { DOUBLE, gapsOf, MATH, PROGRAM, testFile } from './program.ts'

const options = { targets: ['double'] }

function expectPartial(project, calls, gaps) {
  const profile = project.profile()
  expect({ calls: project.target(DOUBLE).calls, gaps: gapsOf(profile) }).toEqual({ calls, gaps })
  expect(profile.complete).toBe(false)
  expect(project.read(`cer-report/${project.target(DOUBLE).report}`)).toMatch(/This run is incomplete[^]*<h2/)
}

const withoutTimes = (profile) =>
  JSON.stringify(profile, (key, value) => (key === 'time' || key.endsWith('Ms') ? undefined : value), 1)

onEachVitest((vitest) => {
  const blobs = vitest === 4 ? '.vitest-reports' : '.vitest/blob'

  test('merged shards equal one run, and what a shard lacks is told', async () => {
    const secret = testFile({ secret: "double(['hunter', 2].join('')); new Function('f', 'f(1)')(double)" })
    const project = createProject({ vitest, options, files: { ...PROGRAM, 'd.test.js': secret } })
    await project.record()
    const whole = project.profile()
    expect(whole.complete).toBe(true)

    for (const shard of ['1/2', '2/2']) await project.record(['--reporter=blob', `--shard=${shard}`])
    const second = project.profile()
    expect(gapsOf(second)).toEqual(['shard 2/2'])
    const [firstBlob, secondBlob] = fs.readdirSync(project.path(blobs)).map((name) => `${blobs}/${name}`)
    expect(project.read(firstBlob) + project.read(secondBlob)).not.toMatch(/hunter2|nameHash/)

    const { code, output } = await project.record(['--merge-reports'])
    expect(code, output).toBe(0)
    expect(withoutTimes(project.profile())).toBe(withoutTimes(whole))

    fs.rmSync(project.path(firstBlob))
    await project.record(['--merge-reports'])
    expectPartial(project, second.targets[0].calls, ['shard 2/2'])

    await project.vitest(['--reporter=blob', '--shard=1/2'])
    await project.record(['--merge-reports'])
    const files = (profile) => new Set<string>(profile.tests.map(({ file }) => file))
    const unrecorded = [...files(whole)].filter((file) => !files(second).has(file))
    expectPartial(project, second.targets[0].calls, [...unrecorded.map((file) => `no-data ${file}`), 'shard 2/2'])
  })

  test.for([
    [['-t', 'two|eight'], 10, ['filtered test name']],
    [['b.test'], 4, ['filtered file']],
    [['--exclude=c.test.js'], 7, ['filtered file']],
    [['a.test.js:4'], 2, ['filtered file', 'filtered test position']],
  ])('the filter %j is told', async ([args, calls, gaps]) => {
    const project = createProject({ vitest, options, files: PROGRAM })
    await project.record(args)
    expectPartial(project, calls, gaps)
  })

  test.for<[string[], object, string[]]>([
    [['--dir=unit'], {}, ['filtered --dir']],
    [['--dir=unit/deep'], { dir: 'unit' }, ['filtered --dir']],
    [[], { dir: 'unit' }, []],
    [['--dir=.'], {}, []],
    [['--typecheck.only', '--passWithNoTests'], {}, ['filtered typecheck.only']],
  ])('the flags %j with the config %j leave the gaps %j', async ([args, settings, gaps]) => {
    const files = { ...PROGRAM, 'unit/deep/d.test.js': testFile({ none: '' }, '') }
    const project = createProject({ vitest, options, files, test: settings })
    await project.record(args)
    expect(gapsOf(project.profile())).toEqual(gaps)
  })

  test.runIf(vitest >= 5)('a run of benchmarks alone is filtered', async () => {
    const project = createProject({ vitest, options, files: PROGRAM })
    await finished(project.start('vitest/vitest.mjs', ['bench', '--run', '--reporter=cer']))
    expectPartial(project, 0, ['filtered benchmark'])
  })

  test('so are `only`, and tests that a failure kept from running, but not tests that are skipped on purpose', async () => {
    const project = createProject({
      vitest,
      options,
      files: {
        'math.js': MATH,
        'only.test.js': PROGRAM['a.test.js'].replace("test('two'", "test.only('two'"),
        'skip.test.js': PROGRAM['b.test.js'].replace("test('four'", "// test.only(\ntest.skip('four'"),
        'load.test.js': `${PROGRAM['c.test.js']}double(1); throw new Error()`,
        'hook.test.js': `${PROGRAM['c.test.js']}test.beforeAll(() => { throw new Error() })`,
      },
    })
    await project.record(['--allowOnly'])
    expectPartial(project, 3, ['filtered .only', 'not-run hook.test.js', 'not-run load.test.js'])
  })

  test('a killed worker loses only its own last calls', async () => {
    const killer = testFile({
      first: 'double(1); await new Promise((resolve) => setTimeout(resolve, 300))',
      killer: "await new Promise((resolve) => setTimeout(resolve, 300)); process.kill(process.pid, 'SIGKILL')",
    })
    const project = createProject({ vitest, options, files: { ...PROGRAM, 'a.test.js': killer } })
    await project.record()
    expectPartial(project, 12, ['worker-died a.test.js'])
  })

  async function interrupted(signal) {
    const project = createProject({ vitest, options, files: { 'math.js': MATH, 'b.test.js': PROGRAM['b.test.js'] } })
    await project.record()
    // Larger files run first.
    const waits = "import { test } from 'vitest'\ntest('', () => new Promise(() => console.log('waiting')))"
    project.write({ 'a.test.js': waits, 'cer-report/notes.html': 'mine' })
    const child = project.start('vitest/vitest.mjs', ['run', '--reporter=cer', '--maxWorkers=1', '--no-cache'])
    child.stdout.on('data', (text) => text.includes('waiting') && child.kill(signal))
    await once(child, 'exit')
    return project
  }

  test('after Ctrl-C the report holds what had ended, and says that it was cut short', async () => {
    expectPartial(await interrupted('SIGINT'), 4, ['cut-short', 'not-run a.test.js'])
  })

  test('after a kill no earlier report stands', async () => {
    expect(fs.readdirSync((await interrupted('SIGKILL')).path('cer-report'))).toEqual(['notes.html'])
  })

  test('--bail keeps what ran', async () => {
    const failing = testFile({ fails: 'double(1); expect(1).toBe(2)', ['later'.repeat(40)]: 'double(2)' })
    const project = createProject({ vitest, options, files: { ...PROGRAM, 'a.test.js': failing } })
    await project.record(['--bail=1', '--maxWorkers=1'])
    expectPartial(project, 1, ['cut-short', 'not-run b.test.js', 'not-run c.test.js'])
  })
})
