import { type CallLog, OUTCOMES_KEY } from '../../../plugin/protocol/outcomes.ts'
import type { Recorded } from '../../../plugin/registry.ts'
import { relativePath } from '../../../plugin/targets/file-names.ts'
import type { FileResult, TestResult } from './messages.ts'

/** `unhandled` are the run's errors that no test caught. */
export function resultOf(
  { module, profile, tests: described }: Recorded['parts'][number],
  unhandled: readonly unknown[],
): FileResult {
  const tests = [...module.children.allTests()].map((test): TestResult => {
    const { state } = test.result()
    return {
      id: test.id,
      fullName: test.fullName,
      name: described.get(test.id)!.name,
      line: test.location?.line,
      state: state === 'pending' ? 'skipped' : state,
    }
  })
  const logs = (module.meta() as { [OUTCOMES_KEY]?: CallLog[] })[OUTCOMES_KEY]
  const hasError =
    [module, ...module.children.allSuites()].some((suite) => suite.errors().length > 0) ||
    unhandled.some((error) => (error as { VITEST_TEST_PATH?: string }).VITEST_TEST_PATH === module.moduleId)
  const isLost = profile.gaps.some(({ kind }) => kind !== 'filtered' && (kind !== 'not-run' || !hasError))
  return {
    file: relativePath(module.project.vitest.config.root, module.moduleId),
    project: module.project.name,
    state: hasError && tests.length === 0 ? 'unloaded' : isLost ? 'lost' : hasError ? 'failed' : 'passed',
    tests,
    logs: logs ?? [],
    profile,
  }
}
