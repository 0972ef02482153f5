import { nameOfBuiltin } from './builtins.ts'
import { exec, SafeMap, SafeWeakMap, slice, textOfFunction } from '../../../common/intrinsics.ts'
import { nameOfClass, nameOfFunction, ownerOfMethod, ownValue } from '../peek.ts'
import type { CalleeSighting } from '../../protocol/recording.ts'
import { CLASS_LABEL, FUNCTION_LABEL } from '../../protocol/table.ts'
import type { Target } from '../target.ts'
import { hashText } from '../../protocol/text-hash.ts'

/** All the closures that one piece of source makes are one callee. */
export interface Callee {
  sighting: CalleeSighting
  findTarget: (() => Target | undefined) | undefined
}

/** Code that is generated as tests run could otherwise fill memory. */
const MOST_CALLEES = 20_000
const HEAD_LENGTH = 4
const LABEL_SEARCH_LENGTH = 400
const NATIVE = /^function ([^(]*)\(\) {\s+\[native code]\s+}$/
const CLASS = /^class\b(?!\s*\()/

export const UNKNOWN_CALLEE: Callee = { sighting: { kind: 'unknown' }, findTarget: undefined }

const MOCK: Callee = { sighting: { kind: 'mock' }, findTarget: undefined }

export class Callees {
  readonly #byFunction = new SafeWeakMap<Callee>()
  readonly #byText = new SafeMap<string, SafeMap<string, Callee>>()
  readonly #targetOf: (module: string, index: number) => Target | undefined

  constructor(targetOf: (module: string, index: number) => Target | undefined) {
    this.#targetOf = targetOf
  }

  known(fn: object): Callee | undefined {
    return this.#byFunction.get(fn)
  }

  identify(fn: object, receiver: unknown): Callee {
    const text = textOfFunction(fn)
    const callee = this.#describe(fn, text, receiver)
    this.#byFunction.set(fn, callee)
    return callee
  }

  #describe(fn: object, text: string, receiver: unknown): Callee {
    const native = exec(NATIVE, text)
    // Bound functions and proxies are native and have no name in their text.
    if (native?.[1] === '' || (this.#byText.size >= MOST_CALLEES && !this.#byText.has(text))) return UNKNOWN_CALLEE
    if (ownValue(fn, '_isMockFunction') === true) return MOCK
    const variants = this.#byText.obtain(text, () => new SafeMap())
    if (native) {
      const name = nameOfBuiltin(fn, native[1], receiver)
      return variants.obtain(name, () => ({ sighting: { kind: 'builtin', name }, findTarget: undefined }))
    }
    const label = exec(CLASS, text) ? exec(CLASS_LABEL, text) : exec(FUNCTION_LABEL, slice(text, -LABEL_SEARCH_LENGTH))
    if (label) {
      const sighting = { kind: 'target', module: label[1], index: +label[2] } as const
      return variants.obtain('', () => ({
        sighting,
        findTarget: () => this.#targetOf(sighting.module, sighting.index),
      }))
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
      findTarget: undefined,
    }))
  }
}
