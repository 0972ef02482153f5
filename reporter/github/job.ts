import { readFileSync } from 'node:fs'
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

interface Event {
  pull_request?: { number: number; head: { sha: string } }
  workflow_run?: { id: number; head_sha: string; head_branch: string; head_repository: { owner: { login: string } } }
}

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
  return {
    apiUrl: required('GITHUB_API_URL'),
    token: env.GITHUB_TOKEN?.trim() || undefined,
    owner,
    repo,
    repositoryUrl,
    headSha: pull?.head.sha ?? earlierRun?.head_sha ?? required('GITHUB_SHA'),
    pullNumber: pull?.number,
    headLabel: earlierRun && `${earlierRun.head_repository.owner.login}:${earlierRun.head_branch}`,
    runUrl: runId ? `${repositoryUrl}/actions/runs/${runId}` : undefined,
  }
}

function readEvent(path: string): Event {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Event
  } catch (error) {
    throw new GitHubError(`Cannot read the event in ${path} (GITHUB_EVENT_PATH): ${(error as Error).message}`)
  }
}

/** A link to lines of a file, given from the top of the repository. A path that leaves the repository gets none. */
export function linesUrl(job: Job, path: string, first: number, last: number): string | undefined {
  const segments = path.split('/')
  if (segments.includes('..')) return undefined
  return `${job.repositoryUrl}/blob/${job.headSha}/${segments.map(encodeURIComponent).join('/')}#L${first}-L${last}`
}
