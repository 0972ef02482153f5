// One Vitest, which a comparison first asks what the tests import, and then has run some of them.
import { createRequire } from 'node:module'
import path from 'node:path'
import type { PluginOption } from 'vite'
import type { TestSpecification, Vitest } from 'vitest/node'
import { OUTCOMES_KEY, type OutcomeSettings } from '../../../plugin/protocol/outcomes.ts'
import { type CommandRequest, type Recorded, runsByRoot } from '../../../plugin/registry.ts'
import type { Run } from '../../../plugin/run.ts'
import type { PluginConfig } from '../../../plugin/selection.ts'
import { relativePath } from '../../../plugin/targets/file-names.ts'
import { commandPlugin } from '../../run/command-plugin.ts'
import { inEveryProject } from '../../run/projects.ts'
import { parseArguments } from '../../run/record.ts'
import { startAlone, type UserVitest } from '../../run/user-vitest.ts'
import { findImports, ownSetupFiles } from './imports.ts'
import type { Answer, Order, Start, Survey, TestFile } from './messages.ts'
import { OtherTexts } from './other-texts.ts'
import { resultOf } from './results.ts'

// Snapshots, coverage, the cache and the config's reporters would all write to the working tree. A shuffle must repeat.
const QUIET_RUN = {
  update: 'none',
  coverage: { enabled: false },
  cache: false,
  reporters: ['dot'],
  bail: 0,
  watch: false,
  passWithNoTests: true,
  includeTaskLocation: true,
} as const

/** Reading outcomes takes time, which must not fail a test. */
const TIMEOUT_FACTOR = 3

const OUTCOMES_SETUP = createRequire(import.meta.url)
  .resolve('#outcomes-setup')
  .replaceAll('\\', '/')

export class Session {
  readonly #start: Start
  readonly #texts = new OtherTexts()
  /** Ours is the first. The second is for the functions of a workspace that lie outside the Vitest root. */
  #configs: PluginConfig[] = []
  #recorded: Recorded | undefined
  #filter: string[] = []
  #vitest!: Vitest

  constructor(start: Start) {
    this.#start = start
  }

