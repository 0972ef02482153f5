import path from 'node:path'
import { pathInRepository } from '../../plugin/changed/git.ts'
import { relativePath } from '../../plugin/targets/file-names.ts'
import { isNews, judge } from '../../reporter/analysis/changes/judgement.ts'
import { actionsBot, type Comment, commentBody, type Outcome, postComment } from '../../reporter/github/comment.ts'
import { GitHubError } from '../../reporter/github/error.ts'
import { appendJobSummary } from '../../reporter/github/job-summary.ts'
import { type Job, linesUrl, readJob } from '../../reporter/github/job.ts'
import { CerError } from '../../common/error.ts'
import type { Profile } from '../../reporter/profile/model.ts'
import { readProfile } from '../../reporter/profile/read.ts'
import { type CommentOptions, draftChanges, draftSummaries } from '../../reporter/render-changes.ts'
import { defineCommand, exitCodes } from '../command.ts'

const LONGEST_NAME = 100

export default defineCommand({
  usage: 'comment [head profile] [options]',
  description:
    'Tells the pull request what changed, in one comment that it keeps up to date, and in the job summary.\n' +
    'The profile is cer-report/profile.json unless named. The token is read from GITHUB_TOKEN.',
  operands: { min: 0, max: 1 },
  options: {
    base: { value: 'profile', description: "What to compare with. Without it, the comment has the targets' summaries" },
    name: { value: 'text', description: 'Keeps this report apart from others on the same pull request' },
    'pages-url': { value: 'url', description: "Where the pages are (default: the workflow run's page)" },
    root: { value: 'folder', description: 'The Vitest root, for links to the source', default: '.' },
    author: { value: 'login', description: `Who a GitHub App's token posts as (default: ${actionsBot})` },
    'dry-run': { description: 'Print the comment, and post nothing' },
  },
  examples: ['comment --base cer-report/base/profile.json', 'comment --name unit --dry-run'],
  async run({ operands: [file = 'cer-report/profile.json'], options }) {
    const { name, author, 'dry-run': dryRun } = options
    if (name && name.length > LONGEST_NAME) throw new CerError(`--name can have at most ${LONGEST_NAME} characters.`)
    const head = readProfile(file)
    const base = options.base === undefined ? undefined : readProfile(options.base)
    try {
      const job = dryRun && !process.env.GITHUB_EVENT_PATH ? undefined : readJob(process.env)
      const wording = { name, pagesUrl: options['pages-url'] ?? job?.runUrl, linkTo: sourceLinks(job, options.root) }
      const comment = { name: name ?? '', author, ...contentOf(base, head, wording) }
      if (!job || dryRun) {
        console.log(commentBody(comment))
        return exitCodes.done
      }
      const summaryFile = process.env.GITHUB_STEP_SUMMARY
      if (summaryFile) appendJobSummary(summaryFile, comment.draft)
      console.log(describe(await postComment(job, comment), summaryFile ? ' The report is in the job summary.' : ''))
      return exitCodes.done
    } catch (error) {
      throw error instanceof GitHubError ? new CerError(error.message) : error
    }
  },
})

function contentOf(
  base: Profile | undefined,
  head: Profile,
  options: CommentOptions,
): Pick<Comment, 'draft' | 'newsworthy'> {
  if (!base) return { draft: draftSummaries(head, options), newsworthy: head.targets.length > 0 }
  const judgement = judge({ base, head })
  return { draft: draftChanges(judgement, options), newsworthy: isNews(judgement) }
}

function sourceLinks(job: Job | undefined, root: string): CommentOptions['linkTo'] {
  // With the `path:` of actions/checkout, the workspace is not the top of the repository.
  const prefix = pathInRepository(root) ?? relativePath(process.env.GITHUB_WORKSPACE ?? '.', root)
  return ({ file, firstLine, lastLine }) => job && linesUrl(job, path.posix.join(prefix, file), firstLine, lastLine)
}

/** `::warning::` shows a line on the run's page, where a comment that is missing would be looked for. */
function describe(outcome: Outcome, fallback: string): string {
  switch (outcome.kind) {
    case 'created':
      return outcome.author
        ? `::warning::Posted ${outcome.url}. To update it next time, pass --author '${outcome.author}'.`
        : `Posted ${outcome.url}`
    case 'updated':
      return `Updated ${outcome.url}`
    case 'current':
      return `Already up to date: ${outcome.url}`
    case 'nothing-to-say':
      return `No comment, since there is nothing to say.${fallback}`
    case 'no-pull-request':
      return `No comment, since this run belongs to no open pull request.${fallback}`
    case 'outdated':
      return `No comment, since the pull request has moved on to another commit.${fallback}`
    case 'no-token':
      return `::warning::No comment, since GITHUB_TOKEN is not set. Pass it in this step's \`env\`.${fallback}`
    case 'read-only':
      return (
        `::warning::No comment, since the token is read-only (${outcome.reason}).${fallback} The job needs ` +
        '`pull-requests: write`, and forks need the fork-safe pair of workflows.'
      )
    case 'unavailable':
      return `::warning::No comment, since GitHub stayed busy or out of reach (${outcome.reason}).${fallback}`
  }
}
