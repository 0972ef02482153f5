export interface Realm {
  Error: ErrorConstructor
  Object: ObjectConstructor
  captureStackTrace: unknown
}

/** What the runtime needs from its surroundings. */
export interface Host {
  /** Milliseconds, whatever fake timers do. */
  now: () => number
  /** Browsers have none, so there no object is looked into. */
  isProxy: ((value: unknown) => boolean) | undefined
  /** Starts to carry `state.chain` across awaits. Browsers cannot. */
  followAwaits: (() => void) | undefined
  /** The test that the running code belongs to while several run at once. */
  concurrentTest: () => string | undefined
  /** For reading the stack. Where it can be had it is a new one, whose `Error` no test can watch or freeze. */
  createRealm: () => Realm
  keepsSamples: boolean
}

export const host = {} as Host
