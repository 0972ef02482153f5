import fc from 'fast-check'
import { expect, test } from 'vitest'
import { refutes } from '../../reporter/analysis/changes/refutation.ts'
import { inferInvariants } from '../../reporter/analysis/invariants.ts'
import { callLists, holds, observe } from '../analysis/observations.ts'

/** The oracle compares as JavaScript does, so it must be told which claims are about numbers or objects. */
function keeps(invariant, call) {
  const { kind, variable, other } = invariant
  const operands = kind === 'order' ? [variable, other] : [variable]
  if (!operands.every((name) => name in call)) return true
  if (kind === 'order' && call[variable] === call[other]) return '≤≥'.includes(invariant.comparison)
  const fits = { order: (value) => typeof value === 'number', sign: Number.isFinite, class: (value) => value != null }
  return operands.every((name) => fits[kind]?.(call[name]) ?? true) && holds(invariant, call)
}

test('an invariant is refuted exactly when a call breaks it', () => {
  const lists = fc.sample(callLists, { seed: 6, numRuns: 300 })
  const verdicts = new Set()
  for (const [index, before] of lists.entries()) {
    // Without its value, a constant cannot be told from another.
    const invariants = inferInvariants({ values: observe(before) }).filter(
      (each) => each.kind !== 'constant' || each.value,
    )
    for (const after of lists.slice(index, index + 12)) {
      const values = observe(after)
      for (const invariant of invariants) {
        const refuted = refutes(values, invariant)
        if (refuted === after.every((call) => keeps(invariant, call)))
          expect.fail(JSON.stringify({ invariant, refuted, values }))
        verdicts.add(`${invariant.kind} ${refuted}`)
      }
    }
  }
  expect(verdicts.size).toBe(20)
})
