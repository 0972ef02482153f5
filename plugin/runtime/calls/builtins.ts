import { getPrototypeOf } from '../../../common/intrinsics.ts'
import { declaresOwnName, isObject, nameOfFunction, ownerOfMethod, ownValue } from '../peek.ts'

/** Where a native function is sought when it is called apart from its owner, or on a primitive. */
const HOLDERS: [name: string, holder: unknown][] = [
  ['', globalThis],
  ['Math', Math],
  ['JSON', JSON],
  ['Reflect', Reflect],
  ['console', console],
  ['TypedArray', getPrototypeOf(Uint8Array.prototype)],
  ['Generator', getPrototypeOf(function* () {}).prototype],
  ['AsyncGenerator', getPrototypeOf(async function* () {}).prototype],
  ['Iterator', getPrototypeOf([].values())],
  ['Iterator', getPrototypeOf(new Map().values())],
  ['Iterator', getPrototypeOf(new Set().values())],
  ...[
    Object,
    Array,
    String,
    Number,
    Boolean,
    BigInt,
    Symbol,
    Function,
    Promise,
    Map,
    Set,
    WeakMap,
    RegExp,
    Date,
  ].flatMap((type): [string, unknown][] => [
    [type.name, type],
    [type.name, type.prototype],
  ]),
]

/** `Math.floor`, `Array.push`, `parseInt`. */
export function nameOfBuiltin(fn: object, name: string, receiver: unknown): string {
  for (let index = 0; index < HOLDERS.length; index++) {
    const { 0: owner, 1: holder } = HOLDERS[index]
    if (isObject(holder) && ownValue(holder, name) === fn) return owner ? `${owner}.${name}` : name
  }
  const owner = ownerOfMethod(fn, receiver)
  return declaresOwnName(owner) ? `${nameOfFunction(owner)}.${name}` : name
}
