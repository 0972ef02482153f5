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
  keepsSamples: boolean
}

export const host = {} as Host
