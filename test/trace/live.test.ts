import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadProfiles, type Profile, readTrace } from '../../reporter/api.ts'
import { createSuite } from '../cases/suites.ts'
import { program } from '../cli/program.ts'
import { config, createProject, onEachVitest } from '../support/project.ts'
import { testFile } from './programs.ts'

/** All that a trace claims to repeat exactly. */
function counts({ targets }: Profile) {
  const unclaimed = /^(?:paths|nested|fields|values|growth|routes|unsure|time)$|Ms$/
  return JSON.parse(JSON.stringify(targets, (key, value) => (unclaimed.test(key) ? undefined : value)))
}

const fromTrace = (project) => loadProfiles([project.path('cer-report/trace.xml')])

onEachVitest((vitest) => {
  test('for random programs, the trace adds up to the live counts, which tracing does not change', async () => {
    const programs = fc.sample(testFile, { seed: vitest, numRuns: 30 })
    const files = Object.fromEntries(programs.map((text, index) => [`p${index}.test.js`, text]))
    const settings = { pool: 'threads', isolate: false }
    const project = createProject({ vitest, files, options: { targets: ['f?'], trace: true }, test: settings })
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    const [live, traced] = [project.profile(), fromTrace(project)]
    expect(counts(traced)).toEqual(counts(live))
    expect(traced.complete).toBe(true)
    for (const field of [(t) => t.unfinished, (t) => t.recursion.indirect, (t) => t.throws.length]) {
      expect(live.targets.some(field)).toBe(true)
    }
    traced.targets.forEach(({ time }, index) => expect(time.totalMs).toBeCloseTo(live.targets[index].time.totalMs, 1))
    expect(project.read('cer-report/trace.xml')).not.toContain('hunter2')

    project.write({ 'vitest.config.mjs': config({ targets: ['f?'] }, settings) })
    await project.record()
    expect(counts(project.profile())).toEqual(counts(live))
    expect(project.exists('cer-report/trace.xml')).toBe(false)
  })
})

test.each(['calls', 'hard-ground', 'behaviour'])(
  'the cases of %s are right when traced, and the trace agrees',
  async (name) => {
    const { project, expectRightNumbers } = createSuite(name)
    project.write({ 'vitest.config.mjs': project.read('vitest.config.mjs').replace('cer({', 'cer({ trace: true,') })
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    expectRightNumbers()
    expect(counts(fromTrace(project))).toEqual(counts(project.profile()))
  },
)

test.each(['forks', 'vmThreads'])(
  'a stack overflow, spies and many unmarked calls are traced exactly in %s',
  async (pool) => {
    const project = createProject({
      options: { targets: ['dive', 'same'], trace: true },
      test: { pool },
      files: {
        'a.test.js': `import fs from 'node:fs'
        import { expect, test, vi } from 'vitest'
        function dive() { return dive() + 1 }
        function same(n) { return n }
        test('overflows', () => { expect(dive).toThrow('call stack') })
        test('is not seen', () => {
          const write = vi.spyOn(fs, 'writeSync')
          Array(12_000).fill(0).map(same)
          expect(write).not.toHaveBeenCalled()
        })`,
      },
    })
    const { code, output } = await project.record()
    expect(code, output).toBe(0)
    expect(counts(fromTrace(project))).toEqual(counts(project.profile()))
    expect(project.target('a.test.js#same')).toMatchObject({ calls: 12_000, estimatedCalls: 0 })
  },
)

test('the cap holds, the profile stays whole, and the run says what the trace lacks', async () => {
  const project = createProject({
    options: { targets: ['same'], trace: true, traceMegabytes: 1 },
    files: {
      'a.test.js': `import { test } from 'vitest'
        const same = (n) => n
        test('many', () => { for (let n = 0; n < 50_000; n++) same(n) })`,
    },
  })
  const { code, stderr } = await project.record()
  const file = project.path('cer-report/trace.xml')
  expect(fs.statSync(file).size).toBeLessThanOrEqual(2 ** 20)
  expect(fs.statSync(file).size).toBeGreaterThan(2 ** 20 - 1000)
  const trace = readTrace(file)
  const lacking = 50_000 - [...trace.executions].length
  expect(trace.omissions()).toEqual([{ target: 'a.test.js#same', executions: lacking }])
  expect(stderr).toContain(`trace.xml lacks ${lacking.toLocaleString('en')} of the executions`)
  expect({ code, ...project.profile() }).toMatchObject({ code: 0, complete: true, targets: [{ calls: 50_000 }] })
})

test('in watch mode, the trace holds the whole suite once', async () => {
  const project = createProject({ files: program, options: { targets: ['twice', 'countdown'], trace: true } })
  const watcher = project.start('vitest/vitest.mjs', ['--watch', '--reporter=cer'])
  const calls = () => fromTrace(project).targets.map((target) => target.calls)
  try {
    await expect.poll(calls, { timeout: 60_000 }).toEqual([4, 3])
    project.write({ 'src/countdown.test.ts': program['src/countdown.test.ts'].replace('countdown(2)', 'countdown(5)') })
    await expect.poll(calls, { timeout: 60_000 }).toEqual([7, 3])
  } finally {
    watcher.kill()
  }
})

test('through the command line: record, narrow, export and report', async () => {
  const project = createProject({ files: program })
  const temporary = project.path('temporary')
  fs.mkdirSync(temporary)
  expect((await project.cli(['run', 'countdown', '--trace'], { env: { TMPDIR: temporary } })).code).toBe(0)
  expect(fs.readdirSync(temporary).filter((name) => name.includes('cer'))).toEqual([])

  const chrome = await project.cli(['trace', 'cer-report/trace.xml', '--test', 'zero'])
  const spans = JSON.parse(chrome.stdout).traceEvents.filter(({ ph }) => ph === 'X')
  expect(spans.map(({ args }) => args.depth)).toEqual([2, 1, 0])
  expect(spans[0].ts).toBeGreaterThanOrEqual(spans[2].ts)
  expect(spans[0].ts + spans[0].dur).toBeLessThanOrEqual(spans[2].ts + spans[2].dur + 1e-6)

  const narrowed = await project.cli(['trace', 'cer-report/trace.xml', '--test', 'refuses', '--format', 'xml'])
  project.write({ 'one.xml': narrowed.stdout })
  expect((await project.cli(['report', 'one.xml', '--out-dir', 'one'])).code).toBe(0)
  expect(project.profile('one')).toMatchObject({
    complete: false,
    targets: [{ calls: 1, throws: [{ type: 'RangeError' }] }],
  })

  const inPlace = await project.cli(['report', 'cer-report/trace.xml'])
  expect(inPlace).toMatchObject({ code: 2, stderr: expect.stringContaining('Choose another --out-dir') })
  const twice = await project.cli(['report', 'cer-report/trace.xml', 'cer-report/profile.json', '--format', 'text'])
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining('the same run') })
})
