// zod ships its source and its tests, which makes it a real suite that any clone can install.
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { config, createProject } from '../support/project.ts'
import { againstIstanbul, unconfirmedCalls } from './istanbul.ts'

const PACKAGES = ['zod@4.6.7', '@vitest/coverage-istanbul@4']
const RESOLVE = `ssr: { resolve: { conditions: ['@zod/source'] } }`
/** These import packages that zod does not ship with. */
const UNRUNNABLE = '**/{file,redos,to-json-schema,polyfill-collision,treeshake}.test.ts'

function zod(targets, include) {
  const project = createProject({ packages: PACKAGES })
  for (const name of ['src', 'package.json']) {
    fs.cpSync(project.path(`../node_modules/zod/${name}`), project.path(name), { recursive: true })
  }
  // Two runs can only be held against each other if they get the same bytes.
  const strings = 'src/v4/classic/tests/string.test.ts'
  const steadyBytes = "const randomBytes = (size: number) => Buffer.alloc(size, 'the same in each run???')"
  project.write({ [strings]: project.read(strings).replace(/import \{ randomBytes \}.*/, steadyBytes) })
  const coverage = { provider: 'istanbul', reporter: ['json'], reportOnFailure: true }
  // Some tests import all of zod, and other test files compete for the cores meanwhile.
  const settings = { include, exclude: [UNRUNNABLE], coverage, testTimeout: 60_000 }
  project.write({ 'vitest.config.mjs': config({ targets }, settings, RESOLVE) })
  return project
}

async function outcomes(project, args) {
  await project.vitest([...args, '--reporter=json', '--outputFile=results.json'])
  const { testResults } = JSON.parse(project.read('results.json'))
  return testResults
    .flatMap(({ name, status, assertionResults }) => [
      `${name}: ${status}`,
      ...assertionResults.map((result) => `${name} > ${result.fullName}: ${result.status}`),
    ])
    .sort()
}

const coverageOf = (project) => JSON.parse(project.read('coverage/coverage-final.json'))

describe('zod', { timeout: 900_000 }, () => {
  test('two targets have the counts that Istanbul finds, and pages that say so', async () => {
    const targets = ['src/v4/core/schemas.ts#mergeValues', 'src/v4/core/util.ts#isPlainObject']
    const project = zod(targets, ['src/v4/classic/tests/{intersection,record,object}.test.ts'])
    expect((await project.vitest(['--coverage'])).code).toBe(0)
    const { code, output } = await project.record()
    expect(code, output).toBe(0)

    const [mergeValues, isPlainObject] = targets.map(project.target)
    for (const { id, calls } of [mergeValues, isPlainObject]) {
      const { fnMap, f } = coverageOf(project)[project.path(id.split('#')[0])]
      expect(calls).toBe(f[Object.keys(fnMap).find((key) => id.endsWith(`#${fnMap[key].name}`))])
    }
    expect(mergeValues.recursion.direct).toBeGreaterThan(0)
    expect(isPlainObject.callers).toContainEqual(expect.objectContaining({ id: mergeValues.id }))
    expect(output).toContain(`\`mergeValues\` was called ${mergeValues.calls} times`)
  })

  test('with every function as a target, each test ends as before and the counts are Istanbul’s', async () => {
    const project = zod(['src/v4/{core,classic}/**#*', '!**/tests/**#*'], ['src/v4/{core,classic}/**/*.test.ts'])
    const before = await outcomes(project, ['--coverage'])
    expect(await outcomes(project, ['--reporter=cer'])).toEqual(before)
    expect(before.filter((line) => line.endsWith(': passed')).length).toBeGreaterThan(1800)

    const { targets, complete } = project.profile()
    expect(complete).toBe(true)
    expect(targets.filter(({ calls }) => calls > 0).length).toBeGreaterThan(1000)
    expect(targets.filter(({ notRecorded }) => notRecorded).map(({ id }) => id)).toEqual([])
    const { differences, compared } = againstIstanbul(project.profile(), coverageOf(project), project)
    expect.soft(differences).toEqual([])
    expect(Math.min(...Object.values(compared))).toBeGreaterThan(1400)
    const { unconfirmed, listed } = unconfirmedCalls(project.profile())
    expect(unconfirmed).toEqual([])
    expect(listed).toBeGreaterThan(1500)
  })
})
