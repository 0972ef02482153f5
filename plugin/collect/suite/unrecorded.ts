// A target can run without our edits. Where that shows, it must not read as never called.
import fs from 'node:fs'
import path from 'node:path'
import type { TestProject } from 'vitest/node'
import { isSourceFile, relativePath } from '../../targets/file-names.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { BuiltCopies } from '../unwatched/built-copies.ts'
import { Elsewhere } from '../unwatched/elsewhere.ts'
import { WrittenImports } from '../unwatched/written-imports.ts'
import { allModulesOf, modulesOf } from './import-graph.ts'

/** How the project's own files were loaded. */
export class LoadedFiles {
  /** Those that Vite transformed, in any environment. */
  readonly #served = new Set<string>()
  /** Why each of these ran as it is on disk. */
  readonly #native = new Map<string, string>()
  readonly #written: WrittenImports
  readonly #elsewhere: Elsewhere
  readonly #copies: BuiltCopies

  constructor(sources: SourceCache, projects: Iterable<TestProject>, required: string[]) {
    this.#written = new WrittenImports(sources)
    const fromRoot = (file: string): string => relativePath(sources.root, file)
    this.#addNative(required.map(fromRoot), () => 'Node loaded its file past Vite, with `require` or for a dependency')
    for (const project of projects) {
      this.#addThroughDependencies(project)
      for (const { id, file, transformResult } of modulesOf(project)) {
        if (!isSourceFile(file) || /[?&](?:raw|url)\b/.test(id ?? '')) continue
        const name = fromRoot(file)
        if (transformResult) this.#served.add(name)
        else if (isExternal(project, file)) {
          const what = (each: string): string => (each === name ? 'its file' : `${name}, which imports its file,`)
          this.#addNative([name], (each) => `\`server.deps.external\` leaves ${what(each)} to Node`)
        }
      }
    }
    this.#elsewhere = new Elsewhere(sources, this.#written, [...projects], [...this.#native.keys()])
    const files = [this.#served, this.#native, this.#elsewhere.reasons].flatMap((byFile) => [...byFile.keys()])
    this.#copies = new BuiltCopies(sources, [...new Set(files)])
  }

  nativeFiles(): string[] {
    return [...this.#native.keys()]
  }

  /** Why some calls to a target may have run without our edits. */
  whyUnrecorded(file: string, { name }: SourceFunction): string | undefined {
    const copy = this.#copies.of(file, name)
    return (
      this.#native.get(file) ??
      this.#elsewhere.reasons.get(file) ??
      (copy && this.#explainCopy(copy)) ??
      this.#elsewhere.reasonForAll ??
      (this.#served.has(file) ? undefined : this.#elsewhere.whyNamed(file))
    )
  }

  #explainCopy(copy: string): string {
    return this.#elsewhere.reasons.has(copy) && !this.#served.has(copy)
      ? `what looks like a built copy of it, ${copy}, may have run where nothing is recorded`
      : `the tests loaded what looks like a built copy of it, ${copy}. An alias from its package to the source would mend that`
  }

  #addThroughDependencies(project: TestProject): void {
    const { preserveSymlinks } = project.vite.config.resolve
    for (const { file, transformResult } of allModulesOf(project)) {
      const [linked] = preserveSymlinks ? this.#written.at(file) : []
      if (linked && fs.realpathSync(file) !== path.resolve(file)) {
        this.#addNative([linked], () => '`resolve.preserveSymlinks` has its file loaded through a link, without edits')
      } else if (!transformResult && file.includes('/node_modules/')) {
        this.#addNative(this.#written.ofDependency(file), () => 'a dependency imports its file, past Vite')
      }
    }
  }

  /** Node also loads all that these import. */
  #addNative(files: string[], reasonFor: (file: string) => string): void {
    for (const file of this.#written.reachedFrom(files)) this.#native.set(file, reasonFor(file))
  }
}

/** Outside node_modules only the user's own settings make a file external. */
function isExternal({ config }: TestProject, file: string): boolean {
  const { external = [], inline = [] } = config.server.deps ?? {}
  const fits = (pattern: string | RegExp): boolean => typeof pattern !== 'string' && file.search(pattern) >= 0
  if (inline === true || inline.some(fits)) return false
  const isInModuleFolder = config.deps.moduleDirectories?.some((folder) => file.includes(folder)) === true
  return external.some(fits) || (isInModuleFolder && /\.[cm]?js$/.test(file))
}
