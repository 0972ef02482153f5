// Seeded random trees of calls, through the real observer and log, held against the tree that was meant.
import { types } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Explainer } from '../../plugin/runtime/executions/explaining/explainer.ts'
import { observer } from '../../plugin/runtime/executions/observer.ts'
import { ValueReader } from '../../plugin/runtime/executions/value-reader.ts'
import { differenceOf } from '../../reporter/explain/difference.ts'
import { explain } from '../../reporter/explain/explain.ts'
import { Mask } from '../../reporter/explain/mask.ts'
import { renderExplanations } from '../../reporter/explain/render.ts'
import { shorten } from '../../reporter/explain/shorten.ts'

const FUNCTIONS = Array.from({ length: 12 }, (_, index) => {
  const name = `f${index}`
  return {
    id: `a.ts#${name}`,
    name,
    file: 'a.ts',
    line: 1,
    lastLine: 1,
    parameters: ['n'],
    generator: false,
    points: [],
  }
})

/** Each call's argument is its number. Gives the explanation, and for each call the numbers of those that it made. */
function run(choices: number[], mostCalls: number) {
  const settings = { wanted: 'failed', mostCalls, mostVisits: 0, focus: undefined, masksSecrets: true } as const
  const explainer = new Explainer(settings, {
    reader: new ValueReader(types),
    now: () => 0,
    currentTest: () => 't',
    unfinishedNotes: () => [],
  })
  const made = new Map<number, number[]>([[-1, []]])
  let at = 0
  function call(parent: number) {
    const number = made.size - 1
    made.get(parent)!.push(number)
    made.set(number, [])
    const choice = choices[at++]
    const execution = observer.enter(FUNCTIONS[choice % 12], undefined, [number])
    while (choices[at] < 45) call(number)
    at++
    if (choice === 7) Object.assign(execution, { threw: true, value: new Error(`in ${number}`) })
    execution.exit()
  }
  observer.listen(explainer)
  explainer.startTest('t', true, { assertions: () => 0, isOverdue: () => false })
  while (at < choices.length) call(-1)
  explainer.endTest('t', true)
  const { functions, logs, evidence } = explainer.snapshot()!
  const watched = { functions, log: logs.t, evidence: evidence.t, secrets: [], passing: [], failing: [] }
  return {
    made,
    explanation: explain({ ...watched, test: { name: 't', file: 't.ts', state: 'passed' } as any }, new Mask([])),
  }
}

const programs = fc.tuple(fc.array(fc.noBias(fc.nat(99)), { minLength: 1, maxLength: 3000, size: 'max' }), fc.nat(300))
const forAll = (check) =>
  fc.assert(
    fc.property(programs, ([choices, most]) => void check(run(choices, most))),
    { seed: 15, numRuns: 60 },
  )

test('the calls that are not listed are counted, each in its place', () => {
  forAll(({ made, explanation }) => {
    for (const caller of [explanation, ...explanation.listed]) {
      const entries = [...caller.calls, ...caller.unlisted].sort((a, b) => a.order - b.order)
      const found = entries.flatMap((each) => (each.args ? Number(each.args[0]) : Array(each.calls).fill(undefined)))
      const meant = made.get(caller.order ?? -1)
      expect(found.map((number, index) => number ?? meant[index] ?? 'extra')).toEqual(meant)
    }
  })
})

test('the text fits in 80 lines, and keeps the last error', () => {
  forAll(({ explanation }) => {
    const text = renderExplanations([explanation], 'text', { width: 120, color: false } as any)
    expect(text.split('\n').length).toBeLessThanOrEqual(80)
    expect(text).toContain(
      explanation.listed.findLast(({ isOrigin }) => isOrigin)?.args[0].replace(/.*/, '($&) threw') ?? 'passed',
    )
  })
})

test.for([
  ["{ a: { b: [1, 2, 3] }, c: 'x' }", 28, "{ a: { b: […] }, c: 'x' }"],
  ["{ a: { b: [1, 2, 3] }, c: 'x' }", 20, "{ a: {…}, c: 'x' }"],
  ["['one, two', 'three', 'four']", 20, "['one, two', …]"],
  ["'a long string with ] in it'", 10, "'a long …'"],
])('%s in %i characters', ([preview, room, short]: any) => expect(shorten(preview, room)).toBe(short))

test.for([
  ['{\n  "a": [\n    1,\n  ],\n}', '{}', { got: '{ "a": [ 1 ] }', wanted: '{}' }],
  [`${'-'.repeat(99)}a\n`, `${'-'.repeat(99)}b`, { got: `…${'-'.repeat(30)}a\\n"`, wanted: `…${'-'.repeat(30)}b"` }],
])('values that an assertion cuts short are shown where they differ: %#', ([actual, expected, shown]: any) => {
  expect(differenceOf({ message: 'expected … to be …', actual, expected } as any)).toEqual(shown)
})
