import { Octokit } from '@octokit/core'
import { composePaginateRest as paginate } from '@octokit/plugin-paginate-rest'
import { type Draft, fit } from './draft.ts'
import { GitHubError } from './error.ts'
import type { Job } from './job.ts'
import { type Refusal, secondsToWait, withRetries } from './retry.ts'

export interface Comment {
  /** Keeps several reports on one pull request apart. */
  name: string
  draft: Draft
  /** False when there is nothing to say: an earlier comment is still corrected, but none is started. */
  newsworthy: boolean
  /** The login of an app whose token is used. Apps cannot ask GitHub who they are. */
  author?: string
}

export type Outcome =
  | { kind: 'created' | 'updated' | 'current'; url: string; author?: string }
  | { kind: 'nothing-to-say' | 'no-pull-request' | 'outdated' | 'no-token' }
  | { kind: 'read-only' | 'unavailable'; reason: string }

export const actionsBot = 'github-actions[bot]'
const bodyLimit = 65_536
const attemptTimeoutMs = 60_000

export function commentBody({ name, draft }: Comment): string {
  const start = `${marker(name)}\n`
  return start + fit(draft, bodyLimit - start.length, (text) => text.length)
}

function marker(name: string): string {
  return `<!-- vitest-cer report: ${Buffer.from(name).toString('hex')} -->`
}

/** Leaves the pull request with one comment of ours under this name. A busy or read-only GitHub is no error. */
export async function postComment(job: Job, comment: Comment): Promise<Outcome> {
  const { token } = job
  if (!token) return { kind: 'no-token' }
  try {
    return await withRetries(async () => {
      const request = { signal: AbortSignal.timeout(attemptTimeoutMs), fetch: await fetchThroughProxy() }
      return findAndWrite(new Octokit({ auth: token, baseUrl: job.apiUrl, request }), job, comment)
    })
  } catch (error) {
    const refusal = error as Refusal
    const [firstLine] = refusal.message.replaceAll(token, '***').split('\n')
    const reason = `${refusal.response ? `${refusal.status} ` : ''}${firstLine.slice(0, 300)}`
    if (secondsToWait(refusal) !== undefined) return { kind: 'unavailable', reason }
    if (refusal.status === 403) return { kind: 'read-only', reason }
    throw new GitHubError(`GitHub refused the comment on ${job.owner}/${job.repo}: ${reason}`)
  }
}

/** Node's own `fetch` ignores `http_proxy`, `https_proxy` and `no_proxy`. */
async function fetchThroughProxy(): Promise<unknown> {
  if (!Object.entries(process.env).some(([name, value]) => /^https?_proxy$/i.test(name) && value)) return undefined
  const { EnvHttpProxyAgent, fetch } = await import('undici')
  const dispatcher = new EnvHttpProxyAgent()
  return (url: string, settings: object) => fetch(url, { ...settings, dispatcher })
}

async function findAndWrite(octokit: Octokit, job: Job, comment: Comment): Promise<Outcome> {
  const repository = { owner: job.owner, repo: job.repo }
  const pulls = await candidatePulls(octokit, job)
  if (pulls.length === 0) return { kind: 'no-pull-request' }
  // A slow run must not overwrite the report on a later push.
  const pull = pulls.find(({ head }) => head.sha === job.headSha)
  if (!pull) return { kind: 'outdated' }

  const issue = { ...repository, issue_number: pull.number }
  const author = comment.author ?? (await tokenOwner(octokit))
  const all = await paginate(octokit, 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments', {
    ...issue,
    per_page: 100,
  })
  const [own, ...duplicates] = all.filter(
    ({ user, body }) => user?.login === author && body?.startsWith(marker(comment.name)),
  )
  const body = commentBody(comment)

  if (!own) {
    if (!comment.newsworthy) return { kind: 'nothing-to-say' }
    const { data } = await octokit.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
      ...issue,
      body,
    })
    const unexpectedAuthor = data.user?.login === author ? undefined : data.user?.login
    return { kind: 'created', url: data.html_url, author: unexpectedAuthor }
  }

  // Two runs that started together may each have posted one.
  for (const { id } of duplicates) {
    await octokit.request('DELETE /repos/{owner}/{repo}/issues/comments/{comment_id}', {
      ...repository,
      comment_id: id,
    })
  }
  if (own.body === body) return { kind: 'current', url: own.html_url }
  await octokit.request('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
    ...repository,
    comment_id: own.id,
    body,
  })
  return { kind: 'updated', url: own.html_url }
}

/** Only GitHub's own event names the pull request, so a fork's artifact cannot steer the comment elsewhere. */
async function candidatePulls(octokit: Octokit, job: Job): Promise<{ number: number; head: { sha: string } }[]> {
  const { owner, repo, pullNumber, headLabel } = job
  if (pullNumber !== undefined) {
    const { data } = await octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', {
      owner,
      repo,
      pull_number: pullNumber,
    })
    return [data]
  }
  if (headLabel === undefined) return []
  return paginate(octokit, 'GET /repos/{owner}/{repo}/pulls', { owner, repo, head: headLabel, state: 'open' })
}

async function tokenOwner(octokit: Octokit): Promise<string> {
  try {
    return (await octokit.request('GET /user')).data.login
  } catch (error) {
    const refusal = error as Refusal
    // The token that Actions provides belongs to no user.
    if (refusal.status === 403 && secondsToWait(refusal) === undefined) return actionsBot
    throw error
  }
}
