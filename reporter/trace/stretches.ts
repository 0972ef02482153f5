import { StringDecoder } from 'node:string_decoder'
import { CerError } from '../../common/error.ts'
import { readChunk } from '../output/read-chunk.ts'

/** Reads a long file in stretches that end between records. It holds no file open between reads, so that a reader may stop at any point. */
export class Stretches {
  position = 0
  readonly #file: string
  readonly #decoder = new StringDecoder()
  #rest = ''

  constructor(file: string) {
    this.#file = file
  }

  /** The text up to the last `endTag` in the next chunk that has one, or else all that is left. */
  next(endTag: string, maxMegabytes: number): string {
    const pieces: string[] = []
    for (const start = this.position; !this.#rest.includes(endTag);) {
      if (this.position - start > maxMegabytes * 2 ** 20) {
        throw new CerError(`It goes on for more than ${maxMegabytes} MB without a ${endTag}, which is the limit.`)
      }
      const chunk = readChunk(this.#file, this.position)
      if (chunk.length === 0) return pieces.join('') + this.#take(this.#rest.length)
      this.position += chunk.length
      // The end tag may straddle two chunks.
      pieces.push(this.#take(Math.max(0, this.#rest.length - endTag.length)))
      this.#rest += this.#decoder.write(chunk)
    }
    return pieces.join('') + this.#take(this.#rest.lastIndexOf(endTag) + endTag.length)
  }

  #take(length: number): string {
    const text = this.#rest.slice(0, length)
    this.#rest = this.#rest.slice(length)
    return text
  }
}
