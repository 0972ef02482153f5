import type { TestCase, TestModule } from 'vitest/node'
import type { TestRun } from '../../../reporter/profile/model.ts'
import { positionOf } from '../../protocol/test-query.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { testFileOf } from './root.ts'
import { PublicTitles } from './titles.ts'

/** A file's tests by Vitest's ids. Each has a name of its own, which holds no data. */
export function describeTests(sources: SourceCache, module: TestModule): Map<string, TestRun> {
  const file = testFileOf(module)
  const project = module.project.name || undefined
  const publicTitles = new PublicTitles(sources, file)
  const tests = [...module.children.allTests()]
  const titles = tests.map((test) => titlesOf(test).map((title) => publicTitles.of(title)))
  const names = numberNamesakes(titles.map((parts) => parts.join(' > ')))
  return new Map(
    tests.map((test, index): [string, TestRun] => {
      const { state } = test.result()
      const { retryCount = 0, repeatCount = 0, duration: durationMs } = test.diagnostic() ?? {}
      const attempts = state === 'passed' || state === 'failed' ? 1 + retryCount + repeatCount : 0
      const position = positionOf(test.id)
      return [
        test.id,
        { name: names[index], file, project, titles: titles[index], position, state, attempts, durationMs },
      ]
    }),
  )
}

function titlesOf(test: TestCase): string[] {
  const titles = [test.name]
  for (let suite = test.parent; suite.type === 'suite'; suite = suite.parent) titles.unshift(suite.name)
  return titles
}

/** The first keeps its name, so that adding a namesake renames no test. */
function numberNamesakes(names: string[]): string[] {
  const written = new Set(names)
  const lastNumbers = new Map<string, number>()
  return names.map((name) => {
    let number = (lastNumbers.get(name) ?? 0) + 1
    while (number > 1 && written.has(`${name} (${number})`)) number++
    lastNumbers.set(name, number)
    return number === 1 ? name : `${name} (${number})`
  })
}
