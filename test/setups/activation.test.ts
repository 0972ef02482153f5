import { expect, test } from 'vitest'
import { config, createProject, onEachVitest } from '../support/project.ts'
import { callsById, DOUBLE, MATH, testFile } from './program.ts'

const options = { targets: ['double'] }

onEachVitest((vitest) => {
  test('without the reporter nothing is edited, loaded or written', async () => {
    const check = `expect(String(double)).not.toContain('cer')
      expect(Object.getOwnPropertyNames(globalThis).join()).not.toContain('_cer')`
    const project = createProject({
      vitest,
      options,
      files: { 'math.js': MATH, 'a.test.js': testFile({ check }) },
    })
    const { code, output } = await project.vitest()
    expect(code, output).toBe(0)
    expect(output).not.toMatch(/setup [1-9]/)
    expect(project.exists('cer-report')).toBe(false)
  })

  test('alone, the reporter hides no failing test', async () => {
    const files = { 'math.js': MATH, 'a.test.js': testFile({ wrong: 'expect(double(2)).toBe(5)' }) }
    const project = createProject({ vitest, options, files })
    const { code, output } = await project.record()
    expect(code).toBe(1)
    expect(output).toContain('expected 4 to be 5')
    expect(output).toMatch(/Tests {2}1 failed[^]*double.* was called once/)
    expect(project.profile()).toMatchObject({ complete: true, tests: [{ name: 'wrong', state: 'failed' }] })
  })

  test('it can be named in the config, and adds nothing to the tests of another reporter', async () => {
    const files = { 'math.js': MATH, 'a.test.js': testFile({ one: 'double(2)' }) }
    const project = createProject({
      vitest,
      options,
      files,
      test: { reporters: [['json', { outputFile: 'out.json' }], 'cer'] },
    })
    await project.vitest()
    expect(JSON.parse(project.read('out.json')).testResults[0].assertionResults[0].meta).toEqual({})
    expect(project.target(DOUBLE).calls).toBe(1)
  })

  test('the module cache never mixes recorded runs, plain runs and other targets', async () => {
    // Without the runtime, edited code from the cache would show its edits.
    const body = `double(half(2)); half(4)
      expect(String(double) + String(half)).not.toContain('cer')`
    const project = createProject({
      vitest,
      files: {
        'math.js': MATH,
        'a.test.js': testFile({ body }, "import { double, half } from './math.js'"),
        // The config's own text is part of Vitest's key, so the targets change without it.
        'vitest.config.mjs': config({ targets: ['EDITED'] }).replace('"EDITED"', "process.env.EDITED ?? 'double'"),
      },
    })
    const flag = vitest === 4 ? '--experimental.fsModuleCache' : '--fsModuleCache'
    const runs = [[], ['double', { [DOUBLE]: 1 }], [], ['half', { 'math.js#half': 2 }], ['double', { [DOUBLE]: 1 }]]
    for (const [EDITED, calls] of runs) {
      const { code, output } = await (EDITED ? project.record([flag], { env: { EDITED } }) : project.vitest([flag]))
      expect(code, output).toBe(0)
      if (calls) expect(callsById(project.profile())).toEqual(calls)
    }
    // The test file came from the cache, with its source map.
    expect(project.target(DOUBLE).callers).toMatchObject([{ kind: 'test', sites: [{ file: 'a.test.js', line: 3 }] }])
  })
})
