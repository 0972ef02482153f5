// This release of TanStack Query ships its source and its tests: hooks, effects, listeners and chains of promises.
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { config, createProject } from '../support/project.ts'
import { againstIstanbul, unconfirmedCalls } from './istanbul.ts'

const PACKAGES = [
  '@tanstack/react-query@5.28.4',
  '@testing-library/react@14.3.1',
  '@testing-library/jest-dom@6.4.2',
  '@vitest/coverage-istanbul@4',
  'jsdom@26',
  'react@18.2.0',
  'react-dom@18.2.0',
  'react-error-boundary@4.0.13',
]

test(
  'with every function of a React library as a target, the counts are Istanbul’s',
  { timeout: 600_000 },
  async () => {
    const project = createProject({
      packages: PACKAGES,
      files: {
        'setup.ts': `import '@testing-library/jest-dom/vitest'
import { cleanup } from '@testing-library/react'
import { afterEach } from 'vitest'
afterEach(cleanup)`,
        'tsconfig.json': '{ "compilerOptions": { "jsx": "react-jsx" } }',
      },
    })
    for (const name of ['react-query', 'query-core']) {
      fs.cpSync(project.path(`../node_modules/@tanstack/${name}/src`), project.path(name), { recursive: true })
    }
    const settings = {
      include: ['react-query/__tests__/{useMutation,useQueries,useIsFetching,HydrationBoundary,suspense}.test.tsx'],
      environment: 'jsdom',
      setupFiles: ['setup.ts'],
      alias: { '@tanstack/query-core': project.path('query-core/index.ts') },
      coverage: { provider: 'istanbul', reporter: ['json'], reportOnFailure: true },
    }
    project.write({ 'vitest.config.mjs': config({ targets: ['{react-query,query-core}/*#*'] }, settings) })
    // Its tests wait on real timers, so no two runs take quite the same branches. Both count the same run.
    await project.record(['--coverage'])
    const profile = project.profile()
    expect(profile.tests.filter(({ state }) => state === 'passed').length).toBeGreaterThan(50)
    expect(profile.targets.filter(({ notRecorded }) => notRecorded).map(({ id }) => id)).toEqual([])

    const { differences, compared } = againstIstanbul(
      profile,
      JSON.parse(project.read('coverage/coverage-final.json')),
      project,
    )
    expect.soft(differences).toEqual([])
    expect(Math.min(...Object.values(compared))).toBeGreaterThan(300)
    const { unconfirmed, listed } = unconfirmedCalls(profile)
    expect(unconfirmed).toEqual([])
    expect(listed).toBeGreaterThan(200)
  },
)
