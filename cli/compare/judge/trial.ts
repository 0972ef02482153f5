// What the runs of one test file show.
import { addTo, obtain } from '../../../common/maps.ts'
import type { CallLog } from '../../../plugin/protocol/outcomes.ts'
import type {
  Evidence,
  TestEnding,
  TestRef,
  TestShare,
  WatchedFunction,
  WorkDifference,
} from '../../../reporter/profile/model.ts'
import { onBothSides, pairBy, type Sides } from '../../../reporter/profile/pairing.ts'
import type { FileResult, TestFile, TestResult } from '../side/messages.ts'
import type { Entry, Watchlist } from '../watchlist.ts'
import { describeExample } from './glimpses.ts'
import { addVaryingPaths, compareCalls, type Runs } from './pair-calls.ts'
import { compareWork, type WorkFinding } from './work.ts'

/** One version of a test file, and each time that it ran on a side. */
export interface Trial extends TestFile {
  ofBase: boolean
  runs: Sides<FileResult[]>
}

export type CallCounts = Pick<WatchedFunction, 'compared' | 'varying' | 'unread' | 'unpaired'>

export interface Findings extends Pick<Evidence, 'testsRun' | 'endings' | 'outcomes' | 'work'> {
  /** By the function's id. */
  calls: Map<string, CallCounts>
}

/** Whether the change adds or edits the test on a line of a file. Without a line: whether it adds one to the file. */
export type IsEdited = (file: string, line: number | undefined, failsOnBase: boolean) => boolean

/** A test, as each run of each side knows it. */
interface Followed {
  ref: TestRef
  ids: Sides<(string | undefined)[]>
  endings: Sides<TestEnding['head']>
}

export const noCalls = (): CallCounts => ({ compared: 0, varying: 0, unread: 0, unpaired: 0 })

export function judgeTrial(trial: Trial, watchlist: Watchlist, isEdited: IsEdited): Findings {
  const { file, runs, ofBase } = trial
  const findings: Findings = { testsRun: 0, endings: [], outcomes: [], work: [], calls: new Map() }
  const outside: Followed = {
    ref: { file, project: trial.project || undefined, ofBase: ofBase || undefined },
    ids: onBothSides(runs, (each) => each.map(() => '')),
    endings: onBothSides(runs, (each) => endingOf(each.map(({ state }) => (state === 'lost' ? 'absent' : state)))),
  }
  const isWhole = [...runs.base, ...runs.head].every(({ state }) => state === 'passed' || state === 'failed')
  const tests = isWhole ? followTests(trial, outside.ref) : []
  for (const { ref, endings } of [outside, ...tests]) {
    const isFile = ref === outside.ref
    const edited = !ofBase && isEdited(file, isFile ? undefined : (ref.line ?? 0), endings.base === 'failed')
    const isQuiet =
      endings.base === endings.head &&
      (endings.head === 'skipped' || (endings.head === 'passed' && (isFile || !edited)))
    if (!isQuiet) findings.endings.push({ test: ref, ...endings, edited })
    if (!isFile && (endings.base !== 'skipped' || endings.head !== 'skipped')) findings.testsRun++
  }
  if (!isWhole) return findings

  judgeCalls(trial, [outside, ...tests], watchlist, findings)
  // A test that fails stops early, which changes the counts.
  if (tests.every(({ endings }) => endings.base === endings.head && endings.head !== 'varies')) {
    const profiles = onBothSides(runs, (each) => each.map(({ profile }) => profile))
    findings.work = compareWork(profiles, watchlist).map((found) =>
      withTest(found, trial, [outside, ...tests], watchlist),
    )
  }
  return findings
}

/** Whether the findings hold anything that a second run could show to be chance. */
export function needsConfirming({ endings, outcomes, work, calls }: Findings): boolean {
  const endsOtherwise = endings.some(({ base, head }) => base !== head && base !== 'unloaded' && head !== 'unloaded')
  return endsOtherwise || outcomes.length + work.length > 0 || [...calls.values()].some(({ unpaired }) => unpaired > 0)
}

function endingOf(states: TestEnding['head'][]): TestEnding['head'] {
  return states.every((state) => state === states[0]) ? states[0] : 'varies'
}

