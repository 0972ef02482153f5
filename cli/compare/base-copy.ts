import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { git, gitList, topOf, withoutRepository } from '../../plugin/changed/git.ts'
import { findLockFile } from '../../plugin/changed/package-managers.ts'
import { CerError } from '../../common/error.ts'
import { copyDependencies, copyLink, copyPlace, linkRecorder, placeOf } from './dependencies.ts'

export interface BaseSettings {
  /** Install its dependencies even if its lock file is that of the working tree. */
  install: boolean
  /** A shell command that makes what the tests need and git ignores. */
  setup: string | undefined
}

export interface Copy {
  /** The folder that stands for the one in which the command runs. */
  cwd: string
  env: NodeJS.ProcessEnv
}

/** Makes a copy of a commit in `scratch` whose tests can run. Nothing in it leads back to the working tree. */
export function copyCommit(root: string, commit: string, scratch: string, { install, setup }: BaseSettings): Copy {
  const top = topOf(root)
  const copy = copyPlace(top, path.join(scratch, 'base'))
  // A link that git holds can name the working tree by its absolute path.
  for (const link of checkOut(top, commit, copy, scratch)) {
    if (fs.lstatSync(link).isSymbolicLink()) copyLink(link, link, [[top, copy]])
  }
  const cwd = path.join(copy, path.relative(top, root))
  fs.mkdirSync(cwd, { recursive: true })
  const packageFolders = [
    '.',
    ...gitList(top, 'ls-tree', '-rz', '--name-only', commit)
      .filter((file) => path.basename(file) === 'package.json')
      .map((file) => path.dirname(file)),
  ]

  const [baseLock, headLock] = [findLockFile(cwd, copy), findLockFile(root)]
  const textOf = (file: string): string => fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
  if (baseLock && (install || !headLock || textOf(baseLock.path) !== textOf(headLock.path))) {
    runInBase(baseLock.install, { cwd: path.dirname(baseLock.path), env: environmentIn(top, copy) })
    linkRecorder(root, cwd, copyDependencies(top, copyPlace(top, path.join(scratch, 'head')), packageFolders))
  } else if (install) {
    throw new CerError('--install needs a lock file, and the base has none.')
  } else {
    copyDependencies(top, copy, packageFolders)
  }
  const made = { cwd, env: environmentIn(top, copy) }
  if (setup) runInBase(setup, made)
  return made
}

/** Package managers and CI name the working tree in variables such as INIT_CWD and PATH. */
function environmentIn(top: string, copy: string): NodeJS.ProcessEnv {
  const moved = (part: string): string => {
    const place = placeOf(part, [[top, copy]])
    return place && fs.existsSync(place) ? place : part
  }
  const entries = Object.entries(withoutRepository(process.env)).map(([name, value]) => [
    name,
    value?.split(path.delimiter).map(moved).join(path.delimiter),
  ])
  // pnpm would take the copied packages for outdated, and install them anew before any script.
  return { ...Object.fromEntries(entries), pnpm_config_verify_deps_before_run: 'false' }
}

/** Gives the links that it made. `git worktree` would leave an entry in the user's repository if we were killed. */
function checkOut(repository: string, commit: string, copy: string, scratch: string): string[] {
  const env = { GIT_INDEX_FILE: path.join(fs.mkdtempSync(path.join(scratch, 'index-')), 'index') }
  const whole = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false']
  git(repository, [...whole, 'read-tree', commit], { env })
  git(repository, [...whole, 'checkout-index', '--all', `--prefix=${copy}${path.sep}`], { env })
  return gitList(repository, 'ls-tree', '-rz', commit).flatMap((entry) => {
    const [, mode, hash, name] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry)!
    const [original, place] = [repository, copy].map((tree) => path.join(tree, name))
    if (mode === '160000' && fs.existsSync(path.join(original, '.git'))) return checkOut(original, hash, place, scratch)
    return mode === '120000' ? [place] : []
  })
}

function runInBase(command: string, { cwd, env }: Copy): void {
  console.error(`Running \`${command}\` in a copy of the base.`)
  const { status } = spawnSync(command, { cwd, env, shell: true, stdio: ['ignore', process.stderr, process.stderr] })
  if (status !== 0) throw new CerError(`\`${command}\` failed in the copy of the base. Its output is above.`)
}
