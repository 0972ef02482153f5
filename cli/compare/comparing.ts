// From a commit to the profiles of both sides. The head's has the evidence.
import os from 'node:os'
import { CerError } from '../../common/error.ts'
import { differingFiles } from '../../plugin/changed/differing-files.ts'
import { headCommit, topOf } from '../../plugin/changed/git.ts'
import { findLockFile } from '../../plugin/changed/package-managers.ts'
import { fileFingerprint } from '../../plugin/changed/test-outline.ts'
import { isSourceFile } from '../../plugin/targets/file-names.ts'
import { hash } from '../../plugin/targets/hash.ts'
import { mergeEvidence } from '../../reporter/profile/merge-evidence.ts'
import type { Evidence, Gap, Profile, Unwatched } from '../../reporter/profile/model.ts'
import { onBothSides, type Sides } from '../../reporter/profile/pairing.ts'
import { compareSource } from './compare-source.ts'
import { compareTests } from './compare-tests.ts'
import type { SourceEvidence } from './judge/evidence.ts'
import { testFilesReaching } from './plan/reach.ts'
import { type Change, changesOf } from './plan/roles.ts'
import { planWatching } from './plan/watching.ts'
import { clearAbandonedFolders } from './scratch.ts'
import { endSideProcesses, type Ground, SideProcess } from './side-process.ts'
import type { Start, Survey } from './side/messages.ts'

export interface Settings {
  targets: string[]
  vitestArguments: string[]
  install: boolean
  setup: string | undefined
}

/** What is known before any test runs. */
export interface Comparing {
  settings: Settings
  top: string
  changes: Change[]
  survey: Survey
  /** Their tests run whether or not they differ, since a budget or the command line asks about them. */
  requiredFiles: string[]
  here: Ground
  start: Start
  /** The process that made the survey, and waits to run the head. */
  first: SideProcess
}

export interface Compared {
  profiles: Sides<Profile>
  /** The test files that were due, those that a filter left out included. */
  reaching: Survey['testFiles']
  findings: SourceEvidence
}

export async function compareWithCommit(commit: string, settings: Settings): Promise<Sides<Profile>> {
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => process.exit(128 + os.constants.signals[signal]))
  try {
    return await compare(commit, settings)
  } finally {
    endSideProcesses()
  }
}

async function compare(commit: string, settings: Settings): Promise<Sides<Profile>> {
  const { targets, vitestArguments, install, setup } = settings
  const here = { cwd: process.cwd(), env: process.env }
  const first = new SideProcess(here)
  clearAbandonedFolders()
  if (install && !findLockFile(here.cwd)) throw new CerError('--install needs a lock file, and there is none.')
  const top = topOf(here.cwd)
  const differing = differingFiles(top, commit)
  const start = { vitestArguments, targets, isFirst: true, needsImports: differing.length + targets.length > 0 }
  const survey = await first.survey(start)
  const changes = changesOf(differing, survey)
  const requiredFiles = survey.hasBudgets || targets.length > 0 ? survey.targetFiles : []
  const comparing: Comparing = { settings, top, changes, survey, requiredFiles, here, start, first }

  const watching = planWatching(changes, survey, top)
  const tests = changes.filter((change) => change.role === 'test' && isEdited(change))
  const others = changes.flatMap(({ role, file }): Unwatched[] =>
    role === 'data' || role === 'config' || role === 'dependencies' ? [{ reason: role, file }] : [],
  )
  const runsBase =
    watching.files.length > 0 || install || others.some(({ reason }) => reason === 'dependencies' || setup)
  const { profiles, reaching, findings } = await (runsBase
    ? compareSource(comparing, watching)
    : compareTests(comparing, tests))

  const isFiltered = reaching.some(({ isChosen }) => !isChosen)
  const isWhole =
    !isFiltered && testFilesReaching(survey, [], survey.targetFiles).every((each) => reaching.includes(each))
  const ownGaps = profiles.head.gaps.filter(
    ({ kind, subject }) => kind === 'no-plugin' || (kind === 'filtered' && subject !== 'file'),
  )
  const head = headCommit(top)
  const evidence: Evidence = {
    ...findings,
    baseCommit: commit,
    headCommit: head,
    uncommitted: (head === commit ? differing : differingFiles(top, head)).length > 0,
    differs: runsBase || others.length > 0 ? 'source' : tests.length > 0 ? 'tests' : 'nothing',
    gaps: [...findings.gaps, ...ownGaps, ...(isFiltered ? [{ kind: 'filtered', subject: 'file' } as const] : [])],
    unwatched: [...findings.unwatched, ...others],
  }
  const comparison = hash(JSON.stringify([commit, head, changes.map(({ file, texts }) => [file, texts.head])]))
  return onBothSides(profiles, (profile, side) => ({
    ...withTrueGaps(profile, survey, isWhole),
    comparison,
    evidence: side === 'head' ? mergeEvidence([evidence]) : undefined,
  }))
}

function isEdited({ file, texts }: Change): boolean {
  const { base, head } = onBothSides(texts, (text) => text && isSourceFile(file) && fileFingerprint(text, file))
  return !base || base !== head
}

/** Leaving out the test files that cannot reach a target leaves no gap. Only the first run knew of the shard. */
function withTrueGaps(profile: Profile, { shard }: Survey, isWhole: boolean): Profile {
  const gaps: Gap[] = profile.gaps.filter(
    ({ kind, subject }) => kind !== 'shard' && (kind !== 'filtered' || subject !== 'file'),
  )
  if (!isWhole) gaps.push({ kind: 'filtered', subject: 'file' })
  if (shard && shard.count > 1) gaps.push({ kind: 'shard', subject: `${shard.index}/${shard.count}` })
  return { ...profile, gaps, complete: gaps.length === 0 }
}
