// Looks at user objects without running any of their code: no getter and no proxy trap.
import { host } from './host.ts'
import { getOwnPropertyDescriptor, getPrototypeOf, hasOwn, SafeWeakMap } from './intrinsics.ts'

const classNames = new SafeWeakMap<string>()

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

/** The name of the nearest named class of an object that is known to be no proxy. */
export function classNameOf(object: object): string {
  const prototype: object | null = getPrototypeOf(object)
  if (prototype === null || host.isProxy?.(prototype)) return 'Object'
  let name = classNames.get(prototype)
  if (name === undefined) {
    name = nameOfFunction(ownValue(prototype, 'constructor')) || classNameOf(prototype)
    classNames.set(prototype, name)
  }
  return name
}

/** The class that defines `method`, if `receiver` has it under its own name. */
export function ownerOfMethod(method: unknown, receiver: unknown): string | undefined {
  const name = nameOfFunction(method)
  for (let holder = receiver; canPeek(holder); holder = getPrototypeOf(holder)) {
    if (ownValue(holder, name) !== method) continue
    return nameOfFunction(typeof holder === 'function' ? holder : ownValue(holder, 'constructor')) || undefined
  }
  return undefined
}

const isError = (Error as { isError?: (value: unknown) => boolean }).isError

/** Where proxies cannot be told, `Error.isError` still vouches for a real error. */
export function canPeekAtThrown(value: unknown): value is object {
  return canPeek(value) || isError?.(value) === true
}
