import { PATH_PART_BITS } from '../../protocol/hooks.ts'
import type { PathKey } from '../../protocol/hooks.ts'
import type { BodyEditor } from './body-editor.ts'
import { code } from './code.ts'
import type { Code } from './code.ts'

/** Writes the code for a path number. Most fit one variable; 2^60 paths take three, which never carry. */
export class PathRegister {
  readonly #names: string[]

  constructor(body: BodyEditor, name: string, possible: bigint) {
    const width = Math.ceil((possible - 1n).toString(2).length / Number(PATH_PART_BITS))
    this.#names = Array.from({ length: width }, (_, part) => body.variable(`${name}_${part}`, '0'))
  }

  /** A number, or a string of the parts, lowest first. */
  get key(): Code<PathKey> {
    return code(this.#names.join(' + "," + '))
  }

  /** Adds `weight` if `condition` is true. It has no branch of its own, which coverage would count. */
  addIf(condition: string, weight: bigint): string {
    return this.#each(weight, (name, part) => (part > 0n ? `${name} += -${condition} & ${part}` : '')) || '0'
  }

  add(weight: bigint): string {
    return this.#each(weight, (name, part) => (part > 0n ? `${name} += ${part}` : '')) || '0'
  }

  set(value: bigint): string {
    return this.#each(value, (name, part) => `${name} = ${part}`)
  }

  copy(other: PathRegister): string {
    return this.#names.map((name, index) => `${name} = ${other.#names[index]}`).join(', ')
  }

  #each(value: bigint, write: (name: string, part: bigint) => string): string {
    return this.#names
      .map((name, index) =>
        write(name, BigInt.asUintN(Number(PATH_PART_BITS), value >> (PATH_PART_BITS * BigInt(index)))),
      )
      .filter(Boolean)
      .join(', ')
  }
}
