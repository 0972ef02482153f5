// This file is all that a run without the reporter loads, so it imports nothing but types and Node's own modules.
import { fileURLToPath } from 'node:url'
import type { Plugin } from 'vitest/config'
import type { VitestPluginContext } from 'vitest/node'
import type { CerOptions } from './options.ts'
import { isOurReporter, PLUGIN_NAME, refusalOf, REPORTER_NAME, runsByRoot } from './registry.ts'
import type { Run } from './run.ts'

export type { CerOptions } from './options.ts'

const NO_PROJECT_REPORTER = '\0vitest-cer:no-project'
const NO_BENCHMARKS = 'Only tests can be recorded, and no benchmarks.'
const NO_PROJECT =
  'No project has the plugin, so nothing can be recorded. A project does not inherit it from the root ' +
  'config: add cer() to each project, or give an inline project `extends: true`.'

/** Records how the targets run whenever the `cer` reporter is on, and does nothing otherwise. */
export function cer(options: CerOptions): Plugin[] {
  const setupFile = fileURLToPath(new URL('setup.js', import.meta.url)).replaceAll('\\', '/')
  let isBenchmark = false
  let findRun: () => Run | undefined

  const main: Plugin = {
    name: PLUGIN_NAME,
    enforce: 'pre',
    api: { options },

    // Only a setup file that is named this early is run again for each test file of a worker.
    config: () => ({ test: { setupFiles: [setupFile] } }),

    // In browser mode a second copy of the plugin serves the files, and Vitest never configures that one.
    configResolved({ root, mode, server }) {
      isBenchmark = mode === 'benchmark'
      findRun = () => runsByRoot.get(root)
      // As `activate` does for the first copy, where node_modules is outside the workspace.
      if (findRun()) server.fs.allow.push(setupFile)
    },

    async configureVitest(context: VitestPluginContext) {
      const { project, vitest } = context
      project.config.setupFiles = project.config.setupFiles.filter((file) => file !== setupFile)
      runsByRoot.delete(project.vite.config.root)
      if (!vitest.config.reporters.some(isOurReporter)) return
      const { activate } = await import('./activate.ts')
      runsByRoot.set(project.vite.config.root, await activate(context, setupFile))
    },

    // Vitest asks for the reporter by name only if no project's plugin has put it in place.
    resolveId: {
      filter: { id: new RegExp(`^${REPORTER_NAME}$`) },
      handler: (id, importer) =>
        id === REPORTER_NAME && !/\.[cm]?[jt]sx?$/.test(importer ?? '') ? NO_PROJECT_REPORTER : undefined,
    },
    load: (id) => (id === NO_PROJECT_REPORTER ? refusingReporter(isBenchmark ? NO_BENCHMARKS : NO_PROJECT) : undefined),

    // Every test file would load the recorder's source map, which is four times its size.
    transform: (code, id) => (id.startsWith(setupFile) ? { code, map: { mappings: '' } } : undefined),
  }
  const beforeCoverage: Plugin = {
    name: `${PLUGIN_NAME}:coverage`,
    enforce: 'post',
    transform(code, id) {
      return findRun()?.prepareForCoverage(code, id, this)
    },
  }
  // Compilers know code by its shape, so they must see it as the user wrote it.
  const last: Plugin = {
    name: `${PLUGIN_NAME}:edit`,
    enforce: 'post',
    transform: {
      order: 'post',
      handler(code, id) {
        return findRun()?.transform(code, id, this)
      },
    },
  }
  return [main, beforeCoverage, last]
}

/** Before 3.1 Vitest configures no plugin, and so gets here too. */
async function refusingReporter(reason: string): Promise<string> {
  const { version } = await import('vitest/node')
  const message = JSON.stringify(`vitest-cer: ${refusalOf(version) ?? reason}`)
  return `export default class { constructor() { throw Object.assign(new Error(${message}), { stack: ${message} }) } }`
}
