// Why a recording is less than the whole suite's.
import path from 'node:path'
import type { CliOptions, TestModule, TestRunEndReason, TestSpecification, TestSuite, Vitest } from 'vitest/node'
import type { Gap } from '../../../reporter/profile/model.ts'
import type { Recording } from '../../protocol/recording.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { usesOnly } from '../../targets/test-code.ts'
import { testFileOf } from './root.ts'

export const filteredBy = (subject: string): Gap => ({ kind: 'filtered', subject })

const CUT_SHORT: Gap = { kind: 'cut-short', subject: '' }

/** `--dir` and `--typecheck.only`. In a config these say what the suite is, and on the command line they narrow it. */
export function narrowingFlags({ config, vite }: Vitest): { dir: string | undefined; onlyTypes: boolean } {
  // Vitest 5 keeps the command line apart. Vitest 4 does not, but leaves Vite's copy of the config without it.
  const given = (config as { cliOptions?: CliOptions }).cliOptions
  const configured = given ? undefined : vite.config.test
  const { dir, typecheck } = given ?? config
  return {
    dir: dir && path.resolve(dir) !== path.resolve(configured?.dir || config.root) ? dir : undefined,
    onlyTypes: typecheck?.only === true && !configured?.typecheck?.only,
  }
}

export function gapsOfRun(vitest: Vitest, reason: TestRunEndReason): Gap[] {
  const { config, projects } = vitest
  const { dir, onlyTypes } = narrowingFlags(vitest)
  const gaps: Gap[] = []
  if (dir) gaps.push(filteredBy('--dir'))
  if (onlyTypes || projects.every(({ config: { typecheck } }) => typecheck.enabled && typecheck.only))
    gaps.push(filteredBy('typecheck.only'))
  // Vitest 5 runs `vitest bench` as tests, of the benchmark files alone.
  if ((config as { cliOptions?: { benchmarkOnly?: boolean } }).cliOptions?.benchmarkOnly)
    gaps.push(filteredBy('benchmark'))
  if (reason === 'interrupted') gaps.push(CUT_SHORT)
  if (config.project.length > 0) gaps.push(filteredBy('project'))
  if (config.cliExclude?.length) gaps.push(filteredBy('file'))
  if (config.shard) gaps.push({ kind: 'shard', subject: `${config.shard.index}/${config.shard.count}` })
  return gaps
}

/** What keeps some of a file's tests from running, as far as is known before it starts. */
export function filtersOn(spec: TestSpecification): Gap[] {
  const { vitest, config } = spec.project
  // Vitest 5 can also pick tests by their exact names.
  const names = (spec as { testNames?: string[] }).testNames?.length
  const filters = {
    'test name': names || (spec.testNamePattern ?? vitest.getGlobalTestNamePattern() ?? config.testNamePattern),
    'test position': spec.testLines?.length || spec.testIds?.length,
    tag: spec.testTagsFilter?.length || vitest.config.tagsFilter?.length,
  }
  return Object.entries(filters).flatMap(([subject, isOn]) => (isOn ? filteredBy(subject) : []))
}

export function gapsOfFile(
  sources: SourceCache,
  module: TestModule,
  recording: Recording | undefined,
  reason: TestRunEndReason,
): Gap[] {
  const subject = testFileOf(module)
  if ([module, ...module.children.allSuites()].some(failedToStart)) return [{ kind: 'not-run', subject }]
  if (!recording?.finished) {
    if (reason === 'interrupted') return [{ kind: 'not-run', subject }]
    const hasEnded = !['pending', 'queued'].includes(module.state())
    return [{ kind: hasEnded && !recording ? 'no-data' : 'worker-died', subject }]
  }
  if (statesIn(module).every(hasRun)) return []
  // In watch mode this outlasts the run that was interrupted.
  if (reason === 'interrupted') return [CUT_SHORT]
  // Vitest does not tell a test that `only` passed over from one that is skipped on purpose.
  const mayHaveOnly = sources.exists(subject) && /\bonly\b/.test(sources.text(subject))
  return mayHaveOnly && usesOnly(sources.parse(subject).program) ? [filteredBy('.only')] : []
}

/** It threw while its tests were collected, or in a `beforeAll`. */
function failedToStart(suite: TestModule | TestSuite): boolean {
  return suite.errors().length > 0 && !statesIn(suite).some(hasRun)
}

function statesIn({ children }: TestModule | TestSuite): string[] {
  return [...children.allTests()].map((test) => test.result().state)
}

function hasRun(state: string): boolean {
  return state === 'passed' || state === 'failed'
}
