import { expect, test } from 'vitest'
import { MATH, PROGRAM, testFile } from '../setups/program.ts'
import { config, createProject, finished, onEachVitest } from '../support/project.ts'

function expectRefusal({ code, output }, message) {
  expect(output).toContain(`vitest-cer: ${message}`)
  expect(output.match(/vitest-cer: /g), output).toHaveLength(1)
  expect(output).not.toMatch(/^\s+(?:at|❯) /m)
  expect(code).toBe(1)
}

test.for([
  [{ targets: ['double'], outdir: 'x' }, 'Unknown option "outdir". The options are targets, '],
  [{ targets: 'double' }, 'The option "targets" must be a list of function names'],
  [{ targets: ['double', 7] }, 'The option "targets.1" must be a string, but is 7.'],
  [{ targets: ['double'], values: 'all' }, `The option "values" must be 'shapes' or 'samples', but is "all".`],
  [{ targets: [] }, 'The option "targets" selects nothing.'],
  [{ targets: ['double', '!math.js#*'] }, 'The option "targets" selects nothing'],
  [undefined, 'cer() takes an object of options'],
  [['double'], 'cer() takes an object of options'],
  [{ targets: ['src/*.js#double'] }, 'The target "src/*.js#double" fits no function: no source file matches'],
])('%j is refused', async ([options, message]) => {
  const project = createProject({ files: { ...PROGRAM, 'vitest.config.mjs': config(options) } })
  expectRefusal(await project.record(), message)
  expect(project.exists('cer-report')).toBe(false)
})

test.for([
  ['targets: /double/', 'but is /double/.'],
  ['traceMegabytes: 10n', 'The option "traceMegabytes" must be a number, but is 10n.'],
  [`outDir: 'x'.repeat(4097)`, 'must be at most 4,096 characters long'],
  ['sections: globalThis', 'The option "sections" must be a list of sections'],
])('%s, which JSON cannot spell, is refused', async ([option, message]) => {
  const own = `import { cer } from 'vitest-cer'\nexport default { plugins: [cer({ targets: ['double'], ${option} })] }`
  const result = await createProject({ files: { ...PROGRAM, 'vitest.config.mjs': own } }).record()
  expectRefusal(result, 'The option')
  expect(result.output).toContain(message)
})

test('a name among the hints cannot steer the terminal', async () => {
  const files = { 'keys.js': String.raw`export const keys = { '\x1B[2J'() {} }` }
  const { output } = await createProject({ files, options: { targets: ['kyes'] } }).record()
  expect(output).toContain(String.raw`keys.js#keys.\u001b[2J`)
})

test('a benchmark is refused', async () => {
  const project = createProject({ files: PROGRAM, options: { targets: ['double'] } })
  const result = await finished(project.start('vitest/vitest.mjs', ['bench', '--run', '--reporter=cer']))
  expectRefusal(result, 'Only tests can be recorded')
})

onEachVitest((vitest) => {
  test('a misspelt target gets the nearest names, but only with the reporter on', async () => {
    const project = createProject({ vitest, files: PROGRAM, options: { targets: ['duoble'] } })
    expectRefusal(
      await project.record(),
      'The target "duoble" fits no function. The nearest names are:\n  math.js#double',
    )
    expect((await project.vitest(['a.test'])).code).toBe(0)
  })

  test('a run without the module runner is refused', async () => {
    const settings = { experimental: { viteModuleRunner: false } }
    const project = createProject({ vitest, files: PROGRAM, options: { targets: ['double'] }, test: settings })
    expectRefusal(await project.record(), 'With `experimental.viteModuleRunner: false`')
    expect((await project.vitest(['a.test'])).code).toBe(0)
  })

  test("a syntax error gets Vitest's own message", async () => {
    const project = createProject({
      vitest,
      options: { targets: ['math.ts#double'] },
      files: { 'math.ts': `${MATH}const = 1`, 'a.test.js': testFile({ one: '' }, "import './math.ts'") },
    })
    const [plain, recorded] = [await project.vitest(), await project.record()]
    expect(plain.stderr).toContain('math.ts:3')
    const note = 'vitest-cer: The target "math.ts#double" has no report, since math.ts has a syntax error.\n'
    expect(recorded.stderr).toBe(plain.stderr + note)
    expect(recorded.code).toBe(1)
    expect(project.profile().complete).toBe(false)
  })
})

test.for(['3.0', '3.2', '4.0'])('Vitest %s is refused, and runs as ever without the reporter', async (vitest) => {
  const project = createProject({ vitest, files: PROGRAM, options: { targets: ['double'] } })
  const { code, output } = await project.record()
  expect(output).toContain(`vitest-cer: Vitest 4.1 or later is needed, but this is Vitest ${vitest}.`)
  expect(code).toBe(1)
  const plain = await project.vitest(['a.test'])
  expect(plain.code, plain.output).toBe(0)
})
