import { spawnSync } from 'node:child_process'
import { globSync } from 'tinyglobby'
import { beforeAll, expect, test } from 'vitest'
import { RerunCommands } from '../../reporter/analysis/rerun-command.ts'
import { userEnvironment } from '../support/install.ts'
import { config, createProject, NODE_24, onEachVitest, tally } from '../support/project.ts'

const SECRET = 'Zq7-4711'

const TESTS = `import { appendFileSync } from 'node:fs'
import { afterEach, describe, test } from 'vitest'
import { verify } from '../verify.js'
afterEach(({ task }) => appendFileSync('ran', task.id + '\\n'))
const { TOKEN } = process.env
const check = () => verify(51.507351)
test.each(['guest', TOKEN, TOKEN + 2])('accepts %s', check)
test.for([{ user: 'ann', key: TOKEN }])('row %#: $user has $key', check)
test.each([[[1, 2], { a: 'b' }]])('prints %j and %o', check)
test(\`GET /users/\${TOKEN}/name\`, check)
test('joins ' + ['pass', 'word'].join(' '), check)
test('it\\'s escaped', check)
describe(TOKEN, () => test(verify.name, check))
test('twin', check)
test('twin', () => { check(); check() })
test('twin (2)', check)`

onEachVitest((vitest) => {
  let project: ReturnType<typeof createProject>
  let output: string
  const env = { TOKEN: SECRET }
  beforeAll(async () => {
    if (vitest >= 5 && !NODE_24) return
    const files = {
      'my app/unit.config.mjs': config({ targets: ['verify'], trace: true }, { include: ['*.check.js'] }),
      'my app/verify.js': 'export function verify(token) {}',
      'my app/checks/a.check.js': TESTS,
    }
    project = createProject({ vitest, files })
    const places = ['--root=my app', '--config=unit.config.mjs', '--dir=my app/checks']
    ;({ output } = await project.record([...places, '--reporter=blob'], { env }))
  })
  const profile = () => project.profile('my app/cer-report')

  test('titles keep what their file says, and namesakes count apart', () => {
    expect(tally(profile().targets[0].tests)).toEqual({
      'accepts guest': 1,
      'accepts …': 1,
      'accepts … (2)': 1,
      [vitest === 4 ? "row 0: 'ann' has …" : 'row 0: ann has …']: 1,
      "prints [1,2] and { a: 'b' }": 1,
      'GET /users/…/name': 1,
      'joins …': 1,
      "it's escaped": 1,
      '… > verify': 1,
      twin: 1,
      'twin (3)': 2,
      'twin (2)': 1,
    })
  })

  test('neither a token in a title nor the digits of a latitude reach any output of ours', () => {
    const written = globSync('my app/cer-report/*', { cwd: project.root })
    expect(written).toContain('my app/cer-report/trace.xml')
    for (const text of [output, ...written.map(project.read)]) expect(text).not.toMatch(/Zq7|51\.507/)
  })

  test.for([
    ['accepts … (2)', '2'],
    ['… > verify', '8_0'],
    ['twin (3)', '10'],
    ["it's escaped", '7'],
  ])('the command for “%s”, pasted where the run was started, runs that test alone', ([name, place]) => {
    const command = new RerunCommands(profile()).for(profile().tests.find((each) => each.name === name))
    project.write({ ran: '' })
    const shell = { cwd: project.root, env: { ...userEnvironment(vitest >= 5 ? NODE_24 : undefined), ...env } }
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { ...shell, encoding: 'utf8' })
    expect(status, command + stdout + stderr).toBe(0)
    expect(project.read('ran').replace(/^[^_]*_/, '')).toBe(`${place}\n`)
  })

  test.for([
    [['b.test.js', '1'], 2, 'b.test.js is no test file of any project.'],
    [['a.test.js', '0'], 2, '"0" is no position'],
    [['a.test.js', '2'], 2, 'a.test.js has no test at position 2.'],
    [['a.test.js', '1'], 1, 'Error: broken'],
  ] as const)('rerun %j ends with %i', async ([args, code, message]) => {
    project.write({ 'a.test.js': "import { test } from 'vitest'\ntest('a', () => { throw new Error('broken') })" })
    expect(await project.cli(['rerun', ...args])).toMatchObject({ code, stderr: expect.stringContaining(message) })
  })
})
