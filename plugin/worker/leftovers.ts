// Work that an earlier test left behind, such as a timer, is not that of the test that runs when it fires.
// Hooks on all async work would slow tests down, and leave symbols on their promises, so this only looks on.
import { hasOwn, SafeMap } from '../../common/intrinsics.ts'
import type { node } from './node.ts'
import { Returner } from './returner.ts'

type Node = NonNullable<typeof node>

/** Vitest has a timer of its own running when a test starts, by which it sends results. */
const TIMERS_OF_VITEST = 1
const MOST_REMEMBERED = 1000
/** Following a promise costs several times what awaiting it does, so one test may spend about 10 ms on that. */
const MOST_FOLLOWED = 50_000

/** Tags a promise as made by a test's own code. Nobody else can see a private field. */
class OwnPromise extends Returner {
  readonly #test: number

  constructor(promise: object, test: number) {
    super(promise)
    this.#test = test
  }

  static testOf(promise: object): number | undefined {
    return #test in promise ? promise.#test : undefined
  }
}

/** Tells, while one test runs alone, whether the running code was left behind by something before it. */
export class Leftovers {
  readonly #node: Node
  /** Says that the answer of `isRunning` may have changed. */
  readonly #onDoubt: () => void
  /** Node numbers timers and requests as they are made. Those below this are older than the test. */
  #firstId = 0
  /** The timers that were seen to be leftovers. One that they set is one too. */
  readonly #timers = new SafeMap<number, true>()
  #stopHooks: Function | undefined
  /** Whether a promise that is not the test's has settled, and what waited for it may be next. */
  #isMixed = false
  #inOwnReaction = false
  #awaitsTurn = false

  constructor(modules: Node, onDoubt: () => void) {
    this.#node = modules
    this.#onDoubt = onDoubt
  }

  startTest(hasUnfinishedTargets: boolean): void {
    this.#firstId = new this.#node.AsyncResource('vitest-cer', { requireManualDestroy: true }).emitDestroy().asyncId()
    this.#timers.clear()
    if (hasUnfinishedTargets || this.#isAnyPending()) this.#followPromises()
    this.doubtAfterTurn()
  }

  stopFollowing(): void {
    this.#stopHooks?.()
    this.#stopHooks = undefined
    this.#isMixed = false
  }

  isRunning(): boolean {
    if (this.#stopHooks && this.#inOwnReaction) return false
    const id = this.#node.executionAsyncId()
    // In a reaction to a promise the id is 0, unless the test has async hooks of its own.
    return id === 0 ? this.#isMixed : this.#isLeftoverCallback(id)
  }

  /** No timer can fire before Node's next tick, so an answer holds until then. */
  doubtAfterTurn(): void {
    if (this.#awaitsTurn) return
    this.#node.nextTick(this.#onTurn)
    this.#awaitsTurn = true
  }

  readonly #onTurn = (): void => {
    this.#awaitsTurn = false
    this.#onDoubt()
  }

  /** An old socket does not count: a server that a `beforeAll` started works for the test that calls it. */
  #isLeftoverCallback(id: number): boolean {
    const setter = this.#node.triggerAsyncId()
    if (id >= this.#firstId && !this.#timers.has(setter)) return false
    const resource = this.#node.executionAsyncResource()
    const isLeftover =
      id >= this.#firstId ||
      hasOwn(resource, '_onTimeout') ||
      hasOwn(resource, '_onImmediate') ||
      hasOwn(resource, 'oncomplete')
    if (this.#timers.size >= MOST_REMEMBERED) this.#timers.clear()
    if (isLeftover) this.#timers.set(id, true)
    return isLeftover
  }

  #isAnyPending(): boolean {
    const resources = this.#node.getActiveResourcesInfo()
    let timers = 0
    for (let index = 0; index < resources.length; index++) {
      const type = resources[index]
      if (type === 'Immediate' || type === 'FSReqCallback' || type === 'FSReqPromise') return true
      if (type === 'Timeout') timers++
    }
    return timers > TIMERS_OF_VITEST
  }

  /** No hook runs for an `await` that began before the hooks did, so all that is not known as the test's is left over. */
  #followPromises(): void {
    const test = this.#firstId
    const setReaction = (isOwn: boolean): void => {
      this.#inOwnReaction = isOwn
      if (this.#isMixed) this.#onDoubt()
    }
    let reactions = 0
    this.#inOwnReaction = true
    this.#stopHooks = this.#node.promiseHooks.createHook({
      init: (promise) => this.isRunning() || new OwnPromise(promise, test),
      before: (promise) => setReaction(OwnPromise.testOf(promise) === test),
      after: () => {
        setReaction(false)
        if (++reactions === MOST_FOLLOWED) this.stopFollowing()
      },
      settled: (promise) => OwnPromise.testOf(promise) === test || this.#mixUntilTurn(),
    })
  }

  #mixUntilTurn(): void {
    if (this.#isMixed) return
    this.#isMixed = true
    this.#onDoubt()
    // A tick that a reaction asks for comes after all other reactions.
    this.#node.queueMicrotask(() => this.#node.nextTick(() => (this.#isMixed = false)))
  }
}
