import { beforeAll, expect, test } from 'vitest'
import { createProject } from '../support/project.ts'
import { program } from './program.ts'

let project: ReturnType<typeof createProject>
beforeAll(() => {
  project = createProject({
    files: {
      ...program,
      'app/[...id]/bank.js': 'export class Account {\n  #add() {}\n  get balance() {}\n}',
      'test/fakes.js': 'export function fakeUser() {}',
      'web/routes.js': "app.get('/users', () =>\n  users.map((user) => user.name),\n)",
    },
  })
})

const maths = ['twice', 'quadruple', 'countdown'].map((name) => `src/maths.ts#${name}`)
const bank = ['#add', 'get balance'].map((name) => `app/[...id]/bank.js#Account.${name}`)
const route = "web/routes.js#app.get('/users')"

test.each([
  [[], [...bank, ...maths, route]],
  [['web/routes.js:1'], [route]],
  [['fake', '--tests'], ['test/fakes.js#fakeUser']],
  [['test'], ['test/fakes.js#fakeUser']],
  [['src'], maths],
  [['./src/maths.ts'], maths],
  [['app/[...id]'], bank],
  [['**/*.js'], [...bank, route]],
  [['down'], [maths[2]]],
  [['#add'], [bank[0]]],
  [['Account.*'], bank],
  [['src/**#{twice,countdown}'], [maths[0], maths[2]]],
  [['quad', '--lines', '--root', 'src'], ['maths.ts#quadruple\t4']],
])('list %j', async (args, lines) => {
  expect(await project.cli(['list', ...args])).toMatchObject({ code: 0, stdout: `${lines.join('\n')}\n` })
})

test('a pattern that fits nothing gets the nearest names', async () => {
  expect(await project.cli(['list', 'twise'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(maths[0]),
  })
})

test.each([
  [['src/maths.ts/x'], 'fits no function'],
  [['x'.repeat(300)], 'fits no function'],
  [['--root', 'src/maths.ts'], 'There is no folder src/maths.ts.'],
  [['fake'], 'Only functions in test files fit "fake". Add --tests'],
])('a pattern that lists nothing gets a message: %#', async (args, cause) => {
  expect(await project.cli(['list', ...args])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  })
})

test('a name cannot steer the terminal', async () => {
  const odd = createProject({ files: { 'a.js': String.raw`export const keys = { '\x1B[2J\u202E'() {} }` } })
  expect((await odd.cli(['list'])).stdout).toBe('a.js#keys.\\u001b[2J\\u202e\n')
})

test('each command that the help names has a help of its own', async () => {
  const { code, stdout } = await project.cli(['--help'])
  const names = [...stdout.matchAll(/^ {2}(\w+) /gm)].map(([, name]) => name)
  expect({ code, names }).toEqual({ code: 0, names: expect.arrayContaining(['run', 'list', 'report', 'trace']) })
  for (const name of names) {
    expect(await project.cli([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining(`Usage: vitest-cer ${name} `),
    })
  }
})

test('the version, and an unknown command', async () => {
  expect((await project.cli(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/)
  expect(await project.cli(['lsit'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Unknown command "lsit"'),
  })
})
