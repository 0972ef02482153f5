// In a file of its own: code that has not run yet needs far more stack, so counting the first throws overflows too.
import { expect, test } from 'vitest'
import { inProcess } from '../oracle/in-process.ts'

test('each call that a stack overflow ends has one throw and one path', async () => {
  const { record } = await inProcess({ 'a.js': 'export function dive() { return dive() + 1 }' })
  const { target } = await record('a.js', ({ dive }) => expect(dive).toThrow(RangeError))
  const { calls, throws, paths } = target('dive')!
  expect([throws[0].calls, paths!.interrupted + paths!.untracked]).toEqual([calls, calls])
})
