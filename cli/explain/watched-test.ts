// From Vitest's results to plain data.
import { stripVTControlCharacters } from 'node:util'
import type { TestCase, TestModule } from 'vitest/node'
import { EXPLAIN_KEY, type FileLog } from '../../plugin/protocol/explaining.ts'
import { relativePath } from '../../plugin/targets/file-names.ts'
import type { Failure, WatchedTest } from '../../reporter/explain/model.ts'

type TestError = NonNullable<ReturnType<TestCase['result']>['errors']>[number]

const NO_LOG: FileLog = { functions: [], evidence: {}, logs: {}, secrets: [] }

export function watchedTest(root: string, test: TestCase): WatchedTest {
  const { module, project, fullName, location } = test
  const file = (module.meta() as Record<string, FileLog | undefined>)[EXPLAIN_KEY] ?? NO_LOG
  const { state, errors = [] } = test.result()
  const evidenceOf = (wanted: 'passed' | 'failed'): WatchedTest['passing'] =>
    [...module.children.allTests(wanted)]
      .filter(({ id, options }) => id !== test.id && !options.fails && id in file.evidence)
      .map(({ id }) => file.evidence[id])
  return {
    test: {
      name: fullName,
      file: relativePath(root, module.moduleId),
      line: location?.line,
      project: project.name || undefined,
      state,
      // After a retry the log is that of the last attempt, and so is the last error.
      failure:
        state === 'failed' && errors.length > 0
          ? failureOf(errors.at(test.options.retry ? -1 : 0)!, root, module)
          : undefined,
    },
    functions: file.functions,
    secrets: file.secrets,
    log: file.logs[test.id],
    evidence: file.evidence[test.id] ?? [],
    passing: evidenceOf('passed'),
    failing: evidenceOf('failed'),
  }
}

function failureOf(
  { name = 'Error', message, expected, actual, stacks }: TestError,
  root: string,
  module: TestModule,
): Failure {
  const [top] = stacks ?? []
  const isInProject =
    name !== 'AssertionError' && top && top.file !== module.moduleId && !top.file.includes('node_modules')
  const isComparison = typeof actual === 'string' && typeof expected === 'string' && actual !== expected
  return {
    name,
    message: stripVTControlCharacters(String(message)),
    ...(isComparison && { expected, actual }),
    thrownAt: isInProject ? `${relativePath(root, top.file)}:${top.line}` : undefined,
    line: stacks?.find(({ file }) => file === module.moduleId)?.line,
  }
}

export function faultsOf(root: string, modules: TestModule[], unhandled: unknown[]): string[] {
  const said = (error: unknown): string => stripVTControlCharacters(String((error as Error | null)?.message ?? error))
  return [
    ...modules.flatMap((module) =>
      [module, ...module.children.allSuites()]
        .flatMap((suite) => suite.errors())
        .map((error) => `${relativePath(root, module.moduleId)} failed outside its tests: ${said(error)}`),
    ),
    ...unhandled.map((error) => `An error was not handled: ${said(error)}`),
  ]
}
