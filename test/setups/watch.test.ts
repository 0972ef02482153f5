import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { config, createProject, finished, onEachVitest } from '../support/project.ts'
import { callsById, DOUBLE, gapsOf, MATH, PROGRAM, testFile } from './program.ts'

/** Stands in for the keys of a terminal: it calls the method that each line of input names. */
const WATCHER = `import readline from 'node:readline'
import { startVitest } from 'vitest/node'
const vitest = await startVitest('test', [], { watch: true, reporters: ['cer'] })
for await (const line of readline.createInterface(process.stdin)) {
  const [method, ...args] = JSON.parse(line)
  await vitest[method](...args)
}
await vitest.close()
process.exit()`

onEachVitest((vitest) => {
  test('in watch mode the report follows the whole suite', async () => {
    const project = createProject({
      vitest,
      options: { targets: ['math.js#*'] },
      files: {
        ...PROGRAM,
        'times.js': 'export const times = 8',
        'c.test.js': testFile(
          { eight: 'for (let n = 0; n < times; n++) double(n)' },
          "import { double } from './math.js'; import { times } from './times.js'",
        ),
        'watcher.mjs': WATCHER,
      },
    })
    const child = project.node('watcher.mjs')
    const ended = finished(child)
    let output = ''
    child.stdout.on('data', (text) => (output += text))
    onTestFinished(async () => {
      child.stdin.end()
      await ended
    })
    const press = (...call) => child.stdin.write(`${JSON.stringify(call)}\n`)

    async function after(action, calls, gaps: string[] = []) {
      const before = output.length
      action()
      const state = () => ({ calls: callsById(project.profile()), gaps: gapsOf(project.profile()) })
      await vi.waitFor(() => expect(output.slice(before)).toMatch(/cer-report/), 30_000)
      await expect.poll(state, { timeout: 10_000, message: `${action}\n${output}` }).toEqual({ calls, gaps })
    }
    const half = 'math.js#half'
    const third = `\n${MATH.replaceAll('half', 'third')}`

    await after(() => {}, { [DOUBLE]: 15, [half]: 0 })
    const halfPage = `cer-report/${project.target(half).report}`
    await after(() => project.write({ 'a.test.js': testFile({ one: 'double(1)' }) }), { [DOUBLE]: 13, [half]: 0 })
    await after(() => project.write({ 'math.js': third }), { [DOUBLE]: 13, 'math.js#third': 0 })
    expect(project.target(DOUBLE).source.firstLine).toBe(2)
    expect(project.exists(halfPage)).toBe(false)

    const calls = (count) => ({ [DOUBLE]: count, 'math.js#third': 0 })
    await after(() => project.write({ 'd.test.js': PROGRAM['a.test.js'] }), calls(16))
    await after(() => fs.rmSync(project.path('b.test.js')), calls(12))
    await after(() => press('changeNamePattern', 'two'), calls(12))
    await after(() => project.write({ 'times.js': 'export const times = 16' }), calls(4), ['filtered test name'])
    await after(() => press('changeNamePattern', ''), calls(20))

    // An edit to a file that no page mentions, while the tests that load it are filtered out.
    await after(() => press('changeFilenamePattern', 'a.test'), calls(20))
    await after(() => project.write({ 'times.js': 'export const times = 32' }), calls(4), ['filtered file'])
    await after(() => project.write({ 'a.test.js': PROGRAM['a.test.js'] }), calls(6), ['filtered file'])
    await after(() => press('changeFilenamePattern', ''), calls(38))

    // A new config, and then an edit to a target that no test loads.
    project.write({ 'idle.js': 'export function idle() {}' })
    const withIdle = config({ targets: ['double', 'idle.js#*'] })
    await after(() => project.write({ 'vitest.config.mjs': withIdle }), { [DOUBLE]: 38, 'idle.js#idle': 0 })
    await after(() => project.write({ 'idle.js': 'export function rest() {}' }), { [DOUBLE]: 38, 'idle.js#rest': 0 })
  })
})
