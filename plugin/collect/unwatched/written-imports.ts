// What a file imports when Node or another loader runs it, and Vite's graph so knows nothing of it.
import fs from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { obtain } from '../../../common/maps.ts'
import { isSourceFile, relativePath, SOURCE_EXTENSIONS } from '../../targets/file-names.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import { reachedFrom } from '../suite/import-graph.ts'

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n\0]+)["']/g
const TYPE_IMPORT = /\b(?:import|export)\s+type\s[^;'"]*?from\s*["'][^"'\n]*["']/g
const COMPUTED_IMPORT = /(?<![\w$.])(?:import|require)\((?!\s*["'][^"'\n]*["']\s*[,)])/
/** A larger entry is a bundle, and would take long to search. */
const LARGEST_ENTRY = 200_000
const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs']

/** Files go by their paths from the root. Dependencies are left out. */
export class WrittenImports {
  readonly #sources: SourceCache
  readonly #texts = new Map<string, string>()
  readonly #imports = new Map<string, string[]>()
  readonly #linked = new Map<string, boolean>()
  #allFiles: string[] | undefined

  constructor(sources: SourceCache) {
    this.#sources = sources
  }

  /** Empty for what is no script. A command in `bin` may have no extension. */
  text(file: string): string {
    const isScript = isSourceFile(file) || path.extname(file) === ''
    return obtain(this.#texts, file, () => (isScript && this.#sources.exists(file) ? this.#sources.text(file) : ''))
  }

  of(file: string): string[] {
    return obtain(this.#imports, file, () =>
      specifiersIn(this.text(file)).flatMap((specifier) => this.resolve(file, specifier)),
    )
  }

  reachedFrom(files: string[]): Set<string> {
    return reachedFrom(files, (file) => this.of(file))
  }

  /** Whether it imports something by a name that it computes. */
  importsAnything(file: string): boolean {
    return COMPUTED_IMPORT.test(this.text(file))
  }

  /** A loader may have aliases that are unknown here, so `@/lib/x` stands for every `lib/x` in the project. */
  resolve(importer: string, specifier: string): string[] {
    const from = path.resolve(this.#sources.root, importer)
    if (specifier.startsWith('.')) return this.at(path.resolve(from, '..', specifier))
    if (isBuiltin(specifier)) return []
    try {
      return this.at(createRequire(from).resolve(specifier))
    } catch {
      // It is an alias, or a package that can be imported and not required.
      const folder = packageFolder(from, specifier)
      return folder ? this.#under(folder) : this.endingIn(specifier.replace(/^[@~#$][^/]*\/|^[@~#$]/, ''))
    }
  }

  /** The files of the project that a dependency's entry imports, such as a linked package that it has as a peer. */
  ofDependency(entry: string): string[] {
    if (!isSourceFile(entry) || (fs.statSync(entry, { throwIfNoEntry: false })?.size ?? Infinity) > LARGEST_ENTRY)
      return []
    const isLinked = (specifier: string): boolean =>
      obtain(this.#linked, specifier, () => !isDependency(packageFolder(entry, specifier) ?? 'node_modules/'))
    return specifiersIn(this.#sources.text(entry))
      .filter((specifier) => (specifier.startsWith('.') ? specifier.startsWith('../..') : isLinked(specifier)))
      .flatMap((specifier) => this.resolve(entry, specifier))
  }

  /** The script that an absolute path stands for. TypeScript is imported without its extension, or with `.js`. */
  at(place: string): string[] {
    const found = spellingsOf(place).find((each) => this.#sources.exists(each))
    const file = found && relativePath(this.#sources.root, fs.realpathSync(found))
    return file && !isDependency(file) ? [file] : []
  }

  endingIn(tail: string): string[] {
    const tails = spellingsOf(`/${tail}`)
    this.#allFiles ??= this.#under(this.#sources.root)
    return this.#allFiles.filter((file) => tails.some((each) => `/${file}`.endsWith(each)))
  }

  #under(folder: string): string[] {
    if (isDependency(relativePath(this.#sources.root, folder))) return []
    const files = globSync(`**/*.${SOURCE_EXTENSIONS}`, { cwd: folder, absolute: true, ignore: '**/node_modules/**' })
    return files.map((file) => relativePath(this.#sources.root, file))
  }
}

export function specifiersIn(text: string): string[] {
  return Array.from(text.replace(TYPE_IMPORT, '').matchAll(SPECIFIER), ([, specifier]) => specifier)
}

/** Its real path, if it is installed. */
function packageFolder(importer: string, specifier: string): string | undefined {
  const [name] = /^(?:@[^/]+\/)?[\w.-]+/.exec(specifier) ?? []
  const places =
    name &&
    createRequire(importer)
      .resolve.paths(specifier)
      ?.map((modules) => path.join(modules, name))
  const folder = places && places.find((place) => fs.existsSync(place))
  return folder && fs.realpathSync(folder)
}

function spellingsOf(place: string): string[] {
  const stems = [place.replace(/\.[cm]?jsx?$/, ''), `${place}/index`]
  return [place, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))]
}

function isDependency(file: string): boolean {
  return /(?:^|[\\/])node_modules[\\/]/.test(file)
}