  get #run(): Run {
    return this.#vitest.projects.map(({ vite }) => runsByRoot.get(vite.config.root)).find(Boolean)!
  }

  async open(user: UserVitest): Promise<void> {
    const { vitestArguments, targets, readable, isFirst } = this.#start
    const { filter, options } = parseArguments(user, vitestArguments)
    this.#filter = filter
    const request: CommandRequest = {
      // Options without a target are refused, unless they have `changed`. `#select` takes it out again.
      options: { targets, changed: 'HEAD', trace: false },
      observes: 'targets',
      readable: readable ? [readable] : [],
      select: (own, configured) => (this.#configs = this.#select(own, isFirst ? configured : [])),
      take: (recorded) => (this.#recorded = recorded),
    }
    const plugins = (): PluginOption => [this.#texts.plugins(), commandPlugin(request)]
    Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' })
    const settings = { ...structuredClone(QUIET_RUN), ...options, sequence: { seed: 1, ...options.sequence } }
    if (!isFirst) delete settings.shard
    this.#vitest = await user.vitest.createVitest('test', settings as never, {
      plugins: [plugins(), inEveryProject(user, plugins)],
    })
    await startAlone(this.#vitest)
  }

  #select(own: PluginConfig, configured: PluginConfig[]): PluginConfig[] {
    const ofRoot = configured.find(({ root }) => root === own.root)?.options
    const targets = [...own.options.targets, ...(ofRoot?.targets ?? [])]
    const selectors = (config?: PluginConfig['options']): string => JSON.stringify([config?.targets, config?.budgets])
    const ofProjects = configured.filter((config) => selectors(config.options) !== selectors(ofRoot))
    return [
      { ...own, options: { ...own.options, targets, budgets: ofRoot?.budgets ?? {} }, functions: [] },
      { root: path.parse(own.root).root, options: { ...own.options, targets: [], budgets: {} }, functions: [] },
      ...ofProjects,
    ].map((config) => ({ ...config, options: { ...config.options, changed: undefined } }))
  }

  async survey(): Promise<Survey> {
    const vitest = this.#vitest
    const { root } = this.#run.sources
    const fromRoot = (file: string): string => relativePath(root, file)
    const all = await this.#specs([])
    const chosen = new Set((await vitest.getRelevantTestSpecifications(this.#filter)).map(placeOf))
    const hasBudgets = this.#run.budgets.size > 0
    const needsImports = this.#start.needsImports || hasBudgets
    const configFiles = [vitest.getRootProject(), ...vitest.projects].flatMap(({ vite, config }) => [
      ...vite.config.configFileDependencies,
      ...[config.globalSetup ?? []].flat(),
    ])
    return {
      root,
      testFiles: all.map((spec) => ({
        file: fromRoot(spec.moduleId),
        project: spec.project.name,
        setupFiles: ownSetupFiles(spec.project).map(fromRoot),
        isChosen: chosen.has(placeOf(spec)),
      })),
      ...(await findImports(root, needsImports ? all : [])),
      configFiles: configFiles.map(fromRoot),
      targetFiles: [...this.#run.catalog.files.keys()],
      hasBudgets,
      exclusions: this.#configs[0].options.targets.filter((target) => target.startsWith('!')),
      shard: vitest.config.shard,
    }
  }

  async run(order: Order): Promise<Answer> {
    const vitest = this.#vitest
    const { root } = this.#run.sources
    this.#prepare(order)
    const startedAt = performance.now()
    // The second request ends the workers without waiting for their tests.
    const cancel = (): void => void vitest.cancelCurrentRun('keyboard-input')
    const timers = order.mostMs ? [setTimeout(cancel, order.mostMs), setTimeout(cancel, order.mostMs + 1000)] : []
    const { unhandledErrors } = await vitest.runTestSpecifications(await this.#specsFor(order.testFiles))
    timers.forEach(clearTimeout)
    if (!this.#recorded) throw new Error('The run gave no profile.')
    const { profile, parts, nativeFiles } = this.#recorded

    const absent = [...this.#texts.texts].flatMap(([file, text]) => (text === null ? file : []))
    const importers = vitest.projects
      .flatMap(({ vite }) => Object.values(vite.environments))
      .flatMap(({ moduleGraph }) => absent.flatMap((file) => [...(moduleGraph.getModulesByFile(file) ?? [])]))
      .flatMap((module) => [...module.importers].flatMap(({ file }) => file ?? []))
    return {
      root,
      profile,
      nativeFiles,
      files: parts.map((part) => resultOf(part, unhandledErrors)),
      compiled: new Map([...this.#texts.compiled].map(([file, hashes]) => [relativePath(root, file), hashes])),
      importersOfAbsent: importers.map((file) => relativePath(root, file)),
      ms: performance.now() - startedAt,
    }
  }

  #prepare({ texts, differing, functions, outcomes }: Order): void {
    const run = this.#run
    this.#texts.serve(run.sources.root, texts, differing)
    run.sources.replace(this.#texts.texts)
    this.#configs[0].functions = functions
    this.#configs[1].functions = functions.filter(({ file }) => file.startsWith('../'))
    run.findTargets()
    if (!outcomes) return

    const ids = [...run.catalog.files.values()].flatMap(({ targets }) => targets.map(({ id }) => id))
    const settings: OutcomeSettings = { ...outcomes, shared: ids.filter((id) => !outcomes.own.includes(id)) }
    for (const project of this.#vitest.projects) {
      project.provide(OUTCOMES_KEY as never, settings as never)
      // The query keeps Vitest from leaving the file to Node, which would run it only once for each worker.
      project.config.setupFiles.splice(1, 0, `${OUTCOMES_SETUP}?inline`)
      project.vite.config.server.fs.allow.push(OUTCOMES_SETUP)
      project.config.testTimeout *= TIMEOUT_FACTOR
      project.config.hookTimeout *= TIMEOUT_FACTOR
    }
  }

  /** A filter such as `a.test.ts:12` lives in the specification. A file that was deleted has none yet. */
  async #specsFor(testFiles: TestFile[]): Promise<TestSpecification[]> {
    const known = new Map((await this.#specs(this.#filter)).map((spec) => [placeOf(spec), spec]))
    return testFiles.flatMap(({ file, project: name }) => {
      const project = this.#vitest.projects.find((each) => each.name === name)
      const moduleId = this.#absolute(file)
      return project ? (known.get(placeOf({ project, moduleId })) ?? project.createSpecification(moduleId)) : []
    })
  }

  async #specs(filter: string[]): Promise<TestSpecification[]> {
    return (await this.#vitest.globTestSpecifications(filter)).filter(({ pool }) => pool !== 'typescript')
  }

  #absolute(file: string): string {
    return path.resolve(this.#run.sources.root, file).replaceAll(path.sep, '/')
  }

  close(): Promise<void> {
    return this.#vitest.exit()
  }
}

function placeOf({ project, moduleId }: Pick<TestSpecification, 'project' | 'moduleId'>): string {
  return `${project.name}\0${moduleId}`
}
