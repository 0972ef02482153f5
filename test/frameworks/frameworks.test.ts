// Each project's tests pass only if its compiler saw the code as it was written. Its counts.txt was checked by hand.
import path from 'node:path'
import { expect, test } from 'vitest'
import { createProject, needsVitest } from '../support/project.ts'
import { listCounts } from './counts.ts'
import { COMPILERS, NUXT } from './packages.ts'

const NO_TELEMETRY = { env: { NUXT_TELEMETRY_DISABLED: '1', NG_CLI_ANALYTICS: 'false' } }

needsVitest(5)

test.for(['angular', 'auto-imports', 'macro', 'mobx', 'nest', 'nuxt', 'react-compiler', 'signals', 'solid'])(
  '%s',
  async (name) => {
    const from = path.join(import.meta.dirname, 'fixtures', name)
    const project = createProject({ from, vitest: 5, packages: name === 'nuxt' ? NUXT : COMPILERS })
    const outcomes = async (run) => {
      const { code, output } = await run(['--reporter=json', '--outputFile=results.json'], NO_TELEMETRY)
      const files = JSON.parse(project.read('results.json')).testResults
      expect(code, output + JSON.stringify(files)).toBe(0)
      return files.flatMap((file) => file.assertionResults.map(({ fullName, status }) => [fullName, status]))
    }
    const plain = await outcomes(project.vitest)
    expect(await outcomes(project.record)).toEqual(plain)
    await expect(listCounts(project.profile())).toMatchFileSnapshot(path.join(from, 'counts.txt'))
  },
)
