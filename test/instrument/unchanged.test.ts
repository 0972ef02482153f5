// The fixture's tests note what they see. With every function as a target, they must see the same.
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { describe, expect, test } from 'vitest'
import { COVERAGE_PACKAGES, runWithCoverage } from '../oracle/coverage.ts'
import { callersOf, createProject, tally } from '../support/project.ts'
import { messageFiles } from './message-cases.ts'

const FIXTURE = path.join(import.meta.dirname, 'fixtures/unchanged')
const read = (name) => fs.readFileSync(path.join(FIXTURE, name), 'utf8')

/** The same code also goes through the TypeScript compiler, and through it with other settings. */
const VARIANTS = {
  'names.ts': read('names.js'),
  'names-ts.test.js': read('names.test.js').replace('names.js', 'names.ts'),
  'texts.ts': read('texts.js'),
  'texts-ts.test.js': read('texts.test.js').replace('texts.js', 'texts.ts'),
  'hints.ts': read('hints.js'),
  'hints-ts.test.js': read('hints.test.js').replace('hints.js', 'hints.ts'),
  ...Object.fromEntries(
    ['typescript.ts', 'typescript.test.ts', 'only-types.ts'].map((name) => [
      `legacy/${name}`,
      read(`standard/${name}`),
    ]),
  ),
}

function createFixture(packages, files = {}) {
  const options = { targets: ['**#*', '!note.js#*', '!bystander.js#*', '!*.test.*#*'] }
  return createProject({ from: FIXTURE, files: { ...VARIANTS, ...files }, options, packages, test: { pool: 'forks' } })
}

async function observe(project, run, args: string[] = []) {
  const { code, output } = await run([...args, '--update'])
  expect(code, output).toBe(0)
  const written = globSync(['**/*.log', 'snapshot*.ts'], { cwd: project.root }).sort()
  const lines = written.flatMap((file) =>
    project
      .read(file)
      .split('\n')
      .map((line) => `${file}: ${line}`),
  )
  for (const file of written) fs.rmSync(project.path(file))
  fs.cpSync(FIXTURE, project.root, { recursive: true })
  return lines
}

/** Vite 7 renames variables and maps calls loosely. */
function comparable(lines, vite) {
  if (vite === 8) return lines
  return lines.map((line) => line.replaceAll('hidden2', 'hidden').replace(/at [^"]*?(names\S*?:\d+):\d+\)?/g, '$1'))
}

describe.for([8, 7])('with Vite %i', (vite) => {
  test('results, messages, stacks and inline snapshots are the same when recorded', async () => {
    const packages = vite === 8 ? COVERAGE_PACKAGES : [`vite@${vite}`]
    const project = createFixture(packages, { ...messageFiles('js'), ...messageFiles('ts') })
    const plain = await observe(project, project.vitest)
    const recorded = await observe(project, project.record)
    expect(plain.length).toBeGreaterThan(1000)
    expect(recorded.filter((line) => line.includes('__cer'))).toEqual([])
    expect(comparable(recorded, vite)).toEqual(comparable(plain, vite))

    expect(project.profile().targets.filter(({ notRecorded }) => notRecorded)).toEqual([])
    expect(project.target('watched.js#busy').calls).toBe(60 + 60 + 4 + 2 + 10)
    for (const folder of ['standard', 'legacy']) {
      expect(callersOf(project.target(`${folder}/typescript.ts#Base.constructor`))).toEqual({
        'Derived.constructor': 1,
        'Late.constructor': 1,
        'Shadowed.constructor': 1,
      })
      const { callees, uncountedLines } = project.target(`${folder}/typescript.ts#Late.constructor`)
      // Vite 7 turns a late `super()` into a call of a helper of its own.
      expect([tally(callees), uncountedLines]).toEqual(
        vite === 8 ? [{ 'Base.constructor': 1, step: 3 }, []] : [{ step: 3 }, [39]],
      )
    }
  })
})

test('they are the same when single executions are observed', async () => {
  const project = createFixture(COVERAGE_PACKAGES, { ...messageFiles('js'), ...messageFiles('ts') })
  const plain = await observe(project, project.vitest)
  expect(await observe(project, (args) => project.cli(['explain', '--failed', '--', ...args]))).toEqual(plain)
  expect(
    await observe(project, (args) => project.cli(['run', '**#*', '!note.js#*', '--trace', '--', ...args])),
  ).toEqual(plain)
})

test.for(['v8', 'istanbul'])(
  '%s coverage is the same when recorded, hints to ignore code included',
  async (provider) => {
    const project = createFixture(COVERAGE_PACKAGES)
    // Text that Istanbul has edited runs nowhere else.
    const files = ['hints', 'names', 'typescript', 'decorated', ...(provider === 'v8' ? ['sent'] : [])]
    const plain = await runWithCoverage(project, provider, ...files)
    const recorded = await runWithCoverage(project, provider, '--reporter=cer', ...files)
    expect(recorded.totals).toEqual(plain.totals)
  },
)

test.for(['v8', 'istanbul'])('the text of a function is the same when recorded under %s coverage', async (provider) => {
  const project = createFixture(COVERAGE_PACKAGES)
  const args = ['texts', '--coverage.enabled', `--coverage.provider=${provider}`]
  const plain = await observe(project, project.vitest, args)
  expect(plain.length).toBeGreaterThan(50)
  expect(await observe(project, project.record, args)).toEqual(plain)
})
