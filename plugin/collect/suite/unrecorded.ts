// A target can run without our edits. Where that shows, it must not read as never called.
import path from 'node:path'
import type { TestProject } from 'vitest/node'
import { addTo, obtain } from '../../../common/maps.ts'
import { accessorName } from '../../instrument/module-plan.ts'
import { isSourceFile, relativePath } from '../../targets/file-names.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { importedPaths } from '../../targets/imports.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { modulesOf, reachedFrom } from './import-graph.ts'

const BUILD_FOLDER = /(?<=^|\/)(?:dist|build|out|lib|esm|cjs)\//g

/** How the project's own files were loaded. */
export class LoadedFiles {
  readonly #sources: SourceCache
  /** The code that Vite made of each file, in every environment. */
  readonly #served = new Map<string, string[]>()
  /** Why each of these ran as it is on disk. */
  readonly #native = new Map<string, string>()
  /** Each with the folder that its sources would be in, and its own. */
  readonly #built: { file: string; home: string; folder: string }[]
  readonly #edited = new Map<string, boolean | undefined>()
  readonly #names = new Map<string, Set<string>>()

  constructor(sources: SourceCache, projects: Iterable<TestProject>, required: string[]) {
    this.#sources = sources
    const fromRoot = (file: string): string => relativePath(sources.root, file)
    for (const file of required) this.#native.set(fromRoot(file), 'Node loaded its file with `require`, past Vite')
    for (const project of projects) {
      for (const { id, file, transformResult } of modulesOf(project)) {
        if (!isSourceFile(file) || /[?&](?:raw|url)\b/.test(id ?? '')) continue
        const name = fromRoot(file)
        if (transformResult) addTo(this.#served, name, transformResult.code)
        else if (isExternal(project, file)) this.#addExternal(name)
      }
    }
    this.#built = [...this.#served.keys(), ...this.#native.keys()].flatMap((file) => {
      const match = /\.[cm]?js$/.test(file) && [...file.matchAll(BUILD_FOLDER)].at(-1)
      if (!match) return []
      // In `dist/esm/` the outer folder is the build's.
      const home = file.slice(0, match.index).replace(/(?<=^|\/)(?:dist|build|out)\/$/, '')
      return { file, home, folder: file.slice(0, file.indexOf('/', home.length) + 1) }
    })
  }

  /** Why some calls to a target may have run without the edits that `key` stands for. */
  whyUnrecorded(file: string, key: string, { name }: SourceFunction): string | undefined {
    const isEdited = obtain(this.#edited, key, () =>
      this.#served.get(file)?.some((code) => code.includes(accessorName(key))),
    )
    if (isEdited === false) return 'another plugin replaced the source of its file'
    const copy = this.#built.find(
      (built) => file.startsWith(built.home) && !file.startsWith(built.folder) && this.#namesIn(built.file).has(name),
    )
    return (
      this.#native.get(file) ??
      (copy &&
        `the tests loaded what looks like a built copy of it, ${copy.file}. An alias from its package to the source would mend that`)
    )
  }

  #namesIn(file: string): Set<string> {
    return obtain(this.#names, file, () => {
      const functions = this.#sources.exists(file) ? this.#sources.parse(file).functions : []
      return new Set(functions.map(({ name }) => name).filter((name) => name !== 'default'))
    })
  }

  /** Node also loads all that an external file imports. */
  #addExternal(external: string): void {
    const sources = this.#sources
    const importsOf = (file: string): string[] =>
      (isSourceFile(file) && sources.exists(file) ? importedPaths(sources.text(file)) : []).map((imported) =>
        path.posix.join(path.posix.dirname(file), imported),
      )
    for (const file of reachedFrom([external], importsOf)) {
      const what = file === external ? 'its file' : `${external}, which imports its file,`
      this.#native.set(file, `\`server.deps.external\` leaves ${what} to Node`)
    }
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
