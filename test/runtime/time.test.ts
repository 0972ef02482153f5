// Each spin reports how long it really took, so a busy machine moves both sides of a comparison alike.
import { beforeAll, expect, test } from 'vitest'
import { createProject } from '../support/project.ts'

const files = {
  'spin.ts': `
const now = performance.now.bind(performance)
export const spent: Record<string, number> = {}
export const note = (account: string, ms: number) => void (spent[account] = (spent[account] ?? 0) + ms)

export function helper(account: string, ms: number) {
  const start = now()
  while (now() - start < ms);
  note(account, now() - start)
}

// A getter is no call, so its time is the target's own.
export const own = (account: string, ms: number) => ({ get spin() { return helper(account, ms) } })`,
  'work.ts': `
import { helper, note, own } from './spin'

export function flat(mine = own('flat.own', 6)) {
  mine.spin
  helper('flat.callee', 12)
}

export function nested(levels: number, mine = own('nested.own', 4)) {
  mine.spin
  if (levels > 0) (levels % 2 ? nested : detour)(levels - 1)
}

function detour(levels: number) {
  helper('nested.callee', 8)
  nested(levels)
}

export async function patient(sleep: Promise<void>, mine = own('patient.own', 20)) {
  mine.spin
  const start = performance.now()
  await sleep
  note('patient.waiting', performance.now() - start)
  mine.spin
}

export async function chained(sleep: Promise<void>) {
  const start = performance.now()
  await sleep.then(() => {
    note('chained.waiting', performance.now() - start)
    helper('chained.callee', 60)
  })
}

export async function deep(levels: number) {
  const start = performance.now()
  await new Promise((done) => setTimeout(done, 20))
  note('deep.waiting', performance.now() - start)
  helper('deep.callee', 20)
  if (levels > 0) await deep(levels - 1)
}

export function loopThenSave(trips: number) {
  const start = performance.now()
  while (trips-- > 0) Math.abs(trips)
  helper('loopThenSave.callee', 150)
  note('loopThenSave.total', performance.now() - start)
}

export function rare(index: number) {
  if (index === 654_321) helper('rare.callee', 150)
  return index
}

export const hot = (mine: { spin: void }) => mine.spin`,
  'work.test.ts': `
import fs from 'node:fs'
import { afterAll, test, vi } from 'vitest'
import { own, spent } from './spin'
import { chained, deep, flat, hot, loopThenSave, nested, patient, rare } from './work'

test('under fake timers', () => {
  vi.useFakeTimers()
  for (let round = 0; round < 20; round++) flat()
  vi.useRealTimers()
})
test('recursive', () => { for (let round = 0; round < 8; round++) nested(6) })
test('async', async () => { for (let round = 0; round < 5; round++) await patient(new Promise((done) => setTimeout(done, 90))) })
test('chained', async () => { for (let round = 0; round < 3; round++) await chained(new Promise((done) => setTimeout(done, 60))) })
test('deep', () => deep(5))
test('loop', () => loopThenSave(2e6))
test('rare', () => { for (let index = 0; index < 1e6; index++) rare(index) })
test('hot', { timeout: 60_000 }, () => {
  const mine = own('hot.own', 0.02)
  for (let index = 0; index < 20_000; index++) hot(mine)
})
afterAll(() => fs.writeFileSync('spent.json', JSON.stringify(spent)))`,
}

let project, spent
const timeOf = (name) => project.target(`work.ts#${name}`).time
const expectAbout = (found, real) => expect(Math.abs(found / real - 1), `${found} ms for ${real} ms`).toBeLessThan(0.1)

beforeAll(async () => {
  project = createProject({
    files,
    options: { targets: ['work.ts#{flat,nested,patient,chained,deep,loopThenSave,rare,hot}'] },
  })
  const { code, output } = await project.record()
  expect(code, output).toBe(0)
  spent = JSON.parse(project.read('spent.json'))
})

test.for(['flat', 'nested'])('total, own and callee time of %s are within 10%', (name) => {
  expectAbout(timeOf(name).totalMs, spent[`${name}.own`] + spent[`${name}.callee`])
  expectAbout(timeOf(name).selfMs, spent[`${name}.own`])
  expectAbout(
    project.target(`work.ts#${name}`).callees.find((callee) => callee.name !== 'own').timeMs,
    spent[`${name}.callee`],
  )
})

test('waiting is kept apart from running', () => {
  expectAbout(timeOf('patient').totalMs, spent['patient.own'])
  expectAbout(timeOf('patient').waitingMs, spent['patient.waiting'])
})

test.for(['chained', 'deep'])('what runs while %s waits is not also told as waiting', (name) => {
  expectAbout(timeOf(name).totalMs, spent[`${name}.callee`])
  expectAbout(timeOf(name).waitingMs, spent[`${name}.waiting`])
})

test('a slow call after a long loop of quick ones is timed, and so is the whole', () => {
  const { time, callees } = project.target('work.ts#loopThenSave')
  expect(time.splitEstimated).toBe(true)
  expectAbout(time.totalMs, spent['loopThenSave.total'])
  expectAbout(callees.find(({ name }) => name === 'helper').timeMs, spent['loopThenSave.callee'])
})

test('a rare slow call among a million is within the stated bound, and the page does not claim to be sure', () => {
  const { timedCalls, atMostMs } = timeOf('rare')
  expect(timedCalls).toBeLessThan(1e5)
  expect(atMostMs).toBeGreaterThan(spent['rare.callee'])
  expect(project.read(`cer-report/${project.target('work.ts#rare').report}`)).toMatch(/rare\s+slow\s+call/)
})

test('a sampled total stays under its bound, which covers the real time', () => {
  const { timedCalls, totalMs, atMostMs } = timeOf('hot')
  expect(timedCalls).toBeLessThan(20_000)
  expect(totalMs).toBeGreaterThan(20_000 * 0.02 * 0.9)
  expect(atMostMs).toBeGreaterThanOrEqual(Math.max(totalMs, spent['hot.own']))
})
