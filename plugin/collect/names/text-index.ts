import { obtain } from '../../../common/maps.ts'
import { hashText } from '../../protocol/text-hash.ts'
import { lineAt, lineStartsOf } from '../../targets/source-file.ts'

/** What a worker says of a function's text. */
export interface TextPrint {
  head: string
  /** Its last character. */
  tail: string
  length: number
  hash: number
}

/** Finds a function in a module's code by the hash of its text. */
export class TextIndex {
  readonly #code: string
  readonly #startsByHead = new Map<string, number[]>()
  #lineStarts: number[] | undefined

  constructor(code: string) {
    // An inline source map is most of a module's text and none of its code.
    const mapStart = code.lastIndexOf('\n//# sourceMappingURL=data:')
    this.#code = mapStart < 0 ? code : code.slice(0, mapStart)
  }

  find({ head, tail, length, hash }: TextPrint): number[] {
    const starts = obtain(this.#startsByHead, head, () => this.#startsOf(head))
    return starts.filter(
      (start) => this.#code[start + length - 1] === tail && hashText(this.#code, start, length) === hash,
    )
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
