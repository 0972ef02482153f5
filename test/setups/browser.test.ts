import { expect, test } from 'vitest'
import { needsChromium } from '../support/chromium.ts'
import { callersOf, createProject, onEachVitest, tally } from '../support/project.ts'
import { browserConfig, frontEndPackages } from './front-end.ts'

const files = {
  // With this, node_modules lies outside the workspace.
  'package.json': '{ "type": "module" }',
  'work.js': `export function tick(value) { return value }
export async function descend(depth) { if (depth > 0) await later(depth - 1) }
async function later(depth) { await null; await descend(depth) }`,
  'work.test.js': `import { expect, test } from 'vitest'
import { descend, tick } from './work.js'
for (const name of ['left', 'right']) test.concurrent(name, async () => { await null; tick(1) })
test('alone', async () => {
  const traps = []
  tick(new Proxy({}, new Proxy({}, { get: (_, trap) => void traps.push(trap) })))
  expect(traps).toEqual([])
  await descend(2)
})`,
}

needsChromium()

onEachVitest((vitest) => {
  test('what a browser cannot tell is unknown, also after a merge of blobs', async () => {
    const project = createProject({
      vitest,
      packages: frontEndPackages(vitest),
      files: { ...files, 'vitest.config.mjs': browserConfig({ targets: ['tick', 'descend'] }) },
    })
    for (const flag of ['--reporter=blob', '--merge-reports']) {
      const { code, output } = await project.record([flag])
      expect(code, output).toBe(0)
      const tick = project.target('work.js#tick')
      expect([tick.calls, tally(tick.tests), tick.callsInUnknownTests]).toEqual([3, { alone: 1 }, 2])
      expect(callersOf(tick)).toEqual({ '(test)': 3 })
      expect(tick.values.variables[0].classes).toEqual([])
      expect(project.read(`cer-report/${tick.report}`)).toMatch(/side by side/)
      expect(project.target('work.js#descend')).toMatchObject({ calls: 3, recursion: { indirect: 0, unsure: 2 } })
    }
  })
})
