// What one function did in one test, in memory that does not grow with its calls. Suspects come from comparing tests.
import { append, floor, SafeMap } from '../../../../common/intrinsics.ts'
import { type FunctionEvidence, VALUE_KINDS } from '../../../protocol/explaining.ts'
import type { ObservedFunction } from '../../../protocol/observing.ts'
import type { ValueReader } from '../value-reader.ts'

const MOST_PATHS = 64

const BIT = Object.fromEntries(VALUE_KINDS.map((kind, bit) => [kind, bit])) as Record<
  (typeof VALUE_KINDS)[number],
  number
>

export function kindOf(value: unknown, reader: ValueReader): number {
  switch (typeof value) {
    case 'number':
      if (value !== value) return BIT.NaN
      if (value <= 0) return value === 0 ? BIT.zero : BIT.negative
      if (value === Infinity) return BIT.infinite
      return floor(value) === value ? BIT['a positive integer'] : BIT['a fraction']
    case 'string':
      return value === '' ? BIT['an empty string'] : BIT['a string']
    case 'object': {
      if (value === null) return BIT.null
      const length = reader.lengthOf(value)
      if (length < 0) return BIT['an object']
      return length === 0 ? BIT['an empty array'] : BIT['an array']
    }
    case 'undefined':
      return BIT.undefined
    case 'boolean':
      return BIT['a boolean']
    case 'function':
      return BIT['a function']
    case 'bigint':
      return BIT['a bigint']
    case 'symbol':
      return BIT['a symbol']
  }
}

/** Each method is told the round, and says whether what it is shown is new in that round. */
export class Evidence {
  readonly fn: ObservedFunction
  readonly index: number
  calls = 0
  /** The last round in which each was seen. */
  private readonly branches: number[] = []
  private readonly paths = new SafeMap<number, number>()
  private readonly kinds: number[] = []

  constructor(fn: ObservedFunction, index: number) {
    this.fn = fn
    this.index = index
    for (let branch = 0; branch <= 2 * fn.points.length; branch++) append(this.branches, -1)
    for (let slot = 0; slot < (fn.parameters.length + 1) * VALUE_KINDS.length; slot++) append(this.kinds, -1)
  }

  takesBranch(branch: number, round: number): boolean {
    return renew(this.branches, branch, round)
  }

  hasKind(variable: number, bit: number, round: number): boolean {
    return renew(this.kinds, variable * VALUE_KINDS.length + bit, round)
  }

  takesPath(path: number, round: number): boolean {
    const last = this.paths.get(path)
    if (last === undefined ? this.paths.size > MOST_PATHS : last >= round) return false
    this.paths.set(path, round)
    return true
  }

  snapshot(): FunctionEvidence {
    const branches: number[] = []
    const paths: number[] = []
    const kinds: number[] = []
    for (let branch = 0; branch < this.branches.length; branch++)
      if (this.branches[branch] >= 0) append(branches, branch)
    this.paths.forEach((_, path) => append(paths, path))
    for (let slot = 0; slot < this.kinds.length; slot++) {
      const variable = floor(slot / VALUE_KINDS.length)
      kinds[variable] |= this.kinds[slot] >= 0 ? 1 << (slot % VALUE_KINDS.length) : 0
    }
    return { fn: this.index, calls: this.calls, branches, paths: paths.length > MOST_PATHS ? null : paths, kinds }
  }
}

function renew(rounds: number[], slot: number, round: number): boolean {
  if (rounds[slot] >= round) return false
  rounds[slot] = round
  return true
}
