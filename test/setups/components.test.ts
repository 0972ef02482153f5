import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { needsChromium } from '../support/chromium.ts'
import { config, createProject, onEachVitest, tally } from '../support/project.ts'
import { browserConfig, frontEndPackages } from './front-end.ts'
import { callsById } from './program.ts'

const from = path.join(import.meta.dirname, 'fixtures/components')
const options = { targets: ['*.{vue,svelte}#*', 'Basket.tsx#*', 'money', 'Till'] }
const imports = "import { svelte } from '@sveltejs/vite-plugin-svelte'\nimport vue from '@vitejs/plugin-vue'\n"
const plugins = 'vue(), svelte({ configFile: false }),'

const domConfig =
  imports +
  config(options, { environment: 'jsdom' }, "resolve: { conditions: ['browser'] }").replace('[cer', `[${plugins} cer`)

/** Vue comes as one package or as several, by the build that is loaded. */
const nameOf = ({ name }) => name.replace(/^@vue\/.*/, 'vue')

const sitesOf = ({ callers }) =>
  callers.flatMap(({ name, sites }) => sites.map(({ file, line, calls }) => `${name} ${file}:${line} ×${calls}`))

function expectRightNumbers(project) {
  const { targets, complete } = project.profile()
  expect(complete).toBe(true)
  expect.soft(Object.fromEntries(targets.map(({ id, callers }) => [id, tally(callers, nameOf)]))).toEqual({
    'Basket.tsx#Basket': { 'react-dom': 2 },
    'Basket.tsx#Basket.add': { 'react-dom': 1 },
    'Basket.tsx#Row': { 'react-dom': 2 },
    'Late.vue#Late': { vue: 1 },
    'Late.vue#show': { Late: 1 },
    'Old.svelte#Old': { svelte: 2 },
    'Old.svelte#click': { svelte: 1 },
    'Stack.svelte#Stack': { svelte: 1 },
    'Stack.svelte#raise': { Stack: 1 },
    'Tag.vue#default.methods.text': { Tag: 1 },
    'Till.vue#Till': { vue: 2 },
    'Till.vue#label': { vue: 2 },
    'Till.vue#ring': { Till: 1 },
    'Till.vue#watch': { vue: 1 },
    'format.ts#money': expect.anything(),
  })
  expect
    .soft(sitesOf(project.target('format.ts#money')).sort())
    .toEqual([
      'Basket Basket.tsx:10 ×2',
      'Old Old.svelte:6 ×2',
      'Old Old.svelte:7 ×2',
      'Row Basket.tsx:4 ×2',
      'Stack Stack.svelte:11 ×2',
      'Stack Stack.svelte:13 ×3',
      'Stack Stack.svelte:21 ×2',
      'Stack.svelte Stack.svelte:4 ×1',
      'Tag Tag.vue:2 ×1',
      'Till Till.vue:12 ×2',
      'Till Till.vue:25 ×2',
      'Till.vue Till.vue:4 ×1',
      'default.methods.text Tag.vue:12 ×1',
      'label Till.vue:14 ×2',
      'show Late.vue:5 ×1',
      'watch Till.vue:15 ×1',
    ])
  expect.soft(targets.filter(({ notRecorded }) => notRecorded)).toEqual([])
  expect.soft(project.target('Stack.svelte#Stack').recursion.direct).toBe(1)
  expect.soft(project.target('Till.vue#ring').recursion.direct).toBe(1)

  const till = project.target('Till.vue#Till')
  expect.soft(tally(till.callees)).toEqual({ money: 2, ref: 1, computed: 1, watch: 1 })
  expect.soft(till.paths).toMatchObject({ possible: 2, taken: [{ calls: 1 }] })
  for (const id of ['Till.vue#Till', 'Old.svelte#Old']) {
    expect
      .soft(project.target(id))
      .toMatchObject({ throws: [{ type: 'RangeError', calls: 1 }], recursion: { depths: [2] } })
  }
  // Runes look like calls, and are none.
  expect.soft(project.target('Stack.svelte#Stack')).toMatchObject({
    uncountedLines: [10, 12, 13],
    callees: [{ name: 'money', calls: 5 }],
  })
}

