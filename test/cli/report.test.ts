import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { createProject, finished } from '../support/project.ts'
import { contentsOf } from '../support/scratch.ts'
import { program, sections } from './program.ts'

let project: ReturnType<typeof createProject>

beforeAll(async () => {
  const own = `import { cer } from 'vitest-cer'\nimport sections from './sections.mjs'
    export default { plugins: [cer({ targets: ['src/maths.ts#*'], sections })] }`
  project = createProject({ files: { ...program, ...sections, 'vitest.config.mjs': own } })
  for (const shard of [1, 2]) {
    await project.record([`--shard=${shard}/2`])
    fs.renameSync(project.path('cer-report'), project.path(`shard-${shard}`))
  }
  const { code, output } = await project.record()
  if (code !== 0) throw new Error(output)
})

test.each(['json', 'xml'])('from profile.%s, every file equals that of the run', async (format) => {
  const { code } = await project.cli([
    'report',
    `cer-report/profile.${format}`,
    '--out-dir',
    format,
    '--sections',
    'sections.mjs',
  ])
  expect(code).toBe(0)
  const files = contentsOf(project.path(format))
  expect(files).toEqual(contentsOf(project.path('cer-report')))
  expect(files[project.target('src/maths.ts#twice').report]).toContain('My own count is 3.')
})

test('shards merge to the counts of one run, and to a complete profile', async () => {
  const { stdout } = await project.cli(['report', 'shard-1/profile.json', 'shard-2/profile.xml', '--format', 'json'])
  const untimed = (text: string) =>
    JSON.parse(text, (key, value) => (key === 'time' || key.endsWith('Ms') ? undefined : value))
  expect(untimed(stdout)).toEqual(untimed(project.read('cer-report/profile.json')))
  expect(project.profile('shard-1').complete).toBe(false)
})

test.each([
  ['markdown', 'report.md', /^# .*countdown/],
  ['text', 'report.txt', /`countdown` was called 4 times/],
  ['xml', 'profile.xml', /^<\?xml/],
])('%s is printed, or written to the folder', async (format, name, pattern) => {
  const args = ['report', 'cer-report/profile.json', '--format', format]
  const { stdout } = await project.cli(args)
  expect(stdout).toMatch(pattern)
  const write = async () => (await project.cli([...args, '--out-dir', 'formats'])).code
  expect([await write(), await write()]).toEqual([0, 0])
  expect(project.read(`formats/${name}`)).toContain(stdout.trimEnd())
})

describe('bad input gets one message, and harms nothing', () => {
  const good = 'cer-report/profile.json'
  beforeAll(() => {
    const text = project.read('shard-1/profile.json')
    project.write({
      'cut.json': text.slice(0, 900),
      'edited.json': text.replace('n * 2', 'n + n'),
      'wrong.mjs': 'export default 1',
    })
  })

  test.each([
    [['none.json'], 'Cannot read none.json: no such file or directory.'],
    [['cut.json'], 'Cannot read cut.json. It is cut short'],
    [
      ['edited.json', 'shard-2/profile.json'],
      'Cannot merge edited.json and shard-2/profile.json. They hold different source text for src/maths.ts#twice',
    ],
    [['shard-1/profile.json', 'shard-1/profile.xml'], 'They hold the same run'],
    [[good, 'shard-1/profile.json'], `would replace the run that ${good} is part of`],
    [[good, '--test', 'refuses'], 'only a trace'],
    [[good, '--format', 'pdf'], '--format must be one of html, markdown, text, brief, summary, json, xml, not "pdf"'],
    [[good, '--sections', 'wrong.mjs'], 'must be a list of sections'],
    [[good, '--colour'], "Unknown option '--colour'"],
    [[], 'An argument is missing'],
  ])('%j', async (args, cause) => {
    const before = contentsOf(project.path('cer-report'))
    const { code, stdout, stderr } = await project.cli(['report', ...args])
    expect({ code, stdout }).toEqual({ code: 2, stdout: '' })
    expect(stderr).toMatch(/^(?:Reading .*\n)*vitest-cer: .*\n(?:Usage: .*\n)?$/)
    expect(stderr).toContain(cause)
    expect(contentsOf(project.path('cer-report'))).toEqual(before)
  })
})

test('the API and the schema are exported', async () => {
  project.write({
    'use.mjs': `import { createRequire } from 'node:module'
      import { mergeProfiles, readProfile } from 'vitest-cer/profile'
      const { required } = createRequire(import.meta.url)('vitest-cer/profile.schema.json')
      const { targets } = mergeProfiles([readProfile('shard-1/profile.json'), readProfile('shard-2/profile.xml')])
      console.log(required.includes('targets'), targets.map(({ calls }) => calls).join())`,
  })
  const { output } = await finished(project.start(`../${project.root.split(/[\\/]/).at(-1)}/use.mjs`, []))
  expect(output).toBe('true 4,1,3\n')
})

describe('--target', () => {
  const picked = async (...targets) => {
    const flags = targets.flatMap((target) => ['--target', target])
    const { stdout } = await project.cli(['report', 'cer-report/profile.json', '--format', 'json', ...flags])
    return JSON.parse(stdout).targets.map(({ id }) => id.split('#')[1])
  }

  test('takes names, paths and exclusions', async () => {
    expect(await picked('twice', 'src/*.ts#count*')).toEqual(['countdown', 'twice'])
    expect(await picked('src#*', '!twice')).toEqual((await picked('*')).filter((name) => name !== 'twice'))
  })

  test('gives a function in about ten lines', async () => {
    const { stdout } = await project.cli([
      'report',
      'cer-report/profile.json',
      '--target',
      'countdown',
      '--format',
      'brief',
    ])
    expect(stdout).toMatch(/^src\/maths.ts#countdown\n\n`countdown` was called 4 times/)
    expect(stdout.split('\n').length).toBeLessThanOrEqual(12)
  })

  test('does not replace the run with a part of it', async () => {
    const { code, stderr } = await project.cli(['report', 'cer-report/profile.json', '--target', 'twice'])
    expect([code, stderr]).toEqual([2, expect.stringContaining('would replace the run')])
  })
})

test.each([
  ['report', '--format=text', '--target=quadrupel'],
  ['diff', '--left=twice', '--right=quadrupel'],
])('%s lists the nearest names for a mistyped one', async (command, ...flags) => {
  const { code, stderr } = await project.cli([command, 'cer-report/profile.json', ...flags])
  expect([code, stderr]).toEqual([2, expect.stringContaining('The nearest names are:\n  src/maths.ts#quadruple\n')])
})

test.runIf(fs.existsSync('/dev/full'))('a full disk is told without a stack trace', () => {
  const args = [
    project.path('../node_modules/vitest-cer/dist/cli.js'),
    'report',
    'cer-report/profile.json',
    '--format=json',
  ]
  const full = fs.openSync('/dev/full', 'w')
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: project.root,
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  })
  fs.closeSync(full)
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^vitest-cer: Cannot write to standard output: ENOSPC.*\n$/),
  ])
})
