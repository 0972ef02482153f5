/** GitHub or the job's environment refused, and trying again would not help. The message never holds the token. */
export class GitHubError extends Error {}
