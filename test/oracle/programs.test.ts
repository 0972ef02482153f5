import { afterAll, expect, test } from 'vitest'
import { compared, expectAgreement } from './agreement.ts'
import * as host from './fixtures/host.js'
import { generate } from './generate.ts'
import { inProcess } from './in-process.ts'
import { observe } from './oracle.ts'
import { runnerOf } from './run-program.ts'

// CER_SEEDS=500-900 tries other programs.
const [first, last] = (process.env.CER_SEEDS ?? '1-30').split('-').map(Number)
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index)
let finished = 0

test.for(seeds)('program %i does the same when it is recorded, and its numbers are right', async (seed) => {
  const program = generate(seed)
  const { file, text, targets } = program
  const { plain, record, withoutRuntime } = await inProcess({ [file]: text, 'host.js': '' }, targets, host)
  const run = runnerOf(seed)
  const effects = await plain(file, run)
  const { result, target } = await record(file, run)
  expect(result).toEqual(effects)

  const withoutWording = (log) => log.map((effect) => effect.replace(/^caught TypeError.*/, ''))
  expect(withoutWording(await withoutRuntime(file, run)), 'without the runtime').toEqual(withoutWording(effects))

  const truth = await observe(program)
  expect(withoutWording(truth.effects), 'the traced program').toEqual(withoutWording(effects))
  for (const name of targets) {
    expectAgreement(target(name), name, truth)
  }
  finished++
})

afterAll(() => {
  if (finished < 10) return
  for (const [sort, count] of Object.entries(compared)) expect(count, sort).toBeGreaterThan(finished)
})
