// Looks into the program's objects, one level at a time, without running a getter, trap or method of the user's.
import type { types } from 'node:util'
import {
  append,
  callWith,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  includes,
  isArray,
  min,
  ownKeys,
  SafeWeakMap,
  textOfFunction,
} from '../../../common/intrinsics.ts'

/** Stands for the value of a property that only its getter knows. */
export const GETTER: unique symbol = Symbol('getter')

/** What one object holds. */
export interface Contents {
  /** Only a `list`, `set`, `map`, `record` or `error` has members. An `opaque` object cannot be looked into. */
  kind: 'list' | 'set' | 'map' | 'record' | 'error' | 'function' | 'atom' | 'opaque'
  /** Its class, or a function's own name. It can be made from data. */
  name: string
  /** What a date, a pattern, a URL or a boxed primitive stands for, or an error's message. */
  primitive?: unknown
  /** One for each of `values`, except in a list or a set. */
  keys: unknown[]
  values: unknown[]
  /** How many members it has, which may be more than were read. */
  size: number
  /** It has private fields, or objects under symbols. Known only to a thorough reading. */
  hides: boolean
}

/** Listing an object's keys takes time for each, so for a larger one the first list is kept. */
const MOST_FRESH_KEYS = 1000

const getterOf = (prototype: object, key: PropertyKey): unknown =>
  (getOwnPropertyDescriptor(prototype, key) as { get?: unknown } | undefined)?.get

// oxlint-disable typescript/unbound-method
const typedLength = getterOf(getPrototypeOf(Uint8Array.prototype), 'length')
const MAP = { size: getterOf(Map.prototype, 'size'), entries: Map.prototype.entries, next: new Map().keys().next }
const SET = { size: getterOf(Set.prototype, 'size'), entries: Set.prototype.entries, next: new Set().keys().next }
const patternSource = getterOf(RegExp.prototype, 'source')
const PATTERN_FLAGS = Object.entries({
  g: 'global',
  i: 'ignoreCase',
  m: 'multiline',
  s: 'dotAll',
  u: 'unicode',
  y: 'sticky',
}).map(([letter, name]) => ({ letter, isSet: getterOf(RegExp.prototype, name) }))
const textOfSymbol = String
const { getTime } = Date.prototype
const { propertyIsEnumerable } = Object.prototype
const UNBOX = [Number, String, Boolean, BigInt, Symbol].map(({ prototype }) => prototype.valueOf)
// oxlint-enable typescript/unbound-method

/** Node's web classes keep their state private. Their getters are told from a user's by their text. */
const WEB_FIELDS: Record<string, string[] | undefined> = { Request: ['method', 'url'], Response: ['status'] }
const IN_WEB_GETTER = 'webidl.brandCheck(this'

export class ValueReader {
  readonly #types: typeof types | undefined
  readonly #hrefOfUrl: unknown
  readonly #classNames = new SafeWeakMap<string>()
  readonly #keysOfLarge = new SafeWeakMap<PropertyKey[]>()
  readonly #hasPrivateFields = new SafeWeakMap<boolean>()
  #isThorough = false

  /** Without Node's `util.types` a proxy cannot be told, so in a browser every object is opaque. */
  constructor(nodeTypes: typeof types | undefined, NodeUrl?: typeof URL) {
    this.#types = nodeTypes
    this.#hrefOfUrl = NodeUrl && getterOf(NodeUrl.prototype, 'href')
  }

  /** Reads up to `most` members. A `thorough` reading also has the properties that are not enumerable. */
  read(object: object, most: number, thorough = false): Contents {
    const contents: Contents = {
      kind: 'opaque',
      name: 'Object',
      primitive: undefined,
      keys: [],
      values: [],
      size: 0,
      hides: false,
    }
    this.#isThorough = thorough
    if (this.#types?.isProxy(object)) contents.name = 'Proxy'
    else if (this.#types) {
      try {
        this.#fill(contents, object, most, this.#types)
      } catch {
        // A module's export that is not set yet throws when it is read.
        contents.kind = 'opaque'
      }
    }
    return contents
  }

  /** An array's length, and -1 for any other object. */
  lengthOf(object: object): number {
    return this.#types?.isProxy(object) === false && isArray(object) ? object.length : -1
  }

  #fill(contents: Contents, object: object, most: number, is: typeof types): void {
    if (typeof object === 'function') {
      contents.kind = 'function'
      contents.name = textOr(dataOf(object, 'name'), '')
      return
    }
    const name = (contents.name = this.#classOf(object))
    if (isArray(object)) return readList(contents, object, object.length, most)
    if (name === 'Object') return this.#readRecord(contents, object, most)
    if (is.isTypedArray(object)) return readList(contents, object, callWith(typedLength, object) as number, most)
    if (is.isMap(object)) return readCollection(contents, object, MAP, most)
    if (is.isSet(object)) return readCollection(contents, object, SET, most)
    if (is.isPromise(object) || is.isWeakMap(object) || is.isWeakSet(object) || is.isGeneratorObject(object)) return
    contents.hides = this.#isThorough && this.#declaresPrivateFields(getPrototypeOf(object))
    if (is.isNativeError(object)) return this.#readError(contents, object, most)
    contents.primitive = this.#primitiveOf(object, name, is)
    contents.hides &&= contents.primitive === undefined
    if (contents.primitive !== undefined) contents.kind = 'atom'
    else if (!readWebObject(contents, object)) this.#readRecord(contents, object, most)
  }

  #primitiveOf(object: object, name: string, is: typeof types): unknown {
    if (is.isDate(object)) return callWith(getTime, object)
    if (is.isRegExp(object)) return textOfPattern(object)
    if (name === 'URL') return attempt(this.#hrefOfUrl, object)
    let primitive: unknown
    if (is.isBoxedPrimitive(object)) {
      for (let index = 0; index < UNBOX.length; index++) primitive ??= attempt(UNBOX[index], object)
    }
    return primitive
  }

  #readError(contents: Contents, error: object, most: number): void {
    this.#readRecord(contents, error, most, true)
    contents.kind = 'error'
    contents.primitive = textOr(dataOf(error, 'message'), '')
  }