/** By title, or else by place, since a title can be made from data that varies. */
function followTests({ runs }: Trial, ofFile: TestRef): Followed[] {
  const all = [...runs.head[0].tests]
  const partners = (run: FileResult): Map<TestResult, TestResult> => {
    const { pairs, only } = pairBy({ base: run.tests, head: all }, [({ fullName }) => fullName, ({ id }) => id])
    all.push(...only.base)
    return new Map([
      ...pairs.map(({ base, head }) => [head, base] as const),
      ...only.base.map((each) => [each, each] as const),
    ])
  }
  const found = onBothSides(runs, (each) => each.map(partners))
  return all.map((test) => ({
    ref: { name: test.name, ...ofFile, line: test.line },
    ids: onBothSides(found, (each) => each.map((run) => run.get(test)?.id)),
    endings: onBothSides(found, (each) => endingOf(each.map((run) => run.get(test)?.state ?? 'absent'))),
  }))
}

interface Group {
  test: Followed
  nested: boolean
  logs: Sides<Runs>
}

function groupLogs({ runs }: Trial, tests: Followed[], watchlist: Watchlist): Map<Entry, Group[]> {
  const groups = new Map<Entry, Map<string, Group>>()
  for (const side of ['head', 'base'] as const) {
    for (const [round, { logs }] of runs[side].entries()) {
      const places = new Map(tests.map(({ ids }, place) => [ids[side][round], place]))
      for (const log of logs) {
        const [entry, place] = [watchlist.get(side, log.id), places.get(log.test) ?? 0]
        if (!entry || (entry.isHanded && log.nested)) continue
        const group = obtain(
          obtain(groups, entry, () => new Map()),
          `${place} ${log.nested}`,
          () => ({
            test: tests[place],
            nested: log.nested,
            logs: onBothSides(runs, (each) => each.map((): CallLog | undefined => undefined)),
          }),
        )
        group.logs[side][round] = log
      }
    }
  }
  return new Map([...groups].map(([entry, own]) => [entry, [...own.values()]]))
}

function judgeCalls(trial: Trial, tests: Followed[], watchlist: Watchlist, findings: Findings): void {
  for (const [entry, groups] of groupLogs(trial, tests, watchlist)) {
    const counts = obtain(findings.calls, entry.id, noCalls)
    const varying = new Set<string>()
    for (const { logs } of groups) for (const runs of [logs.base, logs.head]) addVaryingPaths(runs, varying)
    const byTest = new Map<Followed, Evidence['outcomes']>()
    // The example of a test is an outermost call, if one differs.
    for (const { test, nested, logs } of groups.toSorted((a, b) => Number(a.nested) - Number(b.nested))) {
      const { base, head } = test.endings
      const log = logs.head[0] ?? logs.base[0]
      if (!entry.base || !entry.head) {
        if (!nested && base === head) counts.unpaired += log?.calls ?? 0
        continue
      }
      const {
        compared,
        varying: varied,
        unpaired,
        differing,
        example,
      } = compareCalls(logs, nested, varying, base !== head)
      counts.compared += compared
      counts.varying += varied
      if (base === head) counts.unpaired += unpaired
      if (!nested) counts.unread += log?.unread ?? 0
      if (differing === 0) continue
      const source = entry.head.source.text + entry.base.source.text
      const noticed = base !== 'passed' || head !== 'passed'
      addTo(byTest, test, {
        id: entry.id,
        test: test.ref,
        noticed,
        calls: differing,
        ...describeExample(example, log!.parameters, source),
      })
    }
    for (const [first, second] of byTest.values())
      findings.outcomes.push({ ...first, calls: first.calls + (second?.calls ?? 0) })
  }
}

/** Counts are kept for each test file. Of its tests, the one in which the function was busiest stands for them. */
function withTest(
  found: WorkFinding,
  { runs }: Trial,
  [outside, ...tests]: Followed[],
  watchlist: Watchlist,
): WorkDifference {
  const busier = found.head > found.base ? 'head' : 'base'
  const shares =
    runs[busier][0].profile.targets.find(({ id }) => watchlist.get(busier, id)?.id === found.id)?.tests ?? []
  const weight = (share: TestShare): number =>
    found.measure === 'time' ? share.slowestMs : share.calls + share.outgoing
  const [busiest] = shares.toSorted((a, b) => weight(b) - weight(a))
  return { ...found, test: (tests.find(({ ref }) => ref.name === busiest?.name) ?? outside).ref, tests: shares.length }
}
