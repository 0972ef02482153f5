// Carries the current async execution across awaits. AsyncLocalStorage could too, but before Node 24 it is slower,
// and leaves symbols on every promise that `toEqual` and snapshots see. A private field is seen by nobody.
import type { PromiseHooks } from 'node:v8'
import { state } from '../runtime/state.ts'
import { Returner } from './returner.ts'

const SMALL_INTEGERS = 2 ** 30 - 1

class Stamp extends Returner {
  readonly #chain = state.chain

  // The implicit constructor would spread its arguments.
  // oxlint-disable-next-line no-useless-constructor
  constructor(promise: object) {
    super(promise)
  }

  static read(promise: object): typeof state.chain {
    return #chain in promise ? promise.#chain : undefined
  }
}

export class AwaitChain {
  readonly #hooks: PromiseHooks
  #stop: Function | undefined

  constructor(hooks: PromiseHooks) {
    this.#hooks = hooks
  }

  start(): void {
    this.#stop ??= this.#hooks.createHook({
      init: (promise) => state.chain !== undefined && new Stamp(promise),
      before: (promise) => (state.chain = state.unfinished > 0 ? Stamp.read(promise) : undefined),
      after() {
        state.chain = undefined
        state.reactions = (state.reactions + 1) & SMALL_INTEGERS
      },
    })
  }

  stop(): void {
    this.#stop?.()
    this.#stop = undefined
  }
}
