// Where the base cannot run in the working tree, it runs in a copy from which nothing leads back.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { CerError } from '../../common/error.ts'
import { baseContents } from '../../plugin/changed/differing-files.ts'
import { gitList, withoutRepository } from '../../plugin/changed/git.ts'
import { findLockFile, installCommand } from '../../plugin/changed/package-managers.ts'
import { copyDependencies, copyLink, copyLocalDependencies, copyPlace, linkRecorder, placeOf } from './dependencies.ts'
import type { Change } from './plan/roles.ts'
import { scratchFolder } from './scratch.ts'
import type { Ground } from './side-process.ts'

export interface CopySettings {
  top: string
  /** What the base has otherwise. */
  changes: Change[]
  /** Those of them that are the head's on both sides. */
  shared: Change[]
  /** Install the base's dependencies, in place of copying the installed ones. */
  install: boolean
  /** A shell command that makes what the tests need and git ignores. */
  setup: string | undefined
}

export function copyBase({ top, changes, shared, install, setup }: CopySettings): Ground {
  const scratch = scratchFolder()
  const copy = copyPlace(top, path.join(scratch, 'base'))
  const cwd = placeOf(fs.realpathSync.native('.'), [[top, copy]])!
  const files = workingFiles(top)
  for (const file of files) copyFile(path.join(top, file), top, copy)
  restoreBase(changes, top, copy)
  fs.mkdirSync(cwd, { recursive: true })

  const packageFolders = [
    '.',
    ...files.filter((file) => path.basename(file) === 'package.json').map((file) => path.dirname(file)),
  ]
  copyLocalDependencies(top, copy, packageFolders)
  const lockFile = install && findLockFile(cwd, copy)
  if (lockFile) {
    runInBase(installCommand(lockFile), { cwd: path.dirname(lockFile), env: environmentIn(top, copy) })
    linkRecorder(process.cwd(), cwd, copyDependencies(top, copyPlace(top, path.join(scratch, 'head')), packageFolders))
  } else {
    copyDependencies(top, copy, packageFolders)
  }
  const ground: Ground = { cwd, env: environmentIn(top, copy), moved: [copy, top], scratch }
  // A build is made from the base's files alone.
  if (setup) runInBase(setup, ground)
  for (const change of shared) copyFile(change.path, top, copy)
  return ground
}

/** Taking them from the working tree and not from git runs no filter, such as that of LFS. */
function workingFiles(top: string): string[] {
  const ignored = gitList(top, 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory')
  return [
    ...gitList(top, 'ls-files', '-z', '--recurse-submodules'),
    ...gitList(top, 'ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules'),
    ...ignored.filter((file) => path.basename(file).startsWith('.env')),
  ]
}

/** Clears the place of a file in the copy. It has none behind a link, which a write would follow. */
function clearPlace(file: string, top: string, copy: string): string | undefined {
  const place = placeOf(file, [[top, copy]])!
  for (let folder = path.dirname(place); folder.length > copy.length; folder = path.dirname(folder)) {
    if (isOtherThanFolder(folder)) return undefined
  }
  fs.mkdirSync(path.dirname(place), { recursive: true })
  fs.rmSync(place, { force: true, recursive: true })
  return place
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file)
  } catch {
    return undefined
  }
}

function isOtherThanFolder(file: string): boolean {
  return statsOf(file)?.isDirectory() === false
}

/** Also makes a file absent that the working tree lacks. */
function copyFile(file: string, top: string, copy: string): void {
  const stats = statsOf(file)
  const place = !stats?.isDirectory() && clearPlace(file, top, copy)
  if (place && stats?.isSymbolicLink()) copyLink(file, place, [[top, copy]])
  else if (place && stats?.isFile()) fs.copyFileSync(file, place, fs.constants.COPYFILE_FICLONE)
}

function restoreBase(changes: Change[], top: string, copy: string): void {
  for (const change of changes) if (!change.blob) clearPlace(change.path, top, copy)
  const modes = new Map(changes.map((change) => [change.path, change.blob?.mode]))
  for (const [file, content] of baseContents(changes)) {
    const place = clearPlace(file, top, copy)
    if (!place) continue
    if (modes.get(file) !== '120000')
      fs.writeFileSync(place, content, { mode: modes.get(file) === '100755' ? 0o755 : 0o644 })
    else {
      const target = path.resolve(path.dirname(file), content.toString())
      fs.symlinkSync(placeOf(target, [[top, copy]]) ?? target, place, 'junction')
    }
  }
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

function runInBase(command: string, { cwd, env }: Ground): void {
  console.error(`Running \`${command}\` in a copy of the base.`)
  const { status } = spawnSync(command, { cwd, env, shell: true, stdio: ['ignore', process.stderr, process.stderr] })
  if (status !== 0) throw new CerError(`\`${command}\` failed in the copy of the base. Its output is above.`)
}
