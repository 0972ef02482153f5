// Code can run where no recorder is: in Vitest's main process, in another process or thread, or after its test file.
import fs from 'node:fs'
import path from 'node:path'
import type { TestProject } from 'vitest/node'
import { relativePath } from '../../targets/file-names.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { importGraph, reachedFrom } from '../suite/import-graph.ts'
import type { ImportGraph } from '../suite/import-graph.ts'
import { Launches } from './launches.ts'
import { tearsDownWorkerFixture } from './worker-fixtures.ts'
import type { WrittenImports } from './written-imports.ts'

/** The Vite environment of `globalSetup`, and of custom reporters and test environments. */
const OUTSIDE_TESTS = '__vitest__'

/** The files whose code may have run elsewhere. */
export class Elsewhere {
  /** Why, by file. */
  readonly reasons = new Map<string, string>()
  /** Why any file may have. */
  reasonForAll: string | undefined
  readonly #sources: SourceCache
  readonly #written: WrittenImports
  readonly #graph: ImportGraph
  readonly #launches: Launches
  #named: Map<string, string> | undefined

  constructor(sources: SourceCache, written: WrittenImports, projects: TestProject[], nativeFiles: string[]) {
    this.#sources = sources
    this.#written = written
    this.#graph = projects.length > 0 ? importGraph(projects[0].vitest) : new Map()
    this.#launches = new Launches(sources.root, written, this.#graph)
    for (const project of projects) this.#addMainProcess(project)
    const ran = new Set([...this.#graph.keys(), ...nativeFiles])
    for (const file of ran) {
      // What is started can start more.
      for (const started of this.#addLaunch(file)) ran.add(started)
      if (!tearsDownWorkerFixture(sources, file, written.text(file))) continue
      this.#add(
        this.#loadedBy([file]),
        `a worker fixture in ${file} may call it in its teardown, after the recording ends`,
      )
    }
  }

  /** For a file that Vite never served. Whatever a test hands its path to may have run it. */
  whyNamed(file: string): string | undefined {
    this.#named ??= new Map(
      [...this.#graph.keys()].flatMap((namer) => {
        const named = this.#launches.namedIn(namer).filter((each) => !this.#graph.has(each))
        return [...this.#written.reachedFrom(named)].map((each): [string, string] => [each, namer])
      }),
    )
    const namer = this.#named.get(file)
    return namer && `${namer} names a script that leads to its file, and may have run that past Vite`
  }

  #addMainProcess({ config, vite, vitest }: TestProject): void {
    const fromRoot = (file: string): string => relativePath(this.#sources.root, fs.realpathSync(file))
    const exists = (file: string | null): file is string => file !== null && this.#sources.exists(file)
    for (const setup of [config.globalSetup, vitest.config.globalSetup].flat().filter(exists).map(fromRoot)) {
      this.#add(this.#loadedBy([setup]), `the global setup ${setup} loads its file, outside the recorder's process`)
    }
    for (const server of [vite, vitest.vite]) {
      const modules = [...(server.environments[OUTSIDE_TESTS]?.moduleGraph.idToModuleMap.values() ?? [])]
      const files = modules.map(({ file }) => file).filter(exists)
      this.#add(
        files.map(fromRoot),
        'Vitest also loads its file outside the tests, as for a reporter or an environment',
      )
      const { configFile, configFileDependencies } = server.config
      const imported = configFileDependencies.map((file) => path.resolve(file)).filter(exists)
      this.#add(imported.map(fromRoot), `the config ${path.basename(configFile ?? '')} loads its file, past Vite`)
    }
  }

  /** Returns the files that it is known to lead to. */
  #addLaunch(file: string): string[] {
    const launch = this.#launches.by(file)
    if (launch && !launch.entries)
      this.reasonForAll ??= `${file} may run it in another process, thread or page, where nothing is recorded`
    return (launch?.entries ?? []).flatMap((entry) => {
      const reached = [...this.#written.reachedFrom([entry])]
      const reason = `${file} may start ${entry} in another process or thread, where nothing is recorded`
      this.#add(reached, reason)
      if (reached.some((each) => this.#written.importsAnything(each))) this.reasonForAll ??= reason
      return reached
    })
  }

  /** By Vite so far, or else later. */
  #loadedBy(files: string[]): Set<string> {
    return reachedFrom(files, (file) =>
      this.#graph.get(file)?.length ? this.#graph.get(file) : this.#written.of(file),
    )
  }

  #add(files: Iterable<string>, reason: string): void {
    for (const file of files) if (!this.reasons.has(file)) this.reasons.set(file, reason)
  }
}
