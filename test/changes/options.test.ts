import { describe, expect, test } from 'vitest'
import { parseOptions } from '../../plugin/options.ts'
import { config, createProject, onEachVitest } from '../support/project.ts'
import { repositoryIn } from './repository.ts'

const files = {
  'count.ts': `export const count = (n: number): number => (n > 0 ? Math.abs(1) + count(n - 1) : 0)
export const unused = () => 1
export const other = () => 1
`,
  'count.test.ts': `import { test } from 'vitest'
import { count } from './count.ts'
import { start } from './helper.ts'
test('counts down', () => void count(start()))
`,
  'helper.ts': `import { vi } from 'vitest'\nexport const start = vi.fn(() => 4)\n`,
  'zero.test.ts': `import { test } from 'vitest'\nimport { count } from './count.ts'\ntest('zero', () => void count(0))\n`,
}

describe('budgets', () => {
  test('that are broken fail the run, each with its sentence, and the pages are still written', async () => {
    const budgets = {
      count: { maxDepth: 3, maxOutgoingPerCall: 1 },
      '*': { maxDepth: 9 },
      unused: { mustBeReached: true },
    }
    const project = createProject({ files, options: { budgets } })
    const { code, stderr } = await project.record()
    expect(stderr).toContain('`count` recursed 4 levels deep in “counts down”, but its budget is `maxDepth: 3`.')
    expect(stderr).toContain(
      '`count` made 8 calls in 6 executions, or about 1.33 per call, but its budget is `maxOutgoingPerCall: 1`.',
    )
    expect(stderr).toContain('`unused` was never called, but its budget is `mustBeReached: true`.')
    expect(code).toBe(1)
    expect(project.exists('cer-report/index.html')).toBe(true)
  })

  test('are judged on merged shards as on one run', async () => {
    const budgets = { count: { maxDepth: 4 }, unused: { mustBeReached: true } }
    const project = createProject({ files, options: { budgets } })
    for (const shard of ['1/2', '2/2'])
      expect((await project.record(['--reporter=blob', `--shard=${shard}`])).code).toBe(0)
    const { code, stderr } = await project.record(['--merge-reports'])
    expect(stderr.trim()).toBe('vitest-cer: `unused` was never called, but its budget is `mustBeReached: true`.')
    expect(code).toBe(1)
    const { files: loaded, tests } = project.profile()
    await project.record()
    expect(project.profile()).toMatchObject({
      files: loaded,
      tests: tests.map((each) => ({ ...each, durationMs: expect.any(Number) })),
    })
  })

  test.for([
    [{ parse: { depth: 3 } }, 'Unknown option "budgets.parse.depth". The options are maxDepth,'],
    [{ parse: { maxDepth: -1 } }, 'The option "budgets.parse.maxDepth" must be 0 or more, but is -1.'],
    [{ parse: 3 }, 'The option "budgets.parse" must be an object of limits'],
  ])('%j is refused', ([budgets, message]) => {
    expect(() => parseOptions({ budgets })).toThrow(message)
  })
})

test('a route is a target through changed and through a budget', async () => {
  const routes = (status) => `export const routes = new Map()
routes.set('/up', () => ${status})
routes.set('/down', () => 503)
`
  const project = createProject({
    files: {
      'routes.ts': routes(200),
      'up.test.ts': `import { test } from 'vitest'\nimport { routes } from './routes.ts'\ntest('up', () => void routes.get('/up')())`,
    },
    options: { changed: 'main', budgets: { 'routes.ts:3': { mustBeReached: true } } },
  })
  const { git, commit, write } = repositoryIn(project.root)
  commit()
  git('switch', '--create', 'feature')
  write({ 'routes.ts': routes(204) })
  expect((await project.record()).stderr).toContain("`routes.set('/down')` was never called, but its budget")
  expect(project.target("routes.ts#routes.set('/up')").calls).toBe(1)
})

test('changed makes targets of what differs, less the exclusions, and of nothing if nothing does', async () => {
  const project = createProject({ files, options: { changed: 'main', targets: ['!other'] } })
  const { git, commit, write } = repositoryIn(project.root)
  commit()
  git('switch', '--create', 'feature')
  expect((await project.record()).code).toBe(0)
  expect(project.profile().targets).toEqual([])

  write({ 'count.ts': files['count.ts'].replace('n > 0', 'n > 1').replace('other = () => 1', 'other = () => 2') })
  await project.record()
  expect(project.profile().targets).toMatchObject([{ id: 'count.ts#count', calls: 5 }])

  write({ 'vitest.config.mjs': config({ changed: 'mian' }) })
  const { code, output } = await project.record()
  expect(output).toContain('git does not know "mian" here.')
  expect(code).toBe(1)
})

onEachVitest((vitest) => {
  test('real profiles tell comments, an edited helper and edited code apart', async () => {
    const project = createProject({ files, vitest, options: { targets: ['count'] } })
    await project.record()
    project.write({ 'base.json': project.read('cer-report/profile.json') })
    async function after(edits) {
      project.write({ ...files, ...edits })
      await project.record()
      const { code, stdout } = await project.cli(['diff', 'base.json', 'cer-report/profile.json', '--format', 'json'])
      expect(code).toBe(0)
      return JSON.parse(stdout)
    }

    const commented = Object.entries(files).map(([name, text]) => [name, `// A note.\n\n${text}`])
    expect(await after(Object.fromEntries(commented))).toMatchObject({
      verdict: 'unchanged',
      sourceDiffers: false,
      tests: { same: 2 },
    })
    expect(await after({ 'helper.ts': files['helper.ts'].replace('4', '6') })).toMatchObject({
      verdict: 'tests-changed',
      tests: { same: 1, edited: 1 },
    })
    expect(await after({ 'count.ts': files['count.ts'].replace('n - 1', 'n - 2') })).toMatchObject({
      verdict: 'changed',
      functions: [{ onSameTests: { base: { calls: 6, deepest: 4 }, head: { calls: 4, deepest: 2 } } }],
    })
  })
})
