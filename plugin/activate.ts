import fs from 'node:fs'
import type { Reporter, TestProject, Vitest, VitestPluginContext } from 'vitest/node'
import { CerError } from '../common/error.ts'
import { overrideOptions, parseOptions } from './options.ts'
import type { Options } from './options.ts'
import { COMMAND_PLUGIN_NAME, isOurReporter, PLUGIN_NAME, refusalOf, REPORTER_NAME } from './registry.ts'
import type { CommandRequest } from './registry.ts'
import { CerReporter } from './reporter.ts'
import { Run } from './run.ts'
import { SETTINGS_KEY } from './protocol/settings.ts'
import type { WorkerSettings } from './protocol/settings.ts'

type CacheKeyHook = VitestPluginContext['experimental_defineCacheKeyGenerator']

/** Switches recording on for one project. The first to get here also sets up the run that all of them share. */
export async function activate(context: VitestPluginContext, setupFile: string): Promise<Run> {
  const { vitest, project } = context
  refuseUnsupported(vitest, project)
  const reporter = vitest.config.reporters.find((entry) => !Array.isArray(entry) && isOurReporter(entry))
  const run = (reporter as CerReporter | undefined)?.run ?? startRun(vitest)

  // The recorder must be there before a setup file of the user's calls a target or fakes the clock.
  // A project that shares the root's server never saw our `config` hook. The query keeps Vitest from leaving the
  // file to Node, which would run it only once for each worker.
  const ownSetup = (project as { sharedViteServer?: boolean }).sharedViteServer ? `${setupFile}?inline` : setupFile
  if (!project.config.setupFiles.includes(ownSetup)) project.config.setupFiles.unshift(ownSetup)
  project.config.sequence.setupFiles = vitest.config.sequence.setupFiles = 'list'
  // To a DOM environment Vite serves only what is in the workspace, and node_modules can be above it or linked.
  project.vite.config.server.fs.allow.push(setupFile)
  const settings: WorkerSettings = { keepsSamples: run.options.values === 'samples', trace: run.trace }
  project.provide(SETTINGS_KEY as never, settings as never)

  const defineCacheKey =
    (context as { defineCacheKeyGenerator?: CacheKeyHook }).defineCacheKeyGenerator ??
    context.experimental_defineCacheKeyGenerator
  defineCacheKey(({ id }) => run.cacheKey(id))
  return run
}

function refuseUnsupported({ version }: Vitest, { config }: TestProject): void {
  const refusal = refusalOf(version)
  if (refusal) throw new CerError(refusal)
  if (config.experimental.viteModuleRunner === false) {
    throw new CerError(
      'With `experimental.viteModuleRunner: false` no file is transformed, so nothing can be recorded.',
    )
  }
}

function startRun(vitest: Vitest): Run {
  const optionsOf = ({ vite }: Pick<TestProject, 'vite'>): Options[] =>
    vite.config.plugins.filter(({ name }) => name === PLUGIN_NAME).map(({ api }) => parseOptions(api.options))
  // Vite knows a file by its real path, and before version 8 leaves a linked root as it was given.
  const configs = [vitest, ...vitest.projects].flatMap((holder) =>
    optionsOf(holder).map((options) => ({ root: fs.realpathSync(holder.config.root), options })),
  )
  const commandOf = ({ vite }: Pick<TestProject, 'vite'>): CommandRequest | undefined =>
    vite.config.plugins.find(({ name }) => name === COMMAND_PLUGIN_NAME)?.api
  const command = commandOf(vitest)
  const root = fs.realpathSync(vitest.config.root)
  const own = command && { root, options: overrideOptions(configs[0]?.options, command.options) }
  const run = new Run(root, own ? (command.select?.(own, configs) ?? [own]) : configs)
  run.observes = command?.observes ?? run.observes
  const { enabled, provider } = vitest.config.coverage
  run.meetsIstanbul = enabled && provider === 'istanbul' && vitest.version.startsWith('4.')
  run.meetsV8Coverage = enabled && provider === 'v8'
  const recordedProjects = new Set(vitest.projects.filter((project) => commandOf(project) ?? optionsOf(project)[0]))

  // Ours goes first, to turn the raw recordings into a profile before the blob reporter stores them.
  const others = vitest.config.reporters.filter((entry) => !isOurReporter(entry))
  const ours =
    run.observes === 'everything' ? { name: REPORTER_NAME, run } : new CerReporter(run, recordedProjects, command)
  vitest.config.reporters = [ours as Reporter, ...others]
  if (others.length === 0) vitest.config.reporters.push(['default', {}])
  return run
}
