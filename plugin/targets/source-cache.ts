import fs from 'node:fs'
import path from 'node:path'
import { parseSourceFile } from './source-file.ts'
import type { SourceFile } from './source-file.ts'

/** Parses each text once, however many selectors, reruns and reports ask for it. */
export class SourceCache {
  readonly root: string
  readonly #parsed = new Map<string, SourceFile>()
  #replaced = new Map<string, string | null>()

  constructor(root: string) {
    this.root = root
  }

  /** Takes these texts in place of those on disk. `null` is a file that does not exist. Paths are absolute, with `/`. */
  replace(texts: Map<string, string | null>): void {
    this.#replaced = texts
  }

  text(file: string): string {
    return this.#replacement(file) ?? fs.readFileSync(path.resolve(this.root, file), 'utf8')
  }

  /** False for a virtual module, and where a plugin has loaded something else in the file's place. */
  holds(file: string, text: string): boolean {
    return this.exists(file) && this.text(file) === text
  }

  exists(file: string): boolean {
    const absolute = path.resolve(this.root, file)
    const replacement = this.#replacement(file)
    if (replacement !== undefined) return replacement !== null
    return fs.existsSync(absolute) && fs.statSync(absolute).isFile()
  }

  parse(file: string, text = this.text(file)): SourceFile {
    if (this.#parsed.get(file)?.text !== text) this.#parsed.set(file, parseSourceFile(file, text))
    return this.#parsed.get(file)!
  }

  #replacement(file: string): string | null | undefined {
    return this.#replaced.get(path.resolve(this.root, file).replaceAll(path.sep, '/'))
  }
}
