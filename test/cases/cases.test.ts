import { describe, expect, test } from 'vitest'
import { needsChromium } from '../support/chromium.ts'
import { onEachVitest } from '../support/project.ts'
import { browserConfig, frontEndPackages } from '../setups/front-end.ts'
import { CASES, createSuite } from './suites.ts'

async function check({ project, expectRightNumbers }, args: string[] = [], instead = {}) {
  const { code, output } = await project.record(args)
  expect(code, output).toBe(0)
  expectRightNumbers(instead)
}

onEachVitest((vitest) => {
  describe('each case has the right numbers', () => {
    let run
    const recordAll = async (suite) => ({ ...suite, ...(await suite.project.record()) })
    test.for(CASES)('%s', async (folder) => {
      const { code, output, expectRightNumbers } = await (run ??= recordAll(createSuite('.', { vitest })))
      expect(code, output).toBe(0)
      expectRightNumbers({}, `${folder}/`)
    })
  })

  test.for([
    '--pool=forks --no-isolate',
    '--pool=threads --no-isolate',
    '--pool=vmThreads',
    '--pool=vmForks --no-isolate',
    '--pool=threads',
  ])('so they all do with %s', (flags) => check(createSuite('.', { vitest }), [...flags.split(' '), '--maxWorkers=1']))

  test.for(['--environment=jsdom --pool=vmThreads', '--environment=happy-dom --no-isolate'])('and with %s', (flags) =>
    check(createSuite('.', { vitest, packages: frontEndPackages(vitest) }), [...flags.split(' '), '--maxWorkers=1']),
  )

  describe('in Chromium', () => {
    needsChromium()
    test('they are right, or marked as unknown', async () => {
      // These two need `node:vm` and `vi.resetModules`, which a browser lacks.
      const without = ['hard-ground/mocks', 'hard-ground/same-behaviour']
      const suite = createSuite('.', { vitest, without, packages: frontEndPackages(vitest) })
      suite.project.write({ 'vitest.config.mjs': browserConfig(suite.options) })
      const crawl = 'hard-ground/async-recursion/crawl.ts#crawl'
      const tick = 'behaviour/per-test/tick.ts#tick'
      await check(suite, [], {
        [crawl]: { callers: { '(test)': 2, follow: 4 }, indirect: 0, depths: [6, 3, 1] },
        [tick]: { tests: { alone: 1 } },
      })
      expect(suite.project.target(crawl).recursion.unsure).toBeGreaterThanOrEqual(4)
      expect(suite.project.target(tick).callsInUnknownTests).toBe(8)
    })
  })
})
