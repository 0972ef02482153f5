import { obtain } from '../../reporter/profile/maps.ts'
import { extendHash } from '../runtime/text-hash.ts'
import { lineAt, lineStartsOf } from '../targets/source-file.ts'

/** What a worker says of a function's text. */
export interface TextPrint {
  head: string
  length: number
  hash: number
}

/** Finds a function in a module's code by the hash of its text. */
export class TextIndex {
  readonly #code: string
  readonly #startsByHead = new Map<string, number[]>()
  #prefixHashes: Int32Array | undefined
  #lineStarts: number[] | undefined

  constructor(code: string) {
    // An inline source map is most of a module's text and none of its code.
    const mapStart = code.lastIndexOf('\n//# sourceMappingURL=data:')
    this.#code = mapStart < 0 ? code : code.slice(0, mapStart)
  }

  find({ head, length, hash }: TextPrint): number[] {
    const starts = obtain(this.#startsByHead, head, () => this.#startsOf(head))
    if (starts.length === 0) return []
    const prefixes = (this.#prefixHashes ??= hashPrefixes(this.#code))
    const shift = shiftFor(length)
    return starts.filter((start) => ((prefixes[start + length] - Math.imul(prefixes[start], shift)) | 0) === hash)
  }

  /** Whether the code binds or declares a name. */
  defines(name: string): boolean {
    const word = name.replaceAll('$', '\\$')
    return (
      this.#code.includes(name) &&
      new RegExp(`(?:(?:class|function)\\s+${word}(?![\\w$])|(?<![\\w$"'\`-])${word}\\s*[=:](?!=))`).test(this.#code)
    )
  }

  positionAt(offset: number): [line: number, column: number] {
    const lineStarts = (this.#lineStarts ??= lineStartsOf(this.#code))
    const line = lineAt({ lineStarts }, offset)
    return [line, offset - lineStarts[line - 1]]
  }

  #startsOf(head: string): number[] {
    const starts: number[] = []
    for (let at = this.#code.indexOf(head); at >= 0; at = this.#code.indexOf(head, at + 1)) starts.push(at)
    return starts
  }
}

function hashPrefixes(code: string): Int32Array {
  const hashes = new Int32Array(code.length + 1)
  for (let index = 0; index < code.length; index++)
    hashes[index + 1] = extendHash(hashes[index], code.charCodeAt(index))
  return hashes
}

/** What a hash is multiplied by as `length` more characters are added. */
function shiftFor(length: number): number {
  if (length === 0) return 1
  const half = shiftFor(length >>> 1)
  const even = Math.imul(half, half)
  return length % 2 === 0 ? even : extendHash(even, 0)
}
