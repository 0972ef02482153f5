import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { git, gitList, topOf } from '../../plugin/changed/git.ts'
import { findLockFile } from '../../plugin/changed/package-managers.ts'
import { CerError } from '../../common/error.ts'
import { linkDependencies, linkRecorder } from './dependencies.ts'

export interface BaseSettings {
  /** Install its dependencies even if its lock file is that of the working tree. */
  install: boolean
  /** A shell command that makes what the tests need and git ignores. */
  setup: string | undefined
}

/** Makes a copy of a commit in `scratch` whose tests can run, and gives the folder in it that stands for `root`. */
export function copyCommit(root: string, commit: string, scratch: string, { install, setup }: BaseSettings): string {
  const top = topOf(root)
  // The name of a Vitest project can come from that of its folder.
  const copy = path.join(scratch, 'base', path.basename(top))
  checkOut(top, commit, copy, scratch)
  const baseRoot = path.join(copy, path.relative(top, root))
  fs.mkdirSync(baseRoot, { recursive: true })

  const [baseLock, headLock] = [findLockFile(baseRoot, copy), findLockFile(root)]
  const textOf = (file: string): string => fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n')
  if (baseLock && (install || !headLock || textOf(baseLock.path) !== textOf(headLock.path))) {
    runInBase(baseLock.install, path.dirname(baseLock.path))
    linkRecorder(root, baseRoot)
  } else if (install) {
    throw new CerError('--install needs a lock file, and the base has none.')
  } else {
    const manifests = gitList(top, 'ls-tree', '-rz', '--name-only', commit).filter(
      (file) => path.basename(file) === 'package.json',
    )
    linkDependencies(top, copy, ['.', ...manifests.map((file) => path.dirname(file))])
  }
  if (setup) runInBase(setup, baseRoot)
  return baseRoot
}

/** With an index of its own. `git worktree` would leave an entry in the user's repository if we were killed. */
function checkOut(repository: string, commit: string, copy: string, scratch: string): void {
  const env = { GIT_INDEX_FILE: path.join(fs.mkdtempSync(path.join(scratch, 'index-')), 'index') }
  const whole = ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false']
  git(repository, [...whole, 'read-tree', commit], { env })
  git(repository, [...whole, 'checkout-index', '--all', `--prefix=${copy}${path.sep}`], { env })
  for (const entry of gitList(repository, 'ls-tree', '-rdz', commit)) {
    const [, submoduleCommit, folder] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? []
    if (folder && fs.existsSync(path.join(repository, folder, '.git'))) {
      checkOut(path.join(repository, folder), submoduleCommit, path.join(copy, folder), scratch)
    }
  }
}

function runInBase(command: string, cwd: string): void {
  console.error(`Running \`${command}\` in a copy of the base.`)
  const { status } = spawnSync(command, { cwd, shell: true, stdio: ['ignore', process.stderr, process.stderr] })
  if (status !== 0) throw new CerError(`\`${command}\` failed in the copy of the base. Its output is above.`)
}
