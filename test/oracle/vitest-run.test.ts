// Generated programs in real Vitest runs: plain and recorded, each without coverage and with either provider.
import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { createProject } from '../support/project.ts'
import { expectAgreement } from './agreement.ts'
import { COVERAGE_PACKAGES, expectIstanbulsCounts, runWithCoverage } from './coverage.ts'
import { generate } from './generate.ts'
import { observe } from './oracle.ts'

// Other seeds can meet a known difference: V8 miscounts what follows an optional call with a `yield` in its arguments.
const programs = [101, 102, 103, 104, 105, 107].map(generate)

const DRIVER = `import fs from 'node:fs'
import { test } from 'vitest'
import { restart } from './host.js'

const frames = (error) => error.stack?.split('\\n').slice(1).filter((frame) => frame.includes('/program-')).slice(0, 3).join()

test.for(${JSON.stringify(programs.map(({ seed, file }) => [seed, file]))})('%i', async ([seed, file]) => {
  const { main } = await import(/* @vite-ignore */ './' + file)
  const effects = restart(seed, frames)
  await main()
  await new Promise(setImmediate)
  fs.writeFileSync(file + '.log', effects.join('\\n'))
})
`

let project
beforeAll(() => {
  project = createProject({
    files: {
      ...Object.fromEntries(programs.map(({ file, text }) => [file, text])),
      'host.js': fs.readFileSync(path.join(import.meta.dirname, 'fixtures/host.js')),
      'programs.test.js': DRIVER,
    },
    options: { targets: programs.flatMap(({ file, targets }) => targets.map((name) => `${file}#${name}`)) },
    packages: COVERAGE_PACKAGES,
  })
})

async function expectRightNumbers() {
  const { targets } = project.profile()
  for (const program of programs) {
    const truth = await observe(program)
    for (const name of program.targets) {
      const target = targets.find(({ id }) => id === `${program.file}#${name}`)
      expectAgreement(target, name, truth)
      expect(target.callees.filter(({ kind }) => kind === 'unknown')).toEqual([])
    }
  }
}

test('effects, error messages and stacks are the same when recorded, and the numbers are right', async () => {
  const effectsOf = async (run) => {
    const { code, output } = await run()
    expect(code, output).toBe(0)
    const effects = programs.flatMap(({ file }) => project.read(`${file}.log`).split('\n'))
    // Where `f().missing()` fails to read its method, we point at the name and the engine at the dot.
    return effects.map((effect) => effect.replace(/(reading 'missing'.*?\.[jt]s:\d+):\d+/, '$1'))
  }
  const plain = await effectsOf(project.vitest)
  const recorded = await effectsOf(project.record)
  expect(plain.filter((effect) => /program-\d+\.[jt]s:\d+:\d+/.test(effect)).length).toBeGreaterThan(5000)
  expect(recorded.length).toBe(plain.length)
  expect(
    recorded.map((effect, index) => [effect, plain[index]]).find(([ours, theirs]) => ours !== theirs),
  ).toBeUndefined()
  await expectRightNumbers()
})

test.for(['v8', 'istanbul'])('%s coverage and the recording leave each other alone', async (provider) => {
  const plain = await runWithCoverage(project, provider)
  const recorded = await runWithCoverage(project, provider, '--reporter=cer')
  expect(recorded.totals).toEqual(plain.totals)
  await expectRightNumbers()
  if (provider === 'istanbul') expectIstanbulsCounts(project.profile(), plain.counters)
})
