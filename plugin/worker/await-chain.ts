// Carries the current async execution across awaits. AsyncLocalStorage could too, but before Node 24 it is slower,
// and leaves symbols on every promise that `toEqual` and snapshots see. A private field is seen by nobody.
import type { PromiseHooks } from 'node:v8'

class Returner {
  constructor(object: object) {
    return object
  }
}

class Stamp extends Returner {
  readonly #chain: unknown

  constructor(promise: object, chain: unknown) {
    super(promise)
    this.#chain = chain
  }

  static read(promise: object): unknown {
    return #chain in promise ? promise.#chain : undefined
  }
}

export class AwaitChain {
  readonly #hooks: PromiseHooks
  #stop: Function | undefined

  constructor(hooks: PromiseHooks) {
    this.#hooks = hooks
  }

  start(state: { chain: unknown }): void {
    this.#stop ??= this.#hooks.createHook({
      init: (promise) => state.chain !== undefined && new Stamp(promise, state.chain),
      before: (promise) => (state.chain = Stamp.read(promise)),
      after: () => (state.chain = undefined),
    })
  }

  stop(): void {
    this.#stop?.()
    this.#stop = undefined
  }
}
