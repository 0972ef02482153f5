// Runs the project's own Vitest with every function watched, on as few test files as will do.
import type { PluginOption } from 'vite'
import type { TestCase, TestModule, TestSpecification, Vitest } from 'vitest/node'
import { CerError, isCerError } from '../../common/error.ts'
import { printable } from '../../common/safe-text.ts'
import type { ExplainSettings } from '../../plugin/protocol/explaining.ts'
import type { WatchedTest } from '../../reporter/explain/model.ts'
import { exitCodes } from '../command.ts'
import { commandPlugin } from '../run/command-plugin.ts'
import { inEveryProject } from '../run/projects.ts'
import { parseArguments } from '../run/record.ts'
import { loadUserVitest, startAlone } from '../run/user-vitest.ts'
import { fitting, likelyFiles, noneFits, type Query, severalFit } from './query.ts'
import { setUpExplainer, unwatchedFiles, WATCH_EVERYTHING } from './watch-everything.ts'
import { Watchdog } from './watchdog.ts'
import { faultsOf, watchedTest } from './watched-test.ts'

/** Finding names in this many files takes long enough to say so. */
const MANY_FILES = 10

export interface WatchedRun {
  root: string
  tests: WatchedTest[]
  /** What went wrong outside the tests, such as a file that did not load. */
  faults: string[]
}

/** Without a query it gives the tests that fail. `extra` makes further plugins for each project. */
export async function runWatched(
  settings: ExplainSettings,
  query: Query | undefined,
  vitestArguments: string[],
  extra: () => PluginOption = () => [],
): Promise<WatchedRun> {
  const user = await loadUserVitest(process.cwd())
  const { filter, options } = parseArguments(user, vitestArguments)
  const plugins = (): PluginOption => [extra(), commandPlugin(WATCH_EVERYTHING)]
  const watchdog = new Watchdog()
  const own = {
    watch: false,
    reporter: undefined,
    includeTaskLocation: true,
    bail: 0,
    coverage: { enabled: false },
    ui: false,
  }
  const restoreOutput = keepOutputClear()
  let vitest: Vitest | undefined
  try {
    vitest = await user.vitest.createVitest(
      'test',
      { ...options, ...own, reporters: [watchdog] },
      { plugins: [plugins(), inEveryProject(user, plugins)] },
    )
    setUpExplainer(vitest, settings)
    await startAlone(vitest)
    const files = outsideBrowsers(await vitest.getRelevantTestSpecifications(filter))
    const work = query ? runOne(vitest, query, files) : runAll(vitest, files)
    const run = await Promise.race([work, watchdog.barks.then(stuck)])
    for (const sentence of new Set(unwatchedFiles(vitest))) console.error(`vitest-cer: ${printable(sentence)}`)
    return run
  } catch (error) {
    if (isCerError(error)) throw error
    console.error('Vitest could not start.', error)
    // A server that started halfway would keep the process alive.
    return process.exit(exitCodes.failed)
  } finally {
    await vitest?.exit()
    restoreOutput()
  }
}

function outsideBrowsers(all: TestSpecification[]): TestSpecification[] {
  const files = all.filter(({ pool }) => pool !== 'browser')
  const reason = 'Tests that run in a browser cannot be explained'
  if (files.length === 0) throw new CerError(all.length > 0 ? `${reason}.` : 'Vitest finds no test file.')
  if (files.length < all.length) console.error(`vitest-cer: ${reason}, and are left out.`)
  return files
}

/** What a config or a test writes must not end up amid JSON or a page. */
function keepOutputClear(): () => void {
  Object.assign(process.stdout, { write: process.stderr.write.bind(process.stderr) })
  return () => Reflect.deleteProperty(process.stdout, 'write')
}

function stuck(seconds: number): never {
  throw new CerError(
    `No test has ended for ${seconds} s. One is stuck without a pause in code that is not watched, such as its own, ` +
      "a library's or a regular expression, so its calls cannot be read.",
  )
}

const testsIn = (modules: TestModule[]): TestCase[] => modules.flatMap(({ children }) => [...children.allTests()])

async function runAll(vitest: Vitest, files: TestSpecification[]): Promise<WatchedRun> {
  const { testModules, unhandledErrors } = await vitest.runTestSpecifications(files)
  const { root } = vitest.config
  const modules = testModules.toSorted((a, b) => (a.moduleId < b.moduleId ? -1 : 1))
  const failed = testsIn(modules).filter((test) => test.result().state === 'failed')
  return {
    root,
    tests: failed.map((test) => watchedTest(root, test)),
    faults: faultsOf(root, modules, unhandledErrors),
  }
}

/** The test's whole file runs, since a test may build on those before it, and suspects come from comparing them. */
async function runOne(vitest: Vitest, query: Query, files: TestSpecification[]): Promise<WatchedRun> {
  const { root } = vitest.config
  const seen: TestCase[] = []
  const faults: string[] = []
  const among = (modules: TestModule[], group: TestSpecification[]): TestModule[] =>
    modules.filter(({ id }) => group.some(({ taskId }) => taskId === id))
  const groups = likelyFiles(query, files)
  for (const group of groups) {
    if (group.length >= MANY_FILES) console.error(`vitest-cer: Looking for the test in ${group.length} files…`)
    const runsAtOnce = group.length === 1 && group === groups[0]
    const result = await (runsAtOnce ? vitest.runTestSpecifications(group) : vitest.collectTests(group))
    const modules = among(result.testModules, group)
    const found = fitting(query, testsIn(modules))
    if (found.length > 1) throw severalFit(query, found)
    if (found.length === 1 && !runsAtOnce) {
      return runOne(
        vitest,
        query,
        group.filter(({ taskId }) => taskId === found[0].module.id),
      )
    }
    faults.push(...faultsOf(root, modules, result.unhandledErrors))
    if (found.length === 1) return { root, tests: [watchedTest(root, found[0])], faults }
    // The likeliest file did not load, which is what the user needs to hear.
    if (group === groups[0] && faults.length > 0) return { root, tests: [], faults }
    seen.push(...testsIn(modules))
  }
  throw noneFits(query, seen)
}
