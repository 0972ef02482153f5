// Follows a top-level binding to the code that reads it: through other bindings, exports and imports. Imports are
// matched by name and not resolved, so a namesake can be taken along, which only has one more function watched.
import path from 'node:path'
import type { Node } from 'oxc-parser'
import { obtain } from '../../common/maps.ts'
import type { SourceFile } from '../targets/source-file.ts'
import { exported, readsIn, type TopLevelPart, topLevelParts } from './top-level.ts'

export interface Read {
  source: SourceFile
  node: Node
}

/** The source files of the head that hold a word, or more. */
export type FilesWith = (word: string) => SourceFile[]

export class Readers {
  readonly #filesWith: FilesWith
  readonly #isInFunction: (read: Read) => boolean
  readonly #outlines = new Map<SourceFile, { parts: TopLevelPart[]; reads: Map<string, Node[]> }>()

  constructor(filesWith: FilesWith, isInFunction: (read: Read) => boolean) {
    this.#filesWith = filesWith
    this.#isInFunction = isInFunction
  }

  /** The reads that are in a function or in a top-level statement. `source` is absent for a JSON file. */
  of(file: string, source: SourceFile | undefined, names: string[]): Read[] {
    const found: Read[] = []
    const pending = names.map((name) => ({ file, source, name }))
    const followed = new Set<string>()
    for (const binding of pending) {
      const key = `${binding.file}\0${binding.name}`
      if (followed.has(key)) continue
      followed.add(key)
      const follow = (holder: SourceFile, name: string): number =>
        pending.push({ file: holder.file, source: holder, name })
      if (binding.name.startsWith(exported('')))
        this.#importers(binding.file, binding.name.slice(exported('').length), follow)
      else if (binding.source) found.push(...this.#readsOf(binding.source, binding.name, follow))
    }
    return found
  }

  #readsOf(source: SourceFile, name: string, follow: (holder: SourceFile, name: string) => void): Read[] {
    const { parts, reads } = this.#outline(source)
    for (const { origin, names } of parts) if (origin?.name === name && !origin.from) follow(source, names[0])
    return (reads.get(name) ?? []).flatMap((node) => {
      const holder = parts.find((part) => part.node.start <= node.start && node.end <= part.node.end)
      if (this.#isInFunction({ source, node }) || !holder?.names.length) return { source, node }
      for (const derived of holder.names) follow(source, derived)
      return []
    })
  }

  #importers(file: string, name: string, follow: (holder: SourceFile, name: string) => void): void {
    const isWhole = name === 'default' || name === '*'
    for (const source of this.#filesWith(isWhole ? stemOf(file) : name)) {
      for (const { origin, names } of this.#outline(source).parts) {
        if (!origin?.from || (isWhole && stemOf(origin.from) !== stemOf(file))) continue
        if (origin.name === name || name === '*') follow(source, names[0])
        else if (origin.name === '*') follow(source, `${names[0]}.${name}`)
      }
    }
  }

  #outline(source: SourceFile): { parts: TopLevelPart[]; reads: Map<string, Node[]> } {
    return obtain(this.#outlines, source, () => ({ parts: topLevelParts(source), reads: readsIn(source) }))
  }
}

/** `rates`, from `./rates.js` or `src/rates/index.ts`. */
function stemOf(file: string): string {
  return path.posix.basename(file.replace(/\.\w+$/, '').replace(/\/index$/, ''))
}
