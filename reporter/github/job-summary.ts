import { appendFileSync, statSync } from 'node:fs'
import { type Draft, fit } from './draft.ts'
import { GitHubError } from './error.ts'

// For all that one step writes. GitHub shows nothing of a summary that is larger.
const stepLimitBytes = 1024 * 1024

export function appendJobSummary(file: string, draft: Draft): void {
  try {
    const used = statSync(file, { throwIfNoEntry: false })?.size ?? 0
    const end = '\n\n'
    appendFileSync(file, fit(draft, stepLimitBytes - used - end.length, (text) => Buffer.byteLength(text)) + end)
  } catch (error) {
    throw new GitHubError(`Cannot write the job summary to ${file} (GITHUB_STEP_SUMMARY): ${(error as Error).message}`)
  }
}
