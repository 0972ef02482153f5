// Under `vitest-cer explain`, Vitest runs this before each test file.
import type { Suite, Test } from '@vitest/runner'
import { aroundEach, expect, inject } from 'vitest'
import { EXPLAIN_KEY, type ExplainSettings } from '../protocol/explaining.ts'
import { type NamedTest, testsThatFit } from '../protocol/test-query.ts'
import { Explainer } from '../runtime/executions/explaining/explainer.ts'
import { sendWithFile } from './file-meta.ts'
import { currentTest, startObserving, unfinishedNotes, valueReader } from './observing.ts'

const settings = inject(EXPLAIN_KEY as never) as ExplainSettings
const now = performance.now.bind(performance)
const setRealTimeout = process.getBuiltinModule('node:timers').setTimeout
let wanted: Set<string> | undefined

const explainer = new Explainer(settings, {
  reader: valueReader,
  now,
  currentTest,
  unfinishedNotes,
})
startObserving(explainer)

aroundEach(async (runTest, { task }) => {
  const wantsFailures = settings.wanted === 'failed'
  // Asking for it amid the test would show to a spy on a built-in.
  const state = expect.getState()
  explainer.startTest(task.id, wantsFailures || isWanted(task), {
    // Tests that run side by side share the count.
    assertions: () => (task.concurrent ? 0 : state.assertionCalls),
    isOverdue: overdueCheck(task),
  })
  try {
    await runTest()
  } finally {
    explainer.endTest(task.id, !wantsFailures || (task.result?.state === 'fail') !== (task.fails === true))
  }
})

sendWithFile(EXPLAIN_KEY, (hasEnded) => (hasEnded ? explainer.snapshot() : undefined))

/** If several of the file's tests fit, the command will only list them. */
function isWanted(test: Readonly<Test>): boolean {
  if (settings.wanted === 'failed') return false
  wanted ??= new Set(testsThatFit(settings.wanted, testsIn(test.file, [])).map(({ id }) => id))
  return wanted.size === 1 && wanted.has(test.id)
}

function testsIn({ tasks }: Suite, titles: string[]): NamedTest[] {
  return tasks.flatMap((task) =>
    task.type === 'suite'
      ? testsIn(task, [...titles, task.name])
      : { id: task.id, name: [...titles, task.name].join(' > '), line: task.location?.line },
  )
}

/** The time counts only while no timer gets to run, Vitest's own included, and no hook runs, which has its own limit. */
function overdueCheck(test: Readonly<Test>): () => boolean {
  let since: number | undefined
  return () => {
    const { state, hooks } = test.result!
    if (state !== 'run' || hooks?.beforeEach === 'run' || hooks?.afterEach === 'run') since = undefined
    else if (since === undefined) {
      since = now()
      setRealTimeout(() => (since = undefined)).unref()
    }
    return since !== undefined && test.timeout > 0 && now() - since > test.timeout
  }
}
