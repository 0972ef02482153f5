import { readFileSync } from 'node:fs'
import * as v from 'valibot'
import { GitHubError } from './error.ts'

/** What GitHub Actions tells a step about itself. */
export interface Job {
  apiUrl: string
  token: string | undefined
  owner: string
  repo: string
  repositoryUrl: string
  /** The commit that the report is about. */
  headSha: string
  pullNumber: number | undefined
  /** `owner:branch`. After a fork's run, this is all that names the pull request. */
  headLabel: string | undefined
  /** The run that made the report, whose page lists its artifacts. */
  runUrl: string | undefined
}

const eventSchema = v.object({
  pull_request: v.optional(v.object({ number: v.number(), head: v.object({ sha: v.string() }) })),
  workflow_run: v.optional(
    v.object({
      id: v.number(),
      head_sha: v.string(),
      // A fork can be deleted while its run waits.
      head_branch: v.nullable(v.string()),
      head_repository: v.nullable(v.object({ owner: v.object({ login: v.string() }) })),
    }),
  ),
})

export function readJob(env: NodeJS.ProcessEnv): Job {
  function required(name: string): string {
    const value = env[name]
    if (value) return value
    throw new GitHubError(`${name} is not set. Run this in GitHub Actions, or pass --dry-run to print the comment.`)
  }

  const [owner, repo] = required('GITHUB_REPOSITORY').split('/')
  const repositoryUrl = `${required('GITHUB_SERVER_URL')}/${owner}/${repo}`
  const { pull_request: pull, workflow_run: earlierRun } = readEvent(required('GITHUB_EVENT_PATH'))
  const runId = earlierRun?.id ?? env.GITHUB_RUN_ID
  const [headOwner, headBranch] = [earlierRun?.head_repository?.owner.login, earlierRun?.head_branch]
  return {
    apiUrl: required('GITHUB_API_URL'),
    token: env.GITHUB_TOKEN?.trim() || undefined,
    owner,
    repo,
    repositoryUrl,
    headSha: pull?.head.sha ?? earlierRun?.head_sha ?? required('GITHUB_SHA'),
    pullNumber: pull?.number,
    headLabel: headOwner && headBranch ? `${headOwner}:${headBranch}` : undefined,
    runUrl: runId ? `${repositoryUrl}/actions/runs/${runId}` : undefined,
  }
}

function readEvent(path: string): v.InferOutput<typeof eventSchema> {
  try {
    return v.parse(eventSchema, JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    throw new GitHubError(`Cannot read the event in ${path} (GITHUB_EVENT_PATH): ${(error as Error).message}`)
  }
}

const LONGEST_PATH = 500

/** A link to lines of a file, given from the top of the repository. A path that cannot be in it gets none. */
export function linesUrl(job: Job, path: string, first: number, last: number): string | undefined {
  const segments = path.split('/')
  if (segments.includes('..') || path.length > LONGEST_PATH || /\p{Surrogate}/u.test(path)) return undefined
  return `${job.repositoryUrl}/blob/${job.headSha}/${segments.map(encodeURIComponent).join('/')}#L${first}-L${last}`
}
