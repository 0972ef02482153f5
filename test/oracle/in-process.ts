// Records modules inside the test's own process: through Vite's transforms and the real collector, but with no worker.
import path from 'node:path'
import vm from 'node:vm'
import { createServer } from 'vite'
import { onTestFinished } from 'vitest'
import { Collector } from '../../plugin/collect/collector.ts'
import { parseOptions } from '../../plugin/options.ts'
import { Run } from '../../plugin/run.ts'
import { RUNTIME_GLOBAL } from '../../plugin/protocol/hooks.ts'
import { Recorder } from '../../plugin/worker/recorder.ts'
import { mergeProfiles } from '../../reporter/profile/merge.ts'
import { scratchFolder } from '../support/scratch.ts'

export const recorder = (globalThis[RUNTIME_GLOBAL] ??= new Recorder({ keepsSamples: false }))

async function serve(root, plugins, imported) {
  const server = await createServer({
    root,
    plugins,
    configFile: false,
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
  })
  onTestFinished(() => server.close())
  const { ssr } = server.environments
  async function load(file, hidden = '') {
    const { code } = await ssr.transformRequest(`/${file}`)
    const exports = {}
    const parameters = `__vite_ssr_import__, __vite_ssr_exportName__, ${hidden}`
    const options = { filename: path.join(root, file), lineOffset: -1 }
    const run = vm.runInThisContext(`'use strict';async (${parameters}) => {\n${code}\n}`, options)
    await run(
      () => imported,
      (name, get) => Object.defineProperty(exports, name, { get }),
    )
    return exports as any
  }
  return { ssr, load }
}

/** `imported` is what every import of the files gives. `compilers` are the user's plugins. */
export async function inProcess(files, targets = ['*'], imported = {}, observes?, compilers: any[] = []) {
  const root = scratchFolder(files)
  const run = new Run(root, [{ root, options: { ...parseOptions({ targets: ['*'] }), targets } }])
  run.observes = observes
  const handler = function (code, id) {
    return run.transform(code, id, this)
  }
  const edit = { name: 'edit', enforce: 'post', transform: { order: 'post', handler } }
  const plain = await serve(root, compilers, imported)
  const edited = await serve(root, [...compilers, edit], imported)

  /** Hands the file's exports to `use`, and returns its result with the profile of what it did. */
  async function record(file, use) {
    recorder.startFile()
    const result = await use(await edited.load(file))
    const recording = JSON.parse(JSON.stringify({ finished: true, modules: recorder.snapshot(true) }))
    const testFile = {
      moduleId: path.join(root, 'test'),
      children: { allTests: () => [] },
      project: { vitest: { config: { root } } },
      viteEnvironment: edited.ssr,
    }
    const collector = new Collector(run)
    const part = collector.part(testFile as any, recording, [])
    const profile = mergeProfiles([collector.base([], { whyUnrecorded: () => undefined } as any), part])
    return { result, profile, target: (name) => profile.targets.find(({ id }) => id === `${file}#${name}`) }
  }
  return {
    record,
    plain: async (file, use) => use(await plain.load(file)),
    /** Runs the edited code as a web worker would. */
    withoutRuntime: async (file, use) => use(await edited.load(file, RUNTIME_GLOBAL)),
  }
}
