// Recorded frames are larger, so a recursion that fits the stack can overflow it when it is recorded.
import type { TestModule } from 'vitest/node'
import type { Profile, Target, TestShare } from '../../../reporter/profile/model.ts'
import { sum, testKey } from '../../../reporter/profile/rows.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { describeTests } from './tests.ts'

/** A stack holds thousands of frames. Fewer of ours than this are not what filled it. */
const FEWEST_FRAMES = 50
const MOST_NAMED = 3

/** What to tell the user, if something failed with a stack overflow that went through many recorded frames. */
export function overflowAdvice(
  profile: Profile,
  sources: SourceCache,
  modules: readonly TestModule[],
  unhandledErrors: readonly unknown[],
): string | undefined {
  const failedTests = new Set(
    modules.flatMap((module) => {
      const failed = [...module.children.allTests('failed')].filter((test) => test.result().errors?.some(isOverflow))
      const described = failed.length > 0 ? describeTests(sources, module) : undefined
      return failed.map((test) => testKey(described!.get(test.id)!))
    }),
  )
  const suites = modules.flatMap((module) => [module, ...module.children.allSuites()])
  const failedOutsideTests = [...unhandledErrors, ...suites.flatMap((suite) => suite.errors())].some(isOverflow)
  const mayBeCause = ({ tests, throws, recursion }: Target): boolean =>
    tests.some((share) => failedTests.has(testKey(share)) && unwoundFar(share)) ||
    (failedOutsideTests && unwoundFar({ throws, deepest: recursion.depths.length - 1 }))
  const ids = profile.targets.filter(mayBeCause).map(({ id }) => id)
  if (ids.length === 0) return undefined
  const named = ids.slice(0, MOST_NAMED).join(', ') + (ids.length > MOST_NAMED ? ' and others' : '')
  return (
    `The stack overflowed in ${named}. Recording may be the cause, since it makes a target's frames larger.\n` +
    'If the tests pass without the `cer` reporter, take that out of the targets, or give the tests a larger stack: ' +
    "`execArgv: ['--stack-size=3900']` in Vitest's config, with the pool `forks`."
  )
}

function unwoundFar({ throws, deepest }: Pick<TestShare, 'throws' | 'deepest'>): boolean {
  return Math.min(deepest, sum(throws, 'calls')) >= FEWEST_FRAMES
}

/** Also where the overflow is the cause of another error, or an assertion quotes it. */
function isOverflow(error: unknown): boolean {
  const seen = new Set<unknown>()
  for (let link = error; typeof link === 'object' && link !== null && !seen.has(link); link = (link as Error).cause) {
    const { message, actual } = link as { message?: unknown; actual?: unknown }
    if ([message, actual].some((text) => typeof text === 'string' && text.includes('Maximum call stack size')))
      return true
    seen.add(link)
  }
  return false
}
