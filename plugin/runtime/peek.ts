// Looks at user objects without running any of their code: no getter and no proxy trap.
import { host } from './host.ts'
import {
  exec,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  hasOwn,
  ownKeys,
  SafeWeakMap,
  textOfFunction,
} from '../../common/intrinsics.ts'
import { OR_ELSE } from '../protocol/recording.ts'
import type { ClassName } from '../protocol/recording.ts'

const DECLARED_NAME = /^(?:class|function)\s+([^\s({]+)/

const classNames = new SafeWeakMap<string>()
const membersOfPrototypes = new SafeWeakMap<SafeWeakMap<true>>()

export function isObject(value: unknown): value is object {
  return typeof value === 'function' || (typeof value === 'object' && value !== null)
}

export function canPeek(value: unknown): value is object {
  return isObject(value) && host.isProxy?.(value) === false
}

/** An own data property of an object that is known to be no proxy. */
export function ownValue(object: object, key: PropertyKey): unknown {
  const descriptor = getOwnPropertyDescriptor(object, key)
  return descriptor !== undefined && hasOwn(descriptor, 'value') ? descriptor.value : undefined
}

export function nameOfFunction(fn: unknown): string {
  const name = typeof fn === 'function' && host.isProxy?.(fn) !== true ? ownValue(fn, 'name') : undefined
  return typeof name === 'string' ? name : ''
}

export function declaresOwnName(type: unknown): boolean {
  return typeof type === 'function' && exec(DECLARED_NAME, textOfFunction(type))?.[1] === nameOfFunction(type)
}

export function nameOfClass(type: unknown, fallback: () => ClassName): ClassName {
  if (declaresOwnName(type)) return nameOfFunction(type)
  return nameOfFunction(type) + OR_ELSE + fallback()
}

/** The nearest named class of an object that is known to be no proxy. */
export function classNameOf(object: object): ClassName {
  const prototype: object | null = getPrototypeOf(object)
  if (prototype === null || host.isProxy?.(prototype)) return 'Object'
  let name = classNames.get(prototype)
  if (name === undefined) {
    name = nameOfClass(ownValue(prototype, 'constructor'), () => classNameOf(prototype))
    classNames.set(prototype, name)
  }
  return name
}

/** Methods that a library makes in a loop have no name to be looked up by. */
function isMemberOf(prototype: object, method: object): boolean {
  let members = membersOfPrototypes.get(prototype)
  if (members === undefined) {
    membersOfPrototypes.set(prototype, (members = new SafeWeakMap()))
    const keys = ownKeys(prototype)
    for (let index = 0; index < keys.length; index++) {
      const member = ownValue(prototype, keys[index])
      if (typeof member === 'function') members.set(member, true)
    }
  }
  return members.has(method)
}

/** The class that defines `method`, if `receiver` inherits it or has it under its own name. */
export function ownerOfMethod(method: object, receiver: unknown): unknown {
  const name = nameOfFunction(method)
  for (let holder = receiver; canPeek(holder); holder = getPrototypeOf(holder)) {
    if (ownValue(holder, name) !== method && (holder === receiver || !isMemberOf(holder, method))) continue
    return typeof holder === 'function' ? holder : ownValue(holder, 'constructor')
  }
  return undefined
}

const isError = (Error as { isError?: (value: unknown) => boolean }).isError

/** Where proxies cannot be told, `Error.isError` still vouches for a real error. */
export function canPeekAtThrown(value: unknown): value is object {
  return canPeek(value) || isError?.(value) === true
}
