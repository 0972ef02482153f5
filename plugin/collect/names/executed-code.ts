import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { GREATEST_LOWER_BOUND, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import type { SourceMapInput } from '@jridgewell/trace-mapping'
import type { TestModule, Vite } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { OR_ELSE } from '../../protocol/recording.ts'
import type { ClassName, CodePosition } from '../../protocol/recording.ts'
import { isSourceFile, relativePath } from '../../targets/file-names.ts'
import type { SourceCache } from '../../targets/source-cache.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { LibraryTexts, packageOf } from './library-texts.ts'
import { TextIndex } from './text-index.ts'
import type { TextPrint } from './text-index.ts'

/** Top-level code that no source map covers has no offset. */
export type Location = { source: SourceFile; offset?: number } | { library: string }

type Module = Vite.EnvironmentModuleNode

/** Vite bundles a browser's dependencies into chunks, and only their source maps tell whose code is where. */
const BUNDLED = /\/deps(?:_\w+)?\/[^/]+\.js$/
const MOST_NAMESAKES = 50

export function graphOf({ project, viteEnvironment }: TestModule): Vite.EnvironmentModuleGraph | undefined {
  return (project.browser?.vite.environments.client ?? viteEnvironment)?.moduleGraph
}

/** The code that one Vite environment handed to its workers, and the way from there back to the source. */
export class ExecutedCode {
  readonly #graph: Vite.EnvironmentModuleGraph | undefined
  readonly #sources: SourceCache
  readonly #maps = new Map<Module, TraceMap | undefined>()
  readonly #parsed = new Map<string, SourceFile | undefined>()
  readonly #located = new Map<string, Location | undefined>()
  readonly #found = new Map<string, Location[]>()
  readonly #classNames = new Map<ClassName, string>()
  #projectTexts: [Module, TextIndex][] | undefined
  #libraries: LibraryTexts | undefined

  constructor(graph: Vite.EnvironmentModuleGraph | undefined, sources: SourceCache) {
    this.#graph = graph
    this.#sources = sources
  }

  sourceOf(file: string): SourceFile | undefined {
    return obtain(this.#parsed, file, () =>
      isSourceFile(file) && this.#sources.exists(file) ? this.#sources.parse(file) : undefined,
    )
  }

  locate(position: CodePosition): Location | undefined {
    return obtain(this.#located, `${position.line}:${position.column}:${position.file}`, () => this.#locate(position))
  }

  #locate({ file, line, column, topLevel }: CodePosition): Location | undefined {
    const module = this.#moduleAt(file)
    const onDisk = module?.file ?? (file.startsWith('file:') ? fileURLToPath(file) : file)
    if (module?.transformResult) {
      const source = topLevel ? this.sourceOf(relativePath(this.#sources.root, onDisk)) : undefined
      return this.#trace(module, line, column - 1, GREATEST_LOWER_BOUND) ?? (source && { source })
    }
    const library = packageOf(onDisk)
    if (library) return { library }
    // Node loaded it directly, so it ran as written.
    return /\.[cm]?js$/.test(onDisk) ? this.#locationIn(onDisk, line, column - 1) : undefined
  }

  /** Where in the code that Vite served functions with this text start. */
  findText(print: TextPrint): Location[] {
    return obtain(this.#found, `${print.length} ${print.hash}`, () => this.#searchText(print))
  }

  /** The first of a class's names that is no run-time text. */
  nameClass(names: ClassName): string {
    const isInSource = (name: string): boolean =>
      /^[\p{ID_Continue}$]+$/u.test(name) &&
      (this.#texts().some(([, index]) => index.defines(name)) || this.libraries.defines(name))
    // Node bundles `Request` and its like, and so declares them under other names. This process has them too.
    const isKnown = (name: string): boolean => Object.hasOwn(globalThis, name) || isInSource(name)
    return obtain(this.#classNames, names, () =>
      names.split(OR_ELSE).find((name, index, all) => index === all.length - 1 || isKnown(name))!,
    )
  }

  get libraries(): LibraryTexts {
    return (this.#libraries ??= new LibraryTexts(
      this.#modules().flatMap(({ file, transformResult }) => (file && !transformResult ? file : [])),
    ))
  }

  #modules(): Module[] {
    return [...(this.#graph?.idToModuleMap.values() ?? [])]
  }

  #texts(): [Module, TextIndex][] {
    return (this.#projectTexts ??= this.#modules().flatMap((module) =>
      module.transformResult ? [[module, new TextIndex(module.transformResult.code)]] : [],
    ))
  }

  #searchText(print: TextPrint): Location[] {
    return this.#texts().flatMap(([module, index]) =>
      index
        .find(print)
        .slice(0, MOST_NAMESAKES)
        .flatMap((offset) => this.#trace(module, ...index.positionAt(offset), LEAST_UPPER_BOUND) ?? []),
    )
  }

  #moduleAt(name: string): Module | undefined {
    if (!/^https?:/.test(name)) return this.#graph?.getModuleById(name)
    const { pathname, search } = new URL(name)
    const url = decodeURI(pathname)
    return (
      this.#graph?.urlToModuleMap.get(url + search) ??
      this.#graph?.urlToModuleMap.get(url) ??
      this.#graph?.getModuleById(url)
    )
  }

  #trace(module: Module, line: number, column: number, bias: -1 | 1): Location | undefined {
    if (!module.file) return undefined
    const isBundled = BUNDLED.test(module.file) && fs.existsSync(path.join(module.file, '../_metadata.json'))
    const library = isBundled ? undefined : packageOf(module.file)
    if (library) return { library }
    // A browser gets plain JavaScript as it is written, but for its imports.
    if (!isBundled && !module.transformResult!.map && !module.transformResult!.ssr)
      return this.#locationIn(module.file, line, column)
    const map = obtain(this.#maps, module, () => mapOf(module, isBundled))
    const original = map && originalPositionFor(map, { line, column, bias })
    if (!original || original.line === null) return undefined
    const mapped = path.resolve(path.dirname(module.file), original.source ?? '')
    const bundled = isBundled && packageOf(mapped)
    if (bundled) return { library: bundled }
    const isOtherFile = isSourceFile(mapped) && path.basename(mapped) !== path.basename(module.file)
    return this.#locationIn(isOtherFile ? mapped : module.file, original.line, original.column)
  }

  #locationIn(onDisk: string, line: number, column: number): Location | undefined {
    const source = this.sourceOf(relativePath(this.#sources.root, onDisk))
    const lineStart = source?.lineStarts[line - 1]
    return source && lineStart !== undefined ? { source, offset: lineStart + column } : undefined
  }
}

function mapOf({ file, transformResult }: Module, isBundled: boolean): TraceMap | undefined {
  const { map } = transformResult!
  if (map?.mappings) return new TraceMap(map as SourceMapInput)
  return isBundled && fs.existsSync(`${file}.map`) ? new TraceMap(fs.readFileSync(`${file}.map`, 'utf8')) : undefined
}
