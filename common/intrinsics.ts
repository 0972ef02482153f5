// Built-ins as they were before any test ran. The recorder uses no others while user code runs, so that a spy or a
// patched global neither sees it nor breaks it. For the same reason it has no `for…of`, spread or array method.

// oxlint-disable typescript/unbound-method
const { bind, call } = Function.prototype

/** `callWith(method, receiver, ...args)`. Being native, it adds no frame to a stack trace. */
export const callWith = bind.call(call, call) as (method: unknown, receiver: unknown, ...args: unknown[]) => unknown

export const nativeCall: unknown = call
export const nativeApply: unknown = Function.prototype.apply

export const textOfFunction = bind.call(call, Function.prototype.toString) as (fn: unknown) => string
const nativeExec = bind.call(call, RegExp.prototype.exec) as (pattern: RegExp, text: string) => RegExpExecArray | null
export const slice = bind.call(call, String.prototype.slice) as (text: string, start: number, end?: number) => string
export const indexOf = bind.call(call, String.prototype.indexOf) as (
  text: string,
  part: string,
  from?: number,
) => number
export const charCodeAt = bind.call(call, String.prototype.charCodeAt) as (text: string, index: number) => number
export const includes = bind.call(call, String.prototype.includes) as (text: string, part: string) => boolean
export const lowerCase = bind.call(call, String.prototype.toLowerCase) as (text: string) => string
export const replaceAll = bind.call(call, String.prototype.replaceAll) as (...texts: [string, string, string]) => string

export const { getOwnPropertyDescriptor, getPrototypeOf, defineProperty, hasOwn } = Object
export const createObject = Object.create as <Fields extends object>(prototype: Fields) => Fields
export const { ownKeys } = Reflect
export const { isArray } = Array
export const { parse: parseJson, stringify: toJson } = JSON
export const { ceil, floor, imul, log2, log10, max, min, sqrt } = Math
export const NativeFloat64Array = Float64Array

/** As arguments, these take 8 KB of the stack. */
const ROOM_TO_COMPILE = Array.from({ length: 1024 })
const NativeRangeError = RangeError
const doNothing = (): void => {}

export function exec(pattern: RegExp, text: string): RegExpExecArray | null {
  // A pattern is compiled when it is used. On a nearly full stack that ends the process, so overflow it first.
  callWith(nativeApply, doNothing, undefined, ROOM_TO_COMPILE)
  try {
    return nativeExec(pattern, text)
  } catch {
    // With a little more room it fails with a SyntaxError.
    throw new NativeRangeError('Maximum call stack size exceeded')
  }
}

/** Replaces every match. */
export function replace(text: string, pattern: RegExp, replacement: (match: RegExpExecArray) => string): string {
  let done = ''
  let rest = text
  for (let match = exec(pattern, rest); match !== null; match = exec(pattern, rest)) {
    done += slice(rest, 0, match.index) + replacement(match)
    rest = slice(rest, match.index + match[0].length)
  }
  return done + rest
}

function withOwnMethods(copy: { prototype: object }, original: { prototype: object }): void {
  Object.defineProperties(copy.prototype, Object.getOwnPropertyDescriptors(original.prototype))
}

export class SafeMap<Key, Value> extends Map<Key, Value> {
  // The implicit constructor would spread its arguments.
  // oxlint-disable-next-line no-useless-constructor
  constructor() {
    super()
  }

  obtain(key: Key, create: () => Value): Value {
    let value = this.get(key)
    if (value === undefined) this.set(key, (value = create()))
    return value
  }
}

export class SafeWeakMap<Value> extends WeakMap<object, Value> {
  // oxlint-disable-next-line no-useless-constructor
  constructor() {
    super()
  }
}

withOwnMethods(SafeMap, Map)
withOwnMethods(SafeWeakMap, WeakMap)

export function append<Item>(list: Item[], item: Item): void {
  // An assignment would go to a setter that a test has put on `Array.prototype`, or on `Object.prototype`.
  if (list.length in list) {
    const field = { __proto__: null, value: item, writable: true, enumerable: true, configurable: true }
    defineProperty(list, list.length, field)
  } else list[list.length] = item
}

export function increment<Key>(counts: SafeMap<Key, number>, key: Key, by = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + by)
}