  /** Its own enumerable properties with a string for a key. */
  #readRecord(contents: Contents, object: object, most: number, isError = false): void {
    contents.kind = 'record'
    const keys = (most > MOST_FRESH_KEYS ? undefined : this.#keysOfLarge.get(object)) ?? ownKeys(object)
    if (keys.length > MOST_FRESH_KEYS) this.#keysOfLarge.set(object, keys)
    let index = 0
    for (; index < keys.length && contents.values.length < most; index++) {
      const key = keys[index]
      // Even asking for the descriptor of an error's `stack` has the engine call `Error.prepareStackTrace`.
      if (this.#isThorough && typeof key === 'symbol') readUnderSymbol(contents, object, key)
      if (typeof key !== 'string' || !(this.#isThorough || callWith(propertyIsEnumerable, object, key))) continue
      if (isError && (key === 'stack' || key === 'message')) continue
      append(contents.keys, key)
      append(contents.values, dataOf(object, key))
    }
    contents.size = contents.values.length + keys.length - index
  }

  #declaresPrivateFields(prototype: object | null): boolean {
    if (prototype === null || this.#types!.isProxy(prototype)) return false
    let declares = this.#hasPrivateFields.get(prototype)
    if (declares === undefined) {
      const type = dataOf(prototype, 'constructor')
      const isOwn = typeof type === 'function' && includes(textOfFunction(type), '.#')
      this.#hasPrivateFields.set(
        prototype,
        (declares = isOwn || this.#declaresPrivateFields(getPrototypeOf(prototype))),
      )
    }
    return declares
  }

  #classOf(object: object): string {
    const prototype: object | null = getPrototypeOf(object)
    if (prototype === null || this.#types!.isProxy(prototype)) return 'Object'
    let name = this.#classNames.get(prototype)
    if (name === undefined) {
      const type = dataOf(prototype, 'constructor')
      const isPlain = typeof type === 'function' && !this.#types!.isProxy(type)
      name = (isPlain && textOr(dataOf(type, 'name'), '')) || this.#classOf(prototype)
      this.#classNames.set(prototype, name)
    }
    return name
  }
}

function dataOf(object: object, key: PropertyKey): unknown {
  const descriptor = getOwnPropertyDescriptor(object, key)
  if (descriptor === undefined) return undefined
  return hasOwn(descriptor, 'value') ? descriptor.value : GETTER
}

/** Node and DOM libraries keep their insides under symbols, so of a class's object only primitives are taken. */
function readUnderSymbol(contents: Contents, object: object, key: symbol): void {
  const name = textOfSymbol(key)
  const value = dataOf(object, key)
  if (contents.name !== 'Object' && typeof value === 'object' && value !== null) contents.hides = true
  // These number all that a process has ever started.
  else if (!includes(name, 'async_id') && !includes(name, 'syncId')) {
    append(contents.keys, name)
    append(contents.values, value)
  }
}

function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' ? value : fallback
}

/** A built-in method throws on an object that is not of its class. */
function attempt(method: unknown, object: object): unknown {
  try {
    return callWith(method, object)
  } catch {
    return undefined
  }
}

function readList(contents: Contents, list: object, length: number, most: number): void {
  contents.kind = 'list'
  contents.size = length
  for (let index = 0; index < min(length, most); index++) append(contents.values, dataOf(list, index))
}

function readCollection(contents: Contents, collection: object, methods: typeof MAP | typeof SET, most: number): void {
  contents.kind = methods === MAP ? 'map' : 'set'
  contents.size = callWith(methods.size, collection) as number
  const iterator = callWith(methods.entries, collection)
  for (let index = 0; index < min(contents.size, most); index++) {
    const entry = (callWith(methods.next, iterator) as { value: unknown[] }).value
    if (methods === MAP) append(contents.keys, entry[0])
    append(contents.values, entry[1])
  }
}

function textOfPattern(pattern: object): string {
  let text = `/${callWith(patternSource, pattern) as string}/`
  for (let index = 0; index < PATTERN_FLAGS.length; index++) {
    if (callWith(PATTERN_FLAGS[index].isSet, pattern)) text += PATTERN_FLAGS[index].letter
  }
  return text
}

function readWebObject(contents: Contents, object: object): boolean {
  const fields = hasOwn(WEB_FIELDS, contents.name) ? WEB_FIELDS[contents.name]! : []
  for (let index = 0; index < fields.length; index++) {
    const getter = getterOf(getPrototypeOf(object), fields[index])
    if (typeof getter !== 'function' || !includes(textOfFunction(getter), IN_WEB_GETTER)) continue
    append(contents.keys, fields[index])
    append(contents.values, attempt(getter, object))
  }
  contents.kind = 'record'
  contents.size = contents.values.length
  // Its headers and body cannot be read.
  contents.hides ||= contents.size > 0
  return contents.size > 0
}
