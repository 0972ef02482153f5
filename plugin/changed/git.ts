import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { CerError } from '../../common/error.ts'

interface Settings {
  input?: string
  env?: NodeJS.ProcessEnv
}

/** A git hook exports where its repository is, which misleads git in any other folder. */
export function withoutRepository(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const located = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX)$/
  return Object.fromEntries(Object.entries(env).filter(([name]) => !located.test(name)))
}

function spawnGit(cwd: string, args: string[], { input, env }: Settings = {}): { output?: Buffer; complaint: string } {
  const { error, status, stdout, stderr } = spawnSync('git', args, {
    cwd,
    input,
    env: { ...withoutRepository(process.env), ...env },
    maxBuffer: Infinity,
  })
  if (error) throw new CerError(`Comparing versions needs git, which could not be run: ${error.message}`)
  return { output: status === 0 ? stdout : undefined, complaint: stderr.toString().trim() }
}

export function git(cwd: string, args: string[], settings?: Settings): Buffer {
  const { output, complaint } = spawnGit(cwd, args, settings)
  if (!output) throw new CerError(`git failed in ${cwd}: ${complaint}`)
  return output
}

/** For commands that print one line, and nothing when the answer is no. */
function askGit(cwd: string, ...args: string[]): string | undefined {
  return spawnGit(cwd, args).output?.toString().replace(/\n$/, '')
}

/** For commands that were given `-z`. */
export function gitList(cwd: string, ...args: string[]): string[] {
  return git(cwd, args).toString().split('\0').slice(0, -1)
}

/** The top folder of the working tree. */
export function topOf(cwd: string): string {
  return fs.realpathSync.native(git(cwd, ['rev-parse', '--show-toplevel']).toString().replace(/\n$/, ''))
}

/** The commit at which the checked-out branch left `ref`. */
export function mergeBase(cwd: string, ref: string): string {
  const shallow = git(cwd, ['rev-parse', '--is-shallow-repository']).toString().trim() === 'true'
  const commitOf = (name: string): string | undefined =>
    askGit(cwd, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`)
  const deepen = 'In GitHub Actions, give actions/checkout `fetch-depth: 0`.'

  const commit = commitOf(ref)
  if (!commit) {
    if (commitOf(`origin/${ref}`)) throw new CerError(`git does not know "${ref}" here. Use "origin/${ref}".`)
    const fix = shallow
      ? `This is a shallow clone: run \`git remote set-branches origin '*' && git fetch --unshallow\`. ${deepen}`
      : 'Check the spelling with `git branch --all`, or run `git fetch`.'
    throw new CerError(`git does not know "${ref}" here. ${fix}`)
  }
  const base = askGit(cwd, 'merge-base', commit, 'HEAD')
  if (base) return base
  throw new CerError(
    shallow
      ? `This shallow clone does not reach back to where HEAD left "${ref}". Run \`git fetch --unshallow\`. ${deepen}`
      : `HEAD and "${ref}" have no commit in common. Name a branch that this one started from.`,
  )
}

/** The contents of many blobs from one process. */
export function readBlobs(cwd: string, hashes: string[]): Buffer[] {
  const output = git(cwd, ['cat-file', '--batch'], { input: hashes.map((hash) => `${hash}\n`).join('') })
  let offset = 0
  return hashes.map((hash) => {
    const start = output.indexOf('\n', offset) + 1
    const size = Number(output.toString('utf8', offset, start).split(' ')[2])
    if (Number.isNaN(size)) throw new CerError(`This clone lacks the git object ${hash}. Run \`git fetch\`.`)
    offset = start + size + 1
    return output.subarray(start, start + size)
  })
}

/** The files under `top` that hold one of these words, tracked or not. */
export function filesWithWords(top: string, words: string[]): string[] {
  const grep = (...scope: string[]): string[] => {
    const args = ['grep', '-lzIwF', ...scope, '-f', '-']
    return (
      spawnGit(top, args, { input: words.join('\n') })
        .output?.toString()
        .split('\0')
        .slice(0, -1) ?? []
    )
  }
  // git takes only one of these at a time.
  const hasSubmodules = fs.existsSync(path.join(top, '.gitmodules'))
  return [
    ...new Set([
      ...grep('--untracked', '--no-recurse-submodules'),
      ...(hasSubmodules ? grep('--recurse-submodules') : []),
    ]),
  ]
}

export function headCommit(cwd: string): string {
  return git(cwd, ['rev-parse', 'HEAD']).toString().trim()
}

/** The path of a folder from the top of its repository, if git is there and knows it. */
export function pathInRepository(folder: string): string | undefined {
  try {
    return askGit(folder, 'rev-parse', '--show-prefix')
  } catch {
    return undefined
  }
}
