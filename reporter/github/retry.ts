import { setTimeout as sleep } from 'node:timers/promises'

/** The part of Octokit's RequestError that we read. A network failure has status 500 and no response. */
export interface Refusal extends Error {
  status?: number
  response?: { headers: Record<string, string | undefined> }
}

const attempts = 4
const longestWaitSeconds = 120

/** How long GitHub wants us to wait, or undefined if waiting will not help. */
export function secondsToWait({ status = 0, message, response }: Refusal, attempt = 0): number | undefined {
  const headers = response?.headers ?? {}
  if (status < 500 && status !== 403 && status !== 429) return undefined
  const asked = Number(headers['retry-after'])
  if (asked >= 0) return asked
  if (status >= 500) return 2 ** attempt
  if (headers['x-ratelimit-remaining'] === '0') {
    return Math.max(0, Number(headers['x-ratelimit-reset']) - Date.now() / 1000) + 1
  }
  return status === 429 || /rate limit/i.test(message) ? 60 : undefined
}

/**
 * Repeats all of `work`, where Octokit's plugins would repeat one request: a POST that was answered with 502 may
 * have been carried out, and only a fresh look at the comments can tell.
 */
export async function withRetries<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await work()
    } catch (error) {
      const seconds = secondsToWait(error as Refusal, attempt)
      if (seconds === undefined || seconds > longestWaitSeconds || attempt + 1 === attempts) throw error
      await sleep(seconds * 1000)
    }
  }
}
