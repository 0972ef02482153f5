// The base's source against the head's, on the head's tests.
import fs from 'node:fs'
import path from 'node:path'
import { CerError } from '../../common/error.ts'
import { obtain } from '../../common/maps.ts'
import { type Version, versionsIn } from '../../plugin/changed/changed-functions.ts'
import { isLockFile } from '../../plugin/changed/package-managers.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'
import type { Profile } from '../../reporter/profile/model.ts'
import { copyBase } from './base-copy.ts'
import type { Compared, Comparing } from './comparing.ts'
import { doubtInPlace } from './in-place.ts'
import { gatherEvidence } from './judge/evidence.ts'
import { type Findings, judgeTrial, type Trial } from './judge/trial.ts'
import { editedTests } from './plan/edited-tests.ts'
import { testFilesReaching } from './plan/reach.ts'
import { baseTextsOf, type Change } from './plan/roles.ts'
import type { Watched, Watching } from './plan/watching.ts'
import { type Ground, SideProcess } from './side-process.ts'
import type { Answer, FileResult, Survey, Texts } from './side/messages.ts'
import { addRun, confirm, run, type Runner, trialOf, tryBaseVersions } from './trials.ts'
import { Watchlist } from './watchlist.ts'

/** A run that takes this much longer than the head's is taken to hang. */
const PATIENCE = { factor: 10, ms: 60_000 }

export async function compareSource(comparing: Comparing, watching: Watching): Promise<Compared> {
  const { survey, changes, settings, here, first } = comparing
  const needsCopy = needsInstall(comparing) || settings.setup !== undefined
  // Through a build or a dependency, any test may reach what differs.
  const reaching = needsCopy ? survey.testFiles : reachingChange(comparing, watching)
  const testFiles = reaching.filter(({ isChosen }) => isChosen)
  const differing = filesThatCompileOtherwise(watching)

  console.error(`Running ${testFiles.length} of ${survey.testFiles.length} test files.`)
  const ahead = needsCopy ? undefined : new SideProcess(here)
  const planned = new Watchlist(watching.functions, watching.pairs).orderFor('head')
  const head = await first.run(comparing.start, { ...planned, testFiles, texts: new Map(), differing })
  if (head.files.some(hasFailed)) process.stderr.write(first.output)

  const watchlist = new Watchlist(recordedFunctions(watching, head.profile, survey.root), watching.pairs)
  const runnerOf = (side: 'base' | 'head', ground: Ground): Runner => ({
    ground,
    start: { ...comparing.start, isFirst: false, targets: survey.exclusions },
    order: {
      ...watchlist.orderFor(side),
      texts:
        side === 'base' && !ground.moved ? baseTextsOf(changes.filter(({ role }) => role === 'source')) : new Map(),
      differing,
      mostMs: PATIENCE.factor * head.ms + PATIENCE.ms,
    },
  })
  const runners = { head: runnerOf('head', here), base: runnerOf('base', needsCopy ? makeCopy(comparing) : here) }
  const trials = (needsCopy ? head.files : filesThatMayDiffer(head, changes, watching, watchlist)).map((each) =>
    trialOf(each, false),
  )
  let base = await run(runners.base, trials, undefined, ahead)
  const doubt = !needsCopy && doubtInPlace(base, head, changes, watching)
  if (doubt) {
    console.error(`Running the base again in a copy, since ${doubt}.`)
    runners.base = runnerOf('base', makeCopy(comparing))
    base = await run(runners.base, trials)
  }
  const baseTests = baseTextsOf(changes.filter(isTestCode))
  if (runners.base.ground.moved) checkCopy(base, head, baseTests)

  addRun(trials, 'head', head)
  addRun(trials, 'base', base)
  trials.push(...(await tryBaseVersions(runners, trials, baseTests)))
  const isEdited = editedTests(changes)
  const judge = (trial: Trial): Findings => judgeTrial(trial, watchlist, isEdited)
  await confirm(runners, trials, baseTests, judge)
  const profiles = { base: base.profile, head: head.profile }
  return { profiles, reaching, findings: gatherEvidence({ trials, judge, watchlist, watching, profiles }) }
}

const isTestCode = ({ role }: Change): boolean => role === 'test'

function needsInstall({ settings, changes }: Comparing): boolean {
  return settings.install || changes.some(({ role, file }) => role === 'dependencies' && isLockFile(file))
}

function makeCopy(comparing: Comparing): Ground {
  const { top, changes, settings } = comparing
  const shared = changes.filter(({ role }) => role === 'test' || role === 'data')
  return copyBase({ top, changes, shared, install: needsInstall(comparing), setup: settings.setup })
}

function checkCopy(base: Answer, head: Answer, baseTests: Texts): void {
  if (base.root === head.root) {
    throw new CerError('The base ran in the working tree. Give Vitest its root and config as relative paths.')
  }
  if (base.files.some(({ file, state }) => state === 'unloaded' && !baseTests.has(file))) {
    console.error(
      'Some test files do not load in the copy of the base. If they need files that git ignores, such as a build, make them with --setup.',
    )
  }
}

function reachingChange(
  { survey, changes, requiredFiles }: Comparing,
  { files, isInBodies }: Watching,
): Survey['testFiles'] {
  const [loaded, called] = isInBodies
    ? [changes.filter(isTestCode), files]
    : [[...changes.filter(isTestCode), ...files], []]
  return testFilesReaching(
    survey,
    loaded.map(({ file }) => file),
    [...called.map(({ file }) => file), ...requiredFiles],
  )
}

function filesThatCompileOtherwise({ functions, bindings }: Watching): string[] {
  const edited = functions.flatMap(({ base, head }) =>
    base && head && base.fingerprint !== head.fingerprint ? head : [],
  )
  return [...edited, ...bindings].map(({ file }) => file)
}

/** Where only a call can tell the sides apart, a test file that entered no watched function would do the same on the base. */
function filesThatMayDiffer(head: Answer, changes: Change[], watching: Watching, watchlist: Watchlist): FileResult[] {
  const seesEveryCall =
    watching.isInBodies &&
    watching.functions.every((each) => watchlist.get('head', each.head!.id)) &&
    head.profile.targets.every(({ notRecorded }) => notRecorded === undefined)
  const mayDiffer = (result: FileResult): boolean =>
    hasFailed(result) ||
    changes.some(({ file }) => file === result.file) ||
    result.profile.targets.some(({ calls }) => calls > 0)
  return seesEveryCall ? head.files.filter(mayDiffer) : head.files
}

function hasFailed({ state, tests }: FileResult): boolean {
  return state !== 'passed' || tests.some((test) => test.state === 'failed')
}

/** Less those that a `!` target left out, and with the targets of the configs and the command line. */
function recordedFunctions({ functions, pairs }: Watching, profile: Profile, root: string): Watched[] {
  const recorded = new Set(profile.targets.map(({ id }) => id))
  const kept = functions.filter(({ head }) => !head || recorded.has(head.id))
  for (const { head } of kept) recorded.delete(head?.id ?? '')
  const formerly = new Map(pairs.map(({ base, head }) => [head.id, base]))
  const versions = new Map<string, Version[]>()
  const named = profile.functions
    .filter(({ id }) => recorded.has(id))
    .flatMap(({ id, file }) => {
      return obtain(versions, file, () =>
        versionsIn(parseSourceFile(file, fs.readFileSync(path.join(root, file), 'utf8'))),
      ).filter((each) => each.id === id)
    })
  return [...kept, ...named.map((head): Watched => ({ why: 'named', head, base: formerly.get(head.id) ?? head }))]
}
