// Lets the observer follow promises: which execution a reaction belongs to, and what a returned promise settles with.
import { callWith, getPrototypeOf, hasOwn, SafeWeakMap, textOfFunction } from '../../common/intrinsics.ts'
import { type Execution, observer } from '../runtime/executions/observer.ts'
import { ownValue } from '../runtime/peek.ts'
import { node } from './node.ts'

interface PromiseState {
  maker: Execution | undefined
  /** Whether the program has awaited it or called its `then`. */
  isHandled: boolean
  /** Our own `then` makes a rejection handled, so this promise stays rejected in its place until the program's does. */
  standIn: Promise<unknown> | undefined
}

// oxlint-disable-next-line typescript/unbound-method
const { then } = Promise.prototype
const NATIVE_PROMISE = 'function Promise() { [native code] }'

const states = new SafeWeakMap<PromiseState>()
let isOwnThen = false
let stopHooks: Function | undefined

function ownThen(promise: unknown, fulfilled: unknown, rejected: unknown): Promise<unknown> {
  isOwnThen = true
  try {
    return callWith(then, promise, fulfilled, rejected) as Promise<unknown>
  } finally {
    isOwnThen = false
  }
}

function made(promise: object, parent: object | undefined): void {
  if (isOwnThen) return
  states.set(promise, { maker: observer.running ?? observer.awaited, isHandled: false, standIn: undefined })
  const state = parent && states.get(parent)
  if (!state) return
  state.isHandled = true
  if (state.standIn) void ownThen(state.standIn, undefined, () => {})
  state.standIn = undefined
}

/** `then` would run the constructor of a subclass. */
function isPlainPromise(value: unknown): value is object {
  if (!node!.types.isPromise(value) || hasOwn(value, 'constructor')) return false
  const prototype: object | null = getPrototypeOf(value)
  const type = prototype && !node!.types.isProxy(prototype) && ownValue(prototype, 'constructor')
  return typeof type === 'function' && textOfFunction(type) === NATIVE_PROMISE
}

function follow(promise: unknown, settled: (rejected: boolean, value: unknown) => void): boolean {
  if (!isPlainPromise(promise)) return false
  const state = states.get(promise)
  // One stand-in is enough, however many executions return the same promise.
  const standsIn = state !== undefined && !state.isHandled && state.standIn === undefined
  const derived = ownThen(
    promise,
    (value: unknown) => settled(false, value),
    (error: unknown) => {
      settled(true, error)
      if (standsIn && !state.isHandled) throw error
    },
  )
  if (standsIn) state.standIn = derived
  return true
}

/** Does nothing in a browser, which has no hooks. */
export function observePromises(): void {
  if (!node) return
  observer.followPromise = follow
  stopHooks ??= node.promiseHooks.createHook({
    init: made,
    before(promise) {
      observer.running = undefined
      observer.awaited = states.get(promise)?.maker
    },
    after: () => (observer.running = observer.awaited = undefined),
  })
}

/** In a vm pool the hooks would outlive the test file's context. */
export function stopObservingPromises(): void {
  stopHooks?.()
  stopHooks = undefined
}
