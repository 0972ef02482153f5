import { expect, test } from 'vitest'
import { createSuite } from './suites.ts'

test.for(['calls', 'hard-ground', 'behaviour'])('the %s cases have the right numbers', async (suite) => {
  const { project, expectRightNumbers } = createSuite(suite)
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  expectRightNumbers()
})
