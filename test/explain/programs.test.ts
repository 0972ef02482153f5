// The oracle's seeded programs, with the observer's hooks in them.
import { describe, expect, test } from 'vitest'
import { expectAgreement } from '../oracle/agreement.ts'
import * as host from '../oracle/fixtures/host.js'
import { generate } from '../oracle/generate.ts'
import { inProcess, recorder } from '../oracle/in-process.ts'
import { observe } from '../oracle/oracle.ts'
import { runnerOf } from '../oracle/run-program.ts'

const [first, last] = (process.env.CER_SEEDS ?? '1-8').split('-').map(Number)
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index)

describe.for(['targets', 'everything'])('observing %s', (observes) => {
  test.for(seeds)('program %i does the same, and each of its calls is told', async (seed) => {
    const program = generate(seed)
    const { file, text, targets } = program
    const counted = observes === 'targets' ? targets : []
    const { plain, record } = await inProcess({ [file]: text, 'host.js': '' }, counted, host, observes)
    const calls = {}
    const open = new Set()
    const listener = {
      enter(fn) {
        calls[fn.name] = (calls[fn.name] ?? 0) + 1
        const note = { fn }
        open.add(note)
        return note
      },
      exit: (note) => expect.soft(open.delete(note)).toBe(true),
    }
    const run = runnerOf(seed)
    const effects = await plain(file, run)
    const { result, target } = await record(file, async (exports) => {
      recorder.observe(listener)
      const seen = await run(exports)
      expect(new Set(recorder.unfinished(listener))).toEqual(open)
      return seen
    })
    expect(result).toEqual(effects)

    const truth = await observe(program)
    for (const name of counted) expectAgreement(target(name), name, truth)
    const trueCalls = (name) => truth.executions.filter((each) => each.name === name).length
    expect(targets.map((name) => calls[name] ?? 0)).toEqual(targets.map(trueCalls))
  })
})
