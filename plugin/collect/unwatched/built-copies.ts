import path from 'node:path'
import { obtain } from '../../../common/maps.ts'
import type { SourceCache } from '../../targets/source-cache.ts'

const BUILD_FOLDER = /(?<=^|\/)(?:dist|build|out|lib|esm|cjs)\//g
const OUTPUT_FOLDER = /(?:^|\/)(?:dist|build|out)\//
const MINIFIED_NAME = /\.min\.[cm]?js$/
/** Whatever the length of the file, a minifier leaves few lines. */
const SHORTEST_MINIFIED_LINES = 200

interface BuiltFile {
  file: string
  /** The folder that its sources would be in. */
  home: string
  /** The part of `home` that is built. */
  output: string
}

/** Those of the files that ran which look like the output of a build. */
export class BuiltCopies {
  readonly #sources: SourceCache
  readonly #built: BuiltFile[]
  readonly #holds = new Map<string, (source: string, name: string) => boolean>()

  constructor(sources: SourceCache, files: string[]) {
    this.#sources = sources
    this.#built = files.filter((file) => /\.[cm]?js$/.test(file) && sources.exists(file)).flatMap(asBuilt)
  }

  /** One that may hold a copy of a function. */
  of(source: string, name: string): string | undefined {
    return this.#built.find(
      ({ file, home, output }) =>
        source.startsWith(home) &&
        !source.startsWith(output) &&
        obtain(this.#holds, file, () => this.#contentsOf(file))(source, name),
    )?.file
  }

  #contentsOf(file: string): (source: string, name: string) => boolean {
    const sources = this.#sources
    const text = sources.text(file)
    if (sources.exists(`${file}.map`)) {
      const [listed = ''] = /"sources":\s*\[.*?"\s*\]/s.exec(sources.text(`${file}.map`)) ?? []
      if (listed) return (source) => listed.includes(`${path.posix.basename(source)}"`)
    }
    const isMinified = /\)\{|=>\S/.test(text) && text.split('\n').length <= 3 + text.length / SHORTEST_MINIFIED_LINES
    // A minifier drops most names. Outside the usual output folders, though, its work is more often a library's copy.
    if (isMinified) return (_, name) => OUTPUT_FOLDER.test(file) || text.includes(name.split('.').at(-1)!)
    const names = new Set(sources.parse(file, text).functions.map(({ name }) => name))
    return (_, name) => name !== 'default' && names.has(name)
  }
}

function asBuilt(file: string): BuiltFile[] {
  const match = [...file.matchAll(BUILD_FOLDER)].at(-1)
  if (!match) return MINIFIED_NAME.test(file) ? [{ file, home: '', output: file }] : []
  // In `dist/esm/` the outer folder is the build's.
  const home = file.slice(0, match.index).replace(/(?<=^|\/)(?:dist|build|out)\/$/, '')
  return [{ file, home, output: file.slice(0, file.indexOf('/', home.length) + 1) }]
}
