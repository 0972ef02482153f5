import type { AsyncLocalStorage } from 'node:async_hooks'
import { defineProperty } from '../../common/intrinsics.ts'
import { node } from './node.ts'
import { UNKNOWN_TEST } from '../protocol/settings.ts'

const { getOwnPropertySymbols } = Object
const NativePromise = Promise

/** Tells which test the running code belongs to while several run at once. It costs nothing at other times. */
export class ConcurrentTests {
  readonly #storage: AsyncLocalStorage<string> | undefined = node && new node.AsyncLocalStorage()
  #running = 0
  #stopHiding: Function | undefined

  current(): string {
    return this.#storage?.getStore() ?? UNKNOWN_TEST
  }

  async run(id: string, runTest: () => Promise<void>): Promise<void> {
    const storage = this.#storage
    if (!storage) return runTest()
    if (this.#running++ === 0) this.#hideBookkeeping(storage)
    try {
      await storage.run(id, runTest)
    } finally {
      if (--this.#running === 0) {
        storage.disable()
        this.#stopHiding?.()
      }
    }
  }

  /** Before Node 24 the storage puts enumerable symbols on every promise, where a snapshot would show them. */
  #hideBookkeeping(storage: AsyncLocalStorage<string>): void {
    const symbolsOfPromise = (): symbol[] => getOwnPropertySymbols(new NativePromise(() => {}))
    const present = symbolsOfPromise()
    const added = storage.run('', symbolsOfPromise).filter((symbol) => !present.includes(symbol))
    this.#stopHiding =
      added.length === 0
        ? undefined
        : node!.promiseHooks.onInit((promise) => {
            for (let index = 0; index < added.length; index++) {
              void defineProperty(promise, added[index], { enumerable: false, writable: true, configurable: true })
            }
          })
  }
}
