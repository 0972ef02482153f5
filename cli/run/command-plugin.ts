import type { Plugin } from 'vitest/config'
import type { VitestPluginContext } from 'vitest/node'
import type * as PluginEntry from '../../plugin/index.ts'
import { COMMAND_PLUGIN_NAME, type CommandRequest, isOurReporter, REPORTER_NAME } from '../../plugin/registry.ts'

// By name, so that the bundler leaves the plugin in the entry file, from where it finds its setup file.
const packageName = 'vitest-cer'
const { cer } = (await import(packageName)) as typeof PluginEntry

/** The plugin as `vitest-cer run` adds it: it switches the reporter on, and its options win over the config's. */
export function commandPlugin(request: CommandRequest): Plugin[] {
  const [main, ...helpers] = cer(request.options)
  const plugin = main as Plugin & { configureVitest(context: VitestPluginContext): Promise<void> }
  const command: Plugin = {
    ...plugin,
    name: COMMAND_PLUGIN_NAME,
    api: request,
    configureVitest(context: VitestPluginContext) {
      const { project, vitest } = context
      const { reporters } = vitest.config
      if (!reporters.some(isOurReporter)) reporters.push([REPORTER_NAME, {}])
      // Vitest 4 serves a browser from a second server, which takes extra plugins only from here.
      if (project.vite === vitest.vite) {
        const configFile = vitest.vite.config.configFile ?? false
        vitest.getRootProject().options ??= { configFile, plugins: [commandPlugin(request)] }
      }
      return plugin.configureVitest(context)
    },
  }
  const access: Plugin = {
    name: `${COMMAND_PLUGIN_NAME}:access`,
    configResolved: ({ server }) => void server.fs.allow.push(...(request.readable ?? [])),
  }
  return [command, ...helpers, access]
}
