// Has Vite serve another version of some files, while those on disk stay as they are.
import fs from 'node:fs'
import path from 'node:path'
import type { Plugin } from 'vitest/config'
import type { VitestPluginContext } from 'vitest/node'
import { obtain } from '../../../common/maps.ts'
import { runsByRoot } from '../../../plugin/registry.ts'
import { hash } from '../../../plugin/targets/hash.ts'
import type { Texts } from './messages.ts'

const ENDINGS = ['', '/index'].flatMap((folder) =>
  ['mjs', 'js', 'mts', 'ts', 'jsx', 'tsx', 'json'].map((extension) => `${folder}.${extension}`),
)

/** These ask for a part of a component, or for something else than the module. */
const OTHER_FORM = /\?.*\b(?:raw|url|worker|type=)/

type CacheKeyHook = VitestPluginContext['experimental_defineCacheKeyGenerator']

/** Its paths are absolute, with forward slashes, as Vite's are. */
export class OtherTexts {
  /** `null` is a file that this version lacks. */
  texts: Texts = new Map()
  /** Hashes of what the compilers made of the differing files. */
  readonly compiled = new Map<string, Set<string>>()
  #differing = new Set<string>()

  /** A file that must compile to other code on the two sides, and did not. Some plugins read from disk. */
  static unserved(base: OtherTexts['compiled'], head: OtherTexts['compiled']): string | undefined {
    return [...base].find(([file, hashes]) => [...hashes].every((each) => head.get(file)?.has(each)))?.[0]
  }

  /** The paths start from `root`. */
  serve(root: string, texts: Texts, differing: string[]): void {
    const absolute = (file: string): string => path.resolve(root, file).replaceAll(path.sep, '/')
    this.texts = new Map([...texts].map(([file, text]) => [absolute(file), text]))
    this.#differing = new Set(differing.map(absolute))
  }

  plugins(): Plugin[] {
    let root = ''
    const serving: Plugin = {
      name: 'vitest-cer:other-texts',
      enforce: 'pre',
      configResolved: (config) => void (root = config.root),
      configureVitest: (context: VitestPluginContext) => {
        const defineCacheKey =
          (context as { defineCacheKeyGenerator?: CacheKeyHook }).defineCacheKeyGenerator ??
          context.experimental_defineCacheKeyGenerator
        defineCacheKey(({ id }) => (this.texts.has(fileOf(id)) || this.#differing.has(fileOf(id)) ? false : undefined))
      },
      resolveId: (id, importer) => this.#deletedFile(id, importer, root),
      load: (id) => {
        // The recorder reads the source too.
        runsByRoot.get(root)?.sources.replace(this.texts)
        const text = OTHER_FORM.test(id) ? undefined : this.texts.get(fileOf(id))
        if (text === null) throw new Error(`The base has no ${path.relative(root, fileOf(id))}.`)
        return text
      },
    }
    const checking: Plugin = {
      name: 'vitest-cer:compiled-texts',
      enforce: 'post',
      transform: (code, id) => {
        if (this.#differing.has(fileOf(id))) obtain(this.compiled, fileOf(id), () => new Set()).add(hash(code))
      },
    }
    return [serving, checking]
  }

  /** Vite finds only what is on disk. An alias has been turned into a path by now. */
  #deletedFile(id: string, importer: string | undefined, root: string): string | undefined {
    if (this.texts.size === 0) return undefined
    const written = fileOf(id).replace(/^\/@fs(?:\/(?=\w:))?/, '')
    const places = written.startsWith('.')
      ? [path.posix.join(path.posix.dirname(importer ?? `${root}/`), written)]
      : [written, root + written]
    const found = places
      .flatMap((place) => [place, place.replace(/\.([cm]?)j(sx?)$/, '.$1t$2'), ...ENDINGS.map((end) => place + end)])
      .find((file) => typeof this.texts.get(file) === 'string' && !fs.existsSync(file))
    return found && found + id.slice(fileOf(id).length)
  }
}

function fileOf(id: string): string {
  return id.split('?', 1)[0]
}
