import { REGISTER_BITS } from './path-graph.ts'
import type { Scope } from './scope.ts'

/** Writes the code for a path number. Most fit one variable; 2^60 paths take three, which never carry. */
export class PathRegister {
  readonly #names: string[]

  constructor(scope: Scope, name: string, possible: bigint) {
    const width = Math.ceil((possible - 1n).toString(2).length / Number(REGISTER_BITS))
    this.#names = Array.from({ length: width }, (_, part) => scope.variable(`${name}_${part}`, '0'))
  }

  /** A number, or a string of the parts, lowest first. */
  get key(): string {
    return this.#names.join(' + "," + ')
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
        write(name, BigInt.asUintN(Number(REGISTER_BITS), value >> (REGISTER_BITS * BigInt(index)))),
      )
      .filter(Boolean)
      .join(', ')
  }
}
