import { exec, SafeMap, SafeWeakMap, slice, textOfFunction } from '../../../common/intrinsics.ts'
import type { CalleeSighting } from '../../protocol/recording.ts'
import { hashText } from '../../protocol/text-hash.ts'
import { nameOfClass, nameOfFunction, ownerOfMethod, ownValue } from '../peek.ts'
import { ownLabel } from '../plain-text.ts'
import { nameOfBuiltin } from './builtins.ts'
import type { Markable } from './connection.ts'

/** All the closures that one piece of source makes are one callee. */
export interface KnownCallee {
  sighting: CalleeSighting
  findTarget?: () => Markable | undefined
  /** What another closure must have to be the same callee. One with a label needs only the text. */
  text?: string
  name?: string
}

/** Code that is generated as tests run could otherwise fill memory. */
const MOST_CALLEES = 20_000
const HEAD_LENGTH = 4
const NATIVE = /^function ([^(]*)\(\) {\s+\[native code]\s+}$/

export const UNKNOWN_CALLEE: KnownCallee = { sighting: { kind: 'unknown' } }

const MOCK: KnownCallee = { sighting: { kind: 'mock' } }

export class Callees {
  readonly #byFunction = new SafeWeakMap<KnownCallee>()
  readonly #byText = new SafeMap<string, SafeMap<string, KnownCallee>>()
  readonly #targetOf: (module: string, label: number) => Markable | undefined
  #unnamed: KnownCallee | undefined = undefined

  constructor(targetOf: (module: string, label: number) => Markable | undefined) {
    this.#targetOf = targetOf
  }

  /** A site may get a new closure for each call. Remembering each would cost far more than holding it against `like`. */
  known(fn: object, receiver: unknown, like: KnownCallee | undefined): KnownCallee | undefined {
    const known = this.#byFunction.get(fn)
    if (known !== undefined || like?.text === undefined || like.text !== textOfFunction(fn)) return known
    return like.name === undefined || (receiver === undefined && like.name === nameOfFunction(fn)) ? like : undefined
  }

  identify(fn: object, receiver: unknown): KnownCallee {
    let callee = this.#byFunction.get(fn)
    if (callee === undefined) this.#byFunction.set(fn, (callee = this.#describe(fn, textOfFunction(fn), receiver)))
    return callee
  }

  #describe(fn: object, text: string, receiver: unknown): KnownCallee {
    const native = exec(NATIVE, text)
    // Bound functions and proxies are native and have no name in their text.
    if (native?.[1] === '') return (this.#unnamed ??= { ...UNKNOWN_CALLEE, text })
    if (this.#byText.size >= MOST_CALLEES && !this.#byText.has(text)) return UNKNOWN_CALLEE
    if (ownValue(fn, '_isMockFunction') === true) return MOCK
    const variants = this.#byText.obtain(text, () => new SafeMap())
    if (native) {
      const name = nameOfBuiltin(fn, native[1], receiver)
      return variants.obtain(name, () => ({ sighting: { kind: 'builtin', name } }))
    }
    const labelled = ownLabel(text)
    if (labelled) {
      const findTarget = (): Markable | undefined => this.#targetOf(labelled.module, labelled.label)
      return variants.obtain('', () => ({ sighting: { kind: 'labelled', ...labelled }, findTarget, text }))
    }
    const name = nameOfFunction(fn)
    const owner = nameOfClass(ownerOfMethod(fn, receiver), () => '')
    return variants.obtain(`${owner}.${name}`, () => ({
      sighting: {
        kind: 'text',
        head: slice(text, 0, HEAD_LENGTH),
        tail: slice(text, -1),
        length: text.length,
        hash: hashText(text),
        nameHash: hashText(name),
        owner,
      },
      text: receiver === undefined ? text : undefined,
      name,
    }))
  }
}
