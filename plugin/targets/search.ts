import fs from 'node:fs'
import path from 'node:path'
import { distance } from 'fastest-levenshtein'
import { globSync } from 'tinyglobby'
import { obtain } from '../../common/maps.ts'
import { isSourceFile, relativePath, SOURCE_EXTENSIONS } from './file-names.ts'
import { standsAlone } from './functions.ts'
import { PathPattern } from './path-pattern.ts'
import { requiredWord } from './selector.ts'
import type { Selector } from './selector.ts'
import type { SourceCache } from './source-cache.ts'
import type { SourceFile } from './source-file.ts'

const NOT_SEARCHED_BY_NAME = ['**/node_modules/**', '**/dist/**', '**/coverage/**']
const FILES_SEARCHED_FOR_HINTS = 300

/** The files under one config's folder. */
export class Search {
  readonly #sources: SourceCache
  readonly #base: string
  readonly #listed = new Map<string | undefined, string[]>()
  readonly #patterns = new Map<string, PathPattern>()
  readonly #texts = new Map<string, string>()

  constructor(sources: SourceCache, base: string) {
    this.#sources = sources
    this.#base = base
  }

  pathOf(source: SourceFile): string {
    return relativePath(this.#base, path.resolve(this.#sources.root, source.file))
  }

  fitsPath(selector: Selector, source: SourceFile): boolean {
    return !selector.path || this.#pattern(selector.path).fits(path.resolve(this.#sources.root, source.file))
  }

  sources(selector: Selector): SourceFile[] {
    const word = requiredWord(selector) ?? ''
    return this.#files(selector.path)
      .filter((file) => file.includes(word) || this.#text(file).includes(word))
      .map((file) => this.#sources.parse(file, this.#text(file)))
  }

  explainMiss(selector: Selector): string {
    const inPath = this.#files(selector.path)
    if (selector.line !== undefined && inPath.length > 0)
      return `The target "${selector.text}" fits no function: none starts on that line or lies around it.`
    const stem = requiredWord(selector)?.slice(0, 3) ?? ''
    const likely = inPath.length > 0 && selector.path ? inPath : this.#files(undefined)
    const nearest = likely
      .toSorted((a, b) => Number(this.#text(b).includes(stem)) - Number(this.#text(a).includes(stem)))
      .slice(0, FILES_SEARCHED_FOR_HINTS)
      .flatMap((file) => this.#sources.parse(file, this.#text(file)).functions)
      .filter(standsAlone)
      .map(({ id, name, bareName }) => ({
        id,
        gap: Math.min(distance(selector.name, name), distance(selector.name, bareName) + 0.5),
      }))
      .sort((a, b) => a.gap - b.gap)
      .slice(0, 5)
    const cause = inPath.length === 0 ? `: no source file matches "${selector.path ?? '**'}"` : ''
    const hints = nearest.map(({ id }) => `\n  ${id}`).join('')
    return `The target "${selector.text}" fits no function${cause}.${hints && ` The nearest names are:${hints}`}`
  }

  #text(file: string): string {
    if (!this.#texts.has(file)) this.#texts.set(file, this.#sources.text(file))
    return this.#texts.get(file)!
  }

  #pattern(text: string): PathPattern {
    return obtain(this.#patterns, text, () => new PathPattern(this.#base, text))
  }

  #files(pattern: string | undefined): string[] {
    if (!this.#listed.has(pattern)) {
      const found = pattern
        ? this.#pattern(pattern).files()
        : globSync(`**/*.${SOURCE_EXTENSIONS}`, { cwd: this.#base, absolute: true, ignore: NOT_SEARCHED_BY_NAME })
      // Vite knows a linked file by its real path.
      const files = found.filter(isSourceFile).map((file) => relativePath(this.#sources.root, fs.realpathSync(file)))
      this.#listed.set(pattern, [...new Set(files)].filter((file) => !/(?:^|\/)node_modules\//.test(file)).sort())
    }
    return this.#listed.get(pattern)!
  }
}
