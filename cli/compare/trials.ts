// Runs the test files on both sides, and once more where they differ.
import type { Sides } from '../../reporter/profile/pairing.ts'
import { type Findings, needsConfirming, type Trial } from './judge/trial.ts'
import { type Ground, SideProcess } from './side-process.ts'
import {
  type Answer,
  type FileResult,
  keyOfFile,
  type Order,
  type Start,
  type TestFile,
  type Texts,
} from './side/messages.ts'

/** With two runs a side, one toss of a coin in eight would pass for a difference. */
const RUNS_IF_RANDOM = 4

/** A side, ready to run any test files. */
export interface Runner {
  ground: Ground
  start: Start
  order: Omit<Order, 'testFiles'>
}

export function run(
  runner: Runner,
  testFiles: TestFile[],
  texts: Texts = new Map(),
  started = new SideProcess(runner.ground),
): Promise<Answer> {
  const files = testFiles.map(({ file, project }) => ({ file, project }))
  return started.run(runner.start, {
    ...runner.order,
    testFiles: files,
    texts: new Map([...runner.order.texts, ...texts]),
  })
}

/** One side after the other, since tests may share a port. Taking turns also shows a slow clock to vary. */
async function runBoth(runners: Sides<Runner>, trials: Trial[], texts?: Texts): Promise<void> {
  if (trials.length === 0) return
  const started = { head: new SideProcess(runners.head.ground), base: new SideProcess(runners.base.ground) }
  for (const side of ['head', 'base'] as const)
    addRun(trials, side, await run(runners[side], trials, texts, started[side]))
}

export function addRun(trials: Trial[], side: keyof Sides<unknown>, { files, profile }: Answer): void {
  const results = new Map(files.map((result) => [keyOfFile(result), result]))
  for (const trial of trials) {
    const { file, project } = trial
    const lost: FileResult = { file, project, state: 'lost', tests: [], logs: [], profile: { ...profile, targets: [] } }
    trial.runs[side].push(results.get(keyOfFile(trial)) ?? lost)
  }
}

export function trialOf({ file, project }: TestFile, ofBase: boolean): Trial {
  return { file, project, ofBase, runs: { base: [], head: [] } }
}

/** Where the head's version of a test file does not load on the base, the base's version runs on both sides. */
export async function tryBaseVersions(runners: Sides<Runner>, trials: Trial[], baseTests: Texts): Promise<Trial[]> {
  const unloaded = trials.filter(
    ({ file, runs }) =>
      runs.base[0].state === 'unloaded' && runs.head[0].state !== 'unloaded' && baseTests.get(file) !== null,
  )
  const added = baseTests.size > 0 ? unloaded.map((trial) => trialOf(trial, true)) : []
  await runBoth(runners, added, baseTests)
  return added
}

export async function confirm(
  runners: Sides<Runner>,
  trials: Trial[],
  baseTests: Texts,
  judge: (trial: Trial) => Findings,
): Promise<void> {
  for (let round = 1; round < RUNS_IF_RANDOM; round++) {
    const doubtful = trials.filter(
      (trial) =>
        trial.runs.head.length === round &&
        !isLost(trial) &&
        (round === 1 || drawsLots(trial)) &&
        needsConfirming(judge(trial)),
    )
    if (doubtful.length === 0) return
    if (round === 1) console.error(`Confirming the differences in ${doubtful.length} of them.`)
    await runBoth(
      runners,
      doubtful.filter(({ ofBase }) => !ofBase),
    )
    await runBoth(
      runners,
      doubtful.filter(({ ofBase }) => ofBase),
      baseTests,
    )
  }
}

export function isLost({ runs }: Trial): boolean {
  return [...runs.base, ...runs.head].some(({ state }) => state === 'lost')
}

function drawsLots({ runs }: Trial): boolean {
  return runs.head[0].profile.targets.some(({ callees }) =>
    callees.some(({ name }) => /^Math\.random$|randomInt$/.test(name)),
  )
}
