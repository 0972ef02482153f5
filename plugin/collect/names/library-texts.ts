import fs from 'node:fs'
import path from 'node:path'
import { addTo, obtain } from '../../../common/maps.ts'
import { importedPaths } from '../../targets/imports.ts'
import { reachedFrom } from '../suite/import-graph.ts'
import { TextIndex } from './text-index.ts'
import type { TextPrint } from './text-index.ts'

/** What is read of one package. Past that its functions are unknown. */
const MOST_BYTES = 2_000_000
const MOST_FILES = 150

/** The package that a file in node_modules belongs to. Vitest counts as one, however it is split up. */
export function packageOf(file: string): string | undefined {
  const name = /.*\/node_modules\/((?:@[^/]+\/)?[^/.][^/]*)/.exec(file.replaceAll('\\', '/'))?.[1]
  return name?.startsWith('@vitest/') ? 'vitest' : name
}

/** The code of the dependencies that Node loaded: the files that the project imports, and theirs in the same package. */
export class LibraryTexts {
  readonly #entries = new Map<string, string[]>()
  readonly #found = new Map<number, string | undefined>()
  readonly #texts = new Map<string, TextIndex[]>()

  constructor(files: string[]) {
    for (const file of files) {
      const library = packageOf(file)
      if (library && library !== 'vitest') addTo(this.#entries, library, file)
    }
  }

  /** The package that an import leads to, if it is one of these. */
  named(specifier: string): string | undefined {
    const library = packageOf(`/node_modules/${specifier}`)
    return this.#entries.has(library!) ? library : undefined
  }

  /** A package that has a function with this text. The `likely` ones are read first. */
  find(print: TextPrint, likely: string[]): string | undefined {
    const has = (library: string): boolean => this.#textsOf(library).some((index) => index.find(print).length > 0)
    return obtain(this.#found, print.hash, () => [...likely, ...this.#entries.keys()].find(has))
  }

  defines(name: string): boolean {
    return [...this.#entries.keys()].some((library) => this.#textsOf(library).some((index) => index.defines(name)))
  }

  #textsOf(library: string): TextIndex[] {
    return obtain(this.#texts, library, () => readPackage(this.#entries.get(library)!))
  }
}

function readPackage(entries: string[]): TextIndex[] {
  const texts: TextIndex[] = []
  let bytesLeft = MOST_BYTES
  reachedFrom(entries, (file) => {
    if (texts.length >= MOST_FILES) return []
    // `require` takes a path without its ending.
    for (const candidate of [file, `${file}.js`, path.join(file, 'index.js')]) {
      const stats = fs.existsSync(candidate) ? fs.statSync(candidate) : undefined
      if (!stats?.isFile()) continue
      if (stats.size > bytesLeft) return []
      bytesLeft -= stats.size
      const text = fs.readFileSync(candidate, 'utf8')
      texts.push(new TextIndex(text))
      return importedPaths(text).map((imported) => path.resolve(path.dirname(candidate), imported))
    }
    return []
  })
  return texts
}
