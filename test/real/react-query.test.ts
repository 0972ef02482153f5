import { expect, test } from 'vitest'
import { config, createProject } from '../support/project.ts'
import { againstIstanbul, unconfirmedCalls } from './istanbul.ts'
import { addReactQuery, REACT_QUERY_PACKAGES } from './react-query.ts'

test(
  'with every function of a React library as a target, the counts are Istanbul’s',
  { timeout: 600_000 },
  async () => {
    const project = createProject({ packages: REACT_QUERY_PACKAGES })
    const settings = {
      ...addReactQuery(project),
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
