import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { pairWithCommit } from '../../plugin/changed/changed-functions.ts'
import { CerError } from '../../common/error.ts'
import type { Profile } from '../../reporter/profile/model.ts'
import type { Sides } from '../../reporter/profile/pairing.ts'
import { readProfile } from '../../reporter/profile/read.ts'
import { publish } from '../../reporter/publish.ts'
import { type BaseSettings, type Copy, copyCommit } from './base-copy.ts'
import { installedPackage } from './dependencies.ts'
import type { Answer, Order } from './side.ts'

export interface Settings extends BaseSettings {
  targets: string[]
  outDir: string | undefined
  vitestArguments: string[]
}

// Snapshots, coverage and the config's reporters would all write to the working tree. A shuffle must repeat.
const QUIET_RUN = ['--update=none', '--coverage.enabled=false', '--reporter=dot', '--sequence.seed=1']

/** Records the working tree and then a copy of `commit`: one after the other, since tests may share a port. */
export async function recordSides(commit: string, settings: Settings): Promise<Sides<Profile>> {
  const scratch = temporaryFolder()
  const outDir = path.resolve(settings.outDir ?? path.join(scratch, 'report'))
  const baseDir = path.join(outDir, 'base')
  const vitestArguments = [...QUIET_RUN, ...settings.vitestArguments]

  console.error('Recording the working tree.')
  const head = await recordSide('head', { cwd: process.cwd(), env: process.env }, scratch, {
    commit,
    targets: settings.targets,
    outDir,
    vitestArguments,
  })
  const functions = counterparts(head.profile, head.root, commit)
  if (functions.length + head.profile.targets.length === 0) {
    publish(head.profile, { outDir: baseDir })
    return { base: head.profile, head: head.profile }
  }

  const copy = copyCommit(process.cwd(), commit, scratch, settings)
  console.error(`Recording the merge base, ${commit.slice(0, 7)}.`)
  const base = await recordSide('base', copy, scratch, {
    commit,
    targets: head.exclusions,
    functions,
    readable: [scratch.replaceAll(path.sep, '/')],
    outDir: baseDir,
    vitestArguments: [...vitestArguments, '--passWithNoTests'],
  })
  if (base.root === head.root) {
    throw new CerError('The base ran in the working tree. Give Vitest its root and config as relative paths.')
  }
  return { base: base.profile, head: head.profile }
}

/** What the head's targets were in the base, and the functions that have gone since. */
function counterparts({ targets, functions }: Profile, root: string, commit: string): { id: string; file: string }[] {
  const { pairs, only } = pairWithCommit(root, commit)
  const formerly = new Map(pairs.map(({ base, head }) => [head.id, base]))
  const recorded = new Set(targets.map(({ id }) => id))
  for (const { id } of only.head) recorded.delete(id)
  const kept = functions.filter(({ id }) => recorded.has(id)).map((info) => formerly.get(info.id) ?? info)
  return [...kept, ...only.base].map(({ id, file }) => ({ id, file }))
}

async function recordSide(
  side: 'base' | 'head',
  { cwd, env }: Copy,
  scratch: string,
  order: Order,
): Promise<{ profile: Profile; root: string; exclusions: string[] }> {
  const [orderFile, answerFile, logFile] = ['order', 'answer', 'log'].map((name) =>
    path.join(scratch, `${side}-${name}`),
  )
  fs.writeFileSync(orderFile, JSON.stringify(order))
  const log = fs.openSync(logFile, 'w')
  // A config in the copy loads the copy's plugin, and the command must load the same one.
  const ofCopy = side === 'base' && installedPackage(cwd, 'vitest-cer')
  const script = createRequire(ofCopy ? path.join(ofCopy, 'package.json') : import.meta.url).resolve('#compare-side')
  const child = spawn(process.execPath, [script, orderFile, answerFile], { cwd, env, stdio: ['ignore', log, log] })
  process.prependListener('exit', () => child.kill())
  await once(child, 'close')
  fs.closeSync(log)

  const answer = fs.existsSync(answerFile) ? (JSON.parse(fs.readFileSync(answerFile, 'utf8')) as Answer) : undefined
  if (answer && 'refusal' in answer)
    throw new CerError(side === 'base' ? `In the base: ${answer.refusal}` : answer.refusal)
  if (!answer?.passed) {
    process.stderr.write(fs.readFileSync(logFile))
    const hint =
      side === 'base' ? ' If the tests need files that git ignores, such as a build, make them with --setup.' : ''
    if (!answer) throw new CerError(`Vitest could not record the ${side}. Its output is above.${hint}`)
    console.error(`Not all tests passed on the ${side}.${hint}`)
  }
  return { ...answer, profile: readProfile(path.join(order.outDir, 'profile.json')) }
}

/** Removed when this process ends, also by a signal. */
function temporaryFolder(): string {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'vitest-cer-')))
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.on(signal, () => process.exit(128 + os.constants.signals[signal]))
  }
  return folder
}
