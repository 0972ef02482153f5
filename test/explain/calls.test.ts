// Many kinds of program, all explained by one run in each format.
import fs from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { onEachVitest } from '../support/project.ts'
import { cartProject, kindsProject, shapeOf } from './projects.ts'

let project, json, text

beforeAll(async () => {
  project = kindsProject()
  const all = JSON.parse((await project.cli(['explain', '--failed', '--format', 'json'])).stdout)
  json = Object.fromEntries(all.map((each) => [each.test.name, each]))
  const parts = (await project.cli(['explain', '--failed'])).stdout.split(/^(?=.+\n═+\n)/m)
  text = Object.fromEntries(parts.map((part) => [part.split('\n')[0], part]))
})

const SHAPES = [
  ['overlapping', 'both(slow(wait left) quick(wait right))'],
  ['then', 'chained(left)'],
  ['fake timer', 'later(right)'],
  ['after an older promise', 'keep'],
  ['generators', 'pairs(pair(right) left)'],
  ['for await', 'drink(slowly(left) right left)'],
  ['rejection', 'recover(refuse(wait) left)'],
  ['side by side > first', 'both(slow(wait left) quick(wait right))'],
  ['side by side > second', 'recover(refuse(wait) left)'],
]

test.for(SHAPES)('a call stands under the one that led to it: %s', ([name, shape]) => {
  expect(shapeOf(json[name].calls)).toBe(shape)
})

test.for([
  ['overlapping', 'both() → [1, 2]'],
  ['changed later', "drain(['first']) → undefined"],
  ['generators', 'pair(7) yielded [7, 2]'],
  ['classes', 'new Box(2) → Box { size: 2 }'],
  ['classes', 'Box.grow({ by: 1 }) → 3'],
  ['rejection', "`refuse` (src/kinds.ts:54) threw `TypeError('refused')`, which ended in `recover`."],
  ['many', 'It made 200,001 calls to 2 functions'],
  ['many', "⋯ 77,774 calls to check --focus check ├ check(77777) threw RangeError('not 77777')"],
  ['many', '⋯ 122,221 calls to check --focus check └ check(199999) → 199999'],
  ['deep', "descend(0) threw Error('at the bottom') suspect 1: thrown on line 32"],
  ['waits', 'At its end, `reply(7)` was still waiting.'],
  ['spins', 'so it was stopped.'],
  ['spins', 'At its end, `spin(2)` was still running.'],
  ['no body', 'The error was made at src/kinds.ts:91.'],
  ['two errors', '2 errors were thrown and caught on the way, the first from `reject`'],
  ['overflow', 'The error was thrown in `descend`'],
  ['slow', 'The call `crunch()` took'],
  ['secrets', "logIn('kim', '•••', { headers: Map { 'Authorization' => '•••' } })"],
  ['secrets', "send('kim:•••')"],
  ['secrets', "keep('•••', '/home?access_token=•••')"],
])('%s: %s', ([name, part]) => expect(text[name].replaceAll(/\s+/g, ' ')).toContain(part))

test('no call is left waiting by a stack overflow, and a module is no `this`', () => {
  expect(text.overflow).not.toMatch(/waiting|never ended/)
  expect(json.slow.calls[0]).not.toHaveProperty('this')
  expect(json.classes.calls[1].this).toBe('Box { size: 2 }')
})

test('each fits in 80 lines', () => {
  expect(Object.keys(text)).toEqual(Object.keys(json))
  expect(Math.max(...Object.values(text).map((each: any) => each.split('\n').length))).toBeLessThanOrEqual(80)
})

test('huge, cyclic and hostile values are cut short, and stay text', () => {
  expect(json.hostile.calls[0].arguments).toEqual([
    "{ name: '\\u001b[2J</script>```\u202e', ring: [circular] }",
    `'${'x'.repeat(120)}…'`,
    expect.stringMatching(/^\[(undefined, )+… 9999999\d\d more]$/),
    'Proxy',
  ])
  expect(text.hostile).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u)
})

test('no format holds a secret, or the start of one, and nothing is written', async () => {
  const page = await project.cli(['explain', 'secrets', '--format', 'html'])
  const focus = await project.cli(['explain', 'secrets', '--format', 'markdown', '--focus', 'logIn'])
  for (const output of [JSON.stringify(json.secrets), text.secrets, page.output, focus.output]) {
    expect(output).toContain('kim')
    expect(output).not.toMatch(/hunt|abcdabcd|tk_99/)
  }
  expect(fs.readdirSync(project.root).filter((name) => name !== 'node_modules')).toEqual(['kinds.test.ts', 'src'])
})

test('--reveal shows them', async () => {
  expect((await project.cli(['explain', 'secrets', '--reveal'])).stdout).toContain("send('kim:hunter2')")
})

test('a rejection that nobody handles is still reported, once', async () => {
  const other = kindsProject({
    files: {
      'kinds.test.ts': `import { test } from 'vitest'\nimport { shout } from './src/kinds'
test('heard late', async () => { const shouting = shout(); for (let i = 0; i < 9; i++) await 0; await shouting.catch(() => {}) })
test('unheard', async () => { shout(); await new Promise((done) => setTimeout(done, 20)) })`,
    },
  })
  const { code, stderr } = await other.cli(['explain', 'unheard'])
  expect([code, stderr]).toEqual([1, 'vitest-cer: An error was not handled: unheard\n'])
})

async function expectShapes(other, ...args: string[]) {
  const pattern = SHAPES.map(([name]) => `${name.split(' > ').at(-1)}$`).join('|')
  const { stdout, stderr } = await other.cli(['explain', '--failed', '--format', 'json', '--', '-t', pattern, ...args])
  const found = JSON.parse(stdout).map(({ test: { name }, calls }) => [name, shapeOf(calls)])
  expect(found, stderr).toEqual(SHAPES)
}

describe('set-ups', () => {
  test.for(['--pool=threads', '--pool=vmThreads', '--pool=vmForks', '--no-isolate'])('%s', (flag) =>
    expectShapes(project, flag),
  )

  onEachVitest((vitest) => {
    test('the module cache keeps plain and explained runs apart', async () => {
      const cache = vitest === 4 ? { experimental: { fsModuleCache: true } } : { fsModuleCache: true }
      const config = `export default { test: ${JSON.stringify(cache)} }`
      const cached = cartProject({ vitest, files: { 'vitest.config.mjs': config } })
      for (let round = 0; round < 2; round++) {
        expect((await cached.vitest()).output).toContain('1 failed | 2 passed')
        expect((await cached.cli(['explain', 'half'])).stdout).toContain("toCents('1.5') → 105")
      }
    })

    test('a project with a DOM', () => {
      const config = `export default { test: { projects: [{ test: { name: 'dom', environment: 'happy-dom' } }] } }`
      return expectShapes(kindsProject({ vitest, packages: ['happy-dom'], files: { 'vitest.config.mjs': config } }))
    })
  })
})
