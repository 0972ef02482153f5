import { node } from './node.ts'
import type { TraceSettings } from '../protocol/settings.ts'

/** Where one test file's raw executions wait for the reporter. */
export class TraceFile {
  readonly path: string
  readonly #files = node!.files
  #descriptor: number | undefined
  #room: number

  /** A trace that cannot be written is left out, and fails no test. The reporter counts what is missing. */
  static open(settings: TraceSettings | undefined): TraceFile | undefined {
    try {
      return settings && node && new TraceFile(settings)
    } catch {
      return undefined
    }
  }

  constructor({ folder, maxBytes }: TraceSettings) {
    const { openSync, readdirSync, statSync } = this.#files
    const sizes = readdirSync(folder).map((name) => statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.size ?? 0)
    this.#room = sizes.reduce((room, size) => room - size, maxBytes)
    this.path = `${folder}/${process.getBuiltinModule('node:crypto').randomUUID()}`
    this.#descriptor = openSync(this.path, 'wx')
  }

  /** Returns whether there is room for more. */
  write(text: string): boolean {
    try {
      if (this.#room > 0) this.#room -= this.#files.writeSync(this.#descriptor!, text)
    } catch (error) {
      // An error without a code is a full stack, which passes. A full disk does not.
      if ((error as NodeJS.ErrnoException).code === undefined) throw error
      this.#room = 0
    }
    return this.#room > 0
  }

  close(): void {
    if (this.#descriptor !== undefined) this.#files.closeSync(this.#descriptor)
    this.#descriptor = undefined
    this.#room = 0
  }
}