test("components that use all of their compilers' tricks render as they do without us", async () => {
  const project = createProject({
    from: path.join(from, '../awkward-components'),
    packages: frontEndPackages(4),
    files: {
      'vitest.config.mjs': domConfig.replace(JSON.stringify(options), "{ targets: ['*.{vue,svelte,svelte.ts}#*'] }"),
    },
  })
  const plain = await project.vitest(['--update'])
  const recorded = await project.record()
  expect([plain.code, recorded.code], plain.output + recorded.output).toEqual([0, 0])
  expect(recorded.stderr).toBe(plain.stderr)
  const refused = project.profile().targets.flatMap(({ id, notRecorded }) => (notRecorded ? id : []))
  expect(refused).toEqual([])
  expect(callsById(project.profile())).toEqual({
    'Dense.vue#Dense': 1,
    'Macros.vue#Macros': 1,
    'Macros.vue#items': 1,
    'Macros.vue#onMounted': 1,
    'Macros.vue#text.set': 0,
    'Reactive.svelte#Reactive': 1,
    'Reactive.svelte#double': 1,
    'Reactive.svelte#early': 1,
    'Reactive.svelte#next': 1,
    'Reactive.svelte#scale': 2,
    'Runes.svelte#$effect': 1,
    'Runes.svelte#Runes': 1,
    'Runes.svelte#onMount': 1,
    'counter.svelte.ts#Counter.add': 1,
    'counter.svelte.ts#Counter.constructor': 1,
    'counter.svelte.ts#toggle': 1,
    'counter.svelte.ts#toggle.flip': 1,
    'counter.svelte.ts#toggle.read': 1,
  })
  expect(project.target('Macros.vue#Macros').callees).toContainEqual(
    expect.objectContaining({ name: 'toRefs', package: 'vue' }),
  )
})

onEachVitest((vitest) => {
  const create = (text) =>
    createProject({ vitest, from, packages: frontEndPackages(vitest), files: { 'vitest.config.mjs': text } })

  test('React, Vue and Svelte components are targets and callers, also after a cached plain run', async () => {
    const project = create(domConfig)
    const flag = vitest === 4 ? '--experimental.fsModuleCache' : '--fsModuleCache'
    for (const { code, output } of [await project.vitest([flag]), await project.record([flag])])
      expect(code, output).toBe(0)
    expectRightNumbers(project)
  })

  test.for(['v8', 'istanbul'])('their stack traces and %s coverage stay as they were', async (provider) => {
    const project = create(domConfig)
    project.write({
      'stacks.test.ts': `import { mount } from 'svelte'
        import { test } from 'vitest'
        import { createSSRApp } from 'vue'
        import { renderToString } from 'vue/server-renderer'
        import { viaAlias } from './alias.js'
        import { money } from './format.ts'
        import Stack from './Stack.svelte'
        import Till from './Till.vue'
        test('Svelte', () => mount(Stack, { target: document.body, props: { cents: 1, height: -1 } }))
        test('Vue', () => renderToString(createSSRApp(Till, { start: 1, step: -1 })))
        test('JavaScript', () => viaAlias(money))`,
      // We edit nothing here, yet need its source map to be right.
      'alias.js': 'export function viaAlias(show) {\n  show(1)\n  return 0\n}\n',
    })
    const flags = [`--coverage.provider=${provider}`, '--coverage.reporter=json-summary', '--coverage.reportOnFailure']
    await project.vitest(['--coverage.enabled', ...flags])
    const plain = JSON.parse(project.read('coverage/coverage-summary.json'))
    const { stderr } = await project.record(['--coverage.enabled', ...flags])
    expect(JSON.parse(project.read('coverage/coverage-summary.json'))).toEqual(plain)
    const frames = new Set(stderr.match(/(?<=❯ .*)(?:format\.ts|\w+\.vue|\w+\.svelte):\d+:\d+/g))
    expect(frames).toEqual(new Set(['format.ts:2:24', 'Stack.svelte:21:59', 'Till.vue:25:60']))
    expect(sitesOf(project.target('format.ts#money'))).toContain('viaAlias alias.js:2 ×1')
  })

  describe('in Chromium', () => {
    needsChromium()
    test('so they are', async () => {
      const project = create(browserConfig(options, { imports, plugins }))
      const { code, output } = await project.record()
      expect(code, output).toBe(0)
      expectRightNumbers(project)
    })
  })
})

test('a test of each kind of component can be explained', async () => {
  const project = createProject({ from, packages: frontEndPackages(4), files: { 'vitest.config.mjs': domConfig } })
  for (const [kind, call] of [
    ['react', /^Basket\(/m],
    ['vue', /^Till\(/m],
    ['svelte', /^Stack\(/m],
  ] as const) {
    const { code, stdout, stderr } = await project.cli(['explain', `${kind}.test.${kind === 'react' ? 'tsx' : 'ts'}@1`])
    expect(code, stderr).toBe(0)
    expect(stdout).toMatch(call)
  }
})
