import fs from 'node:fs'
import path from 'node:path'
import picomatch from 'picomatch'
import { globSync } from 'tinyglobby'
import { relativePath } from './file-names.ts'

/** Parentheses that are no alternatives and no extglob, as in a route group: `(admin)`, `(..)photo`. */
const PLAIN_PARENTHESES = /(?<![\\?*+@!])\([^()|/]*\)/g
const BRACKETS = /(?<!\\)\[+[^[\]/]*\]+/g

/** The path of a selector. As far as it exists it means itself, since `app/(shop)/[id]` only looks like a glob. */
export class PathPattern {
  /** The longest start of the pattern that exists, as an absolute path. */
  readonly #start: string
  /** What is left of the pattern, from `#start`. It is empty if the whole path exists. */
  readonly #glob: string
  readonly #fitsGlob: (relative: string) => boolean

  constructor(base: string, pattern: string) {
    const segments = pattern.replace(/(?<=.)\/$/, '').split('/')
    const placeOf = (length: number): string =>
      path.resolve(base, ...segments.slice(0, length).map((name) => name || '/'))
    let existing = 0
    while (existing < segments.length && fs.existsSync(placeOf(existing + 1))) existing++
    this.#start = placeOf(existing)

    const glob = segments.slice(existing).join('/').replace(PLAIN_PARENTHESES, asLiteral)
    // After a glob too, as in `**/[id]/*`, brackets are a name wherever something has that name.
    const withLiteralBrackets = glob.replace(BRACKETS, asLiteral)
    this.#glob = withLiteralBrackets !== glob && this.#list(withLiteralBrackets).length > 0 ? withLiteralBrackets : glob
    // As when files are listed, a folder stands for all that is under it, unless the pattern ends in a star.
    const globs = glob === '' ? ['**'] : this.#glob.endsWith('*') ? [this.#glob] : [this.#glob, `${this.#glob}/**`]
    this.#fitsGlob = picomatch(
      globs.map((each) => each.normalize()),
      { dot: true, nonegate: true },
    )
  }

  /** Absolute paths. */
  files(): string[] {
    if (fs.statSync(this.#start).isDirectory()) return this.#list(this.#glob || '**')
    return this.#glob === '' ? [this.#start] : []
  }

  fits(absolute: string): boolean {
    const relative = relativePath(fs.realpathSync(this.#start), absolute)
    return relative === '' ? this.#glob === '' : !relative.startsWith('../') && this.#fitsGlob(relative.normalize())
  }

  #list(glob: string): string[] {
    return globSync(glob, { cwd: this.#start, absolute: true, ignore: '**/node_modules/**' })
  }
}

/** By character classes, since picomatch misreads backslashes near dots, and takes `..` in braces for a range. */
function asLiteral(text: string): string {
  return text.replace(/[()[\].]/g, '[\\$&]')
}
