// Node 24 runs `await using` as it is written, and its awaits then have no place for a hook.
import { beforeAll, expect, test } from 'vitest'
import { callersOf, createProject, needsVitest, NODE_24 } from '../support/project.ts'

const SOURCE = `export const steps = []
const resource = (name, after) => ({ async [Symbol.asyncDispose]() { steps.push(name); await after?.() } })

export async function nested(levels) {
  await using outer = resource('outer')
  using plain = { [Symbol.dispose]: () => steps.push('plain') }
  await using nothing = null
  if (levels > 0) await nested(levels - 1)
  steps.push('end')
}

export async function sideBySide() {
  { await using first = resource('first') }
  { await using onlyNull = null }
  for (await using each of [resource('a'), null, resource('b')]) steps.push('trip')
  for (await using head = resource('head'); ; ) break
  steps.push('end')
}

export async function fails(isEarly) {
  await using first = resource('first', () => Promise.reject(new RangeError()))
  await using second = isEarly ? 1 : resource('second')
  throw new SyntaxError()
}

export async function* yields() {
  await using held = resource('held')
  yield 1
}
`

const TEST = `import fs from 'node:fs'
import { test } from 'vitest'
import { fails, nested, sideBySide, steps, yields } from './source.js'

async function tick() {
  for (let count = 0; count < 40; count++) steps.push(await count)
}

test('disposes', async () => {
  await Promise.all([tick(), nested(2)])
  await Promise.all([tick(), sideBySide(), sideBySide(), Promise.resolve().then(sideBySide)])
  for (const isEarly of [true, false])
    await Promise.all([tick(), fails(isEarly).catch(({ error, suppressed }) => steps.push(error.name, suppressed.name))])
  const items = yields()
  await Promise.all([tick(), items.next(), items.return()])
  fs.writeFileSync('steps.json', JSON.stringify({ steps, text: String(nested) }))
})
`

needsVitest(5)

let project, plain, recorded
beforeAll(async () => {
  if (!NODE_24) return
  const files = { 'source.js': SOURCE, 'source.test.js': TEST }
  project = createProject({ files, options: { targets: ['source.js#*'] }, vitest: 5 })
  const observe = async (run) => {
    const { code, output } = await run()
    expect(code, output).toBe(0)
    return JSON.parse(project.read('steps.json'))
  }
  plain = await observe(project.vitest)
  recorded = await observe(project.record)
})

test('no microtask is added or lost', () => {
  expect(plain.text).toContain('await using')
  expect(recorded).toEqual(plain)
})

test('recursion is told from executions that only overlap', () => {
  expect(project.target('source.js#nested').recursion.depths).toEqual([1, 1, 1])
  const sideBySide = project.target('source.js#sideBySide')
  expect([sideBySide.recursion.depths, sideBySide.unfinished]).toEqual([[3], 0])
  expect(callersOf(sideBySide)).toEqual({ '(test)': 2, '(runtime)': 1 })
})

test('an execution ends with the error that disposing throws', () => {
  expect(project.target('source.js#fails').throws).toMatchObject([{ type: 'SuppressedError', calls: 2 }])
  expect(project.target('source.js#yields')).toMatchObject({ calls: 1, unfinished: 0, throws: [] })
})
