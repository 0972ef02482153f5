import * as host from './fixtures/host.js'
import { settle } from './oracle.ts'

/** A function that runs the program of a seed, given its exports, and returns the log of what it did. */
export const runnerOf =
  (seed) =>
  async ({ main }) => {
    const effects = host.restart(seed)
    await main()
    await settle()
    return effects
  }
