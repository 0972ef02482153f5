/** A recorder method that the target called. Frames from there up are left out, so the first is the target's. */
export type Entrance = (...args: never[]) => unknown

/** What the runtime needs from its surroundings. */
export interface Host {
  /** Milliseconds, whatever fake timers do. */
  now: () => number
  /** Browsers have none, so there no object is looked into. */
  isProxy: ((value: unknown) => boolean) | undefined
  /** Starts to carry `state.chain` across awaits. Browsers cannot. */
  followAwaits: (() => void) | undefined
  /** The test that the running code belongs to, while `state.test` does not tell. */
  concurrentTest: () => string | undefined
  /** The innermost frames, or none if they cannot be had. */
  readStack: (entrance: Entrance, depth: number) => NodeJS.CallSite[]
  keepsSamples: boolean
}

export const host = {} as Host
