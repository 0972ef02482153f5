// From the evidence of a `compare` to its verdict, and to the answers to a reviewer's four questions.
import { addTo } from '../../../common/maps.ts'
import type {
  EditedPlace,
  Evidence,
  Gap,
  OutcomeDifference,
  Profile,
  TestEnding,
  TestRef,
  Unwatched,
  WatchedFunction,
  WorkDifference,
} from '../../profile/model.ts'
import { onBothSides, type Sides } from '../../profile/pairing.ts'
import { sum, testKey } from '../../profile/rows.ts'
import { type Breach, breachesOf, growthBreaches } from './budgets.ts'
import { type NewlyCovered, newlyCovered } from './coverage.ts'
import { workloadOfTests } from './workload.ts'

/** A count must differ by this much too, over all the test files in which it doubled or halved. */
const LEAST_MORE_WORK = 10

export interface ReviewedFunction extends WatchedFunction {
  /** Its page on each side, from that side's profile. */
  pages: Partial<Sides<string>>
}

/** Functions whose outcomes differ in the same tests. The example is of the first. */
export interface OutcomeChange {
  functions: ReviewedFunction[]
  example: OutcomeDifference
  tests: TestRef[]
  /** How many of them passed on both sides. */
  unnoticed: number
}

export interface WorkChange extends Omit<WorkDifference, 'id'> {
  function: ReviewedFunction
}

/** The edits to one function that did not run. */
export interface Unrun {
  function: ReviewedFunction
  lines: number[]
  /** Another part of the edit on one of them did run. */
  isPartly: boolean
  /** Lines of the base. */
  removedLines: number[]
  branches: EditedPlace[]
}

export interface Review extends Pick<Evidence, 'baseCommit' | 'headCommit' | 'uncommitted' | 'testsRun'> {
  verdict: 'changed' | 'unproven' | 'refactored' | 'tests-changed' | 'unchanged'
  judgedBy: 'outcomes'
  complete: boolean
  gaps: Gap[]
  tests: {
    /** They end otherwise on the head, and do not prove the change. */
    differing: TestEnding[]
    /** New or edited, they pass on the head alone. */
    proving: TestEnding[]
    /** New or edited, they pass on both sides. */
    notProving: TestEnding[]
    /** Files that bring no new test, and that load on the head alone or on neither side. */
    unloaded: TestEnding[]
    failing: TestEnding[]
    varying: TestEnding[]
  }
  functions: ReviewedFunction[]
  outcomes: OutcomeChange[]
  work: WorkChange[]
  unrun: Unrun[]
  unreadBindings: EditedPlace[]
  unwatched: Unwatched[]
  /** Functions that ran, and some of whose calls could not be judged. */
  unjudged: ReviewedFunction[]
  newlyCovered: NewlyCovered[]
  brokenBudgets: Breach[]
}

/** Undefined unless the two profiles are those of one `compare`. */
export function reviewOf(profiles: Sides<Profile>): Review | undefined {
  const { evidence, comparison } = profiles.head
  if (!evidence || profiles.base.evidence || profiles.base.comparison !== comparison) return undefined
  const { baseCommit, headCommit, uncommitted, testsRun, differs, unwatched } = evidence
  const pages = onBothSides(profiles, ({ targets }) => new Map(targets.map(({ id, report }) => [id, report])))
  const functions = evidence.functions.map((each) => ({
    ...each,
    pages: { base: pages.base.get(each.baseId ?? ''), head: pages.head.get(each.id) },
  }))
  const byId = new Map(functions.map((each) => [each.id, each]))
  const gaps = [...evidence.gaps, ...profiles.head.gaps.filter(({ kind }) => kind === 'shard')]
  const tests = sortEndings(evidence.endings)
  const outcomes = outcomeChanges(evidence.outcomes, byId)
  const work = workChanges(evidence.work, byId)
  const unrun = unrunEdits(functions, evidence.places)
  const unreadBindings = evidence.places.filter(({ kind, ran }) => kind === 'binding' && !ran)
  const unjudged = functions.filter(
    ({ why, unpaired, unread, varying, compared }) =>
      why !== 'named' && (unpaired + unread > 0 || (varying > 0 && compared === 0)),
  )

  const isChanged = [tests.differing, tests.proving, outcomes, work].some(({ length }) => length > 0)
  const isUnproven =
    [unrun, unreadBindings, unwatched, unjudged].some(({ length }) => length > 0) ||
    tests.unloaded.some(({ head }) => head === 'unloaded') ||
    gaps.some(({ kind }) => kind !== 'filtered')
  const ofSource = isChanged ? 'changed' : isUnproven ? 'unproven' : 'refactored'
  return {
    verdict: differs === 'source' ? ofSource : differs === 'tests' ? 'tests-changed' : 'unchanged',
    judgedBy: 'outcomes',
    complete: gaps.length === 0,
    baseCommit,
    headCommit,
    uncommitted,
    testsRun,
    gaps,
    tests,
    functions,
    outcomes,
    work,
    unrun,
    unreadBindings,
    unwatched,
    unjudged,
    newlyCovered: differs === 'tests' && gaps.length === 0 ? newlyCovered(profiles) : [],
    brokenBudgets: [...breachesOf(profiles.head), ...(gaps.length === 0 ? brokenGrowth(profiles, functions) : [])],
  }
}

function sortEndings(endings: TestEnding[]): Review['tests'] {
  const tests: Review['tests'] = { differing: [], proving: [], notProving: [], unloaded: [], failing: [], varying: [] }
  for (const ending of endings) tests[kindOf(ending)].push(ending)
  // What the change breaks comes first.
  tests.differing.sort((a, b) => Number(a.head === 'passed') - Number(b.head === 'passed'))
  return tests
}

function kindOf({ base, head, edited }: TestEnding): keyof Review['tests'] {
  if (base === 'varies' || head === 'varies') return 'varying'
  if (base === 'unloaded') return edited && head !== 'unloaded' ? 'proving' : 'unloaded'
  if (base === head) return head === 'passed' ? 'notProving' : 'failing'
  return edited && base === 'failed' && head === 'passed' ? 'proving' : 'differing'
}

function outcomeChanges(differences: OutcomeDifference[], functions: Map<string, ReviewedFunction>): OutcomeChange[] {
  const byFunction = new Map<ReviewedFunction, OutcomeDifference[]>()
  for (const row of differences) if (functions.has(row.id)) addTo(byFunction, functions.get(row.id)!, row)
  const isEdited = ({ why }: ReviewedFunction): number => Number(why === 'edited')
  const changes: (OutcomeChange & { keys: Set<string> })[] = []
  for (const [each, rows] of [...byFunction].sort(
    ([a, ofA], [b, ofB]) => isEdited(b) - isEdited(a) || ofB.length - ofA.length,
  )) {
    const own = rows.map(({ test }) => JSON.stringify(test))
    // A function that was not edited differs because of one that was.
    const shared = changes.find(
      ({ keys, example }) =>
        own.every((key) => keys.has(key)) &&
        (!isEdited(each) || own.length === keys.size || rows.some((row) => isSameProperty(row, example))),
    )
    if (shared) shared.functions.push(each)
    else {
      const [example] = rows.toSorted(
        (a, b) => Number(a.noticed) - Number(b.noticed) || Number(!a.head) - Number(!b.head),
      )
      const unnoticed = rows.filter(({ noticed }) => !noticed).length
      changes.push({ functions: [each], example, tests: rows.map(({ test }) => test), unnoticed, keys: new Set(own) })
    }
  }
  return changes
    .map(({ keys: _, ...change }) => change)
    .sort((a, b) => Number(a.example.noticed) - Number(b.example.noticed))
}

/** A field that a class gains shows in every function that gives one of its objects back. */
function isSameProperty(one: OutcomeDifference, other: OutcomeDifference): boolean {
  const told = ({ path, base, head }: OutcomeDifference): string =>
    JSON.stringify([path?.split('.').at(-1), base, head])
  return one.path !== undefined && told(one) === told(other)
}

function workChanges(differences: WorkDifference[], functions: Map<string, ReviewedFunction>): WorkChange[] {
  const groups = new Map<string, WorkDifference[]>()
  for (const row of differences) {
    if (functions.has(row.id))
      addTo(groups, JSON.stringify([row.id, row.measure, row.callee, row.head > row.base]), row)
  }
  const apart = ({ base, head }: Sides<number>): number => Math.abs(head - base)
  const changes = [...groups.values()]
    .map((rows): WorkChange => {
      const [{ id, ...widest }] = rows.toSorted((a, b) => apart(b) - apart(a))
      return {
        ...widest,
        function: functions.get(id)!,
        isShared: rows.some(({ isShared }) => isShared),
        tests: sum(rows, 'tests'),
        base: sum(rows, 'base'),
        head: sum(rows, 'head'),
      }
    })
    .filter((change) => apart(change) >= LEAST_MORE_WORK)
  // One measure is enough for a function: more calls explain a busier line, and that explains a longer time.
  const rank = ({ measure }: WorkChange): number => ['callee', 'calls', 'line', 'time'].indexOf(measure)
  return changes
    .filter((change) => !changes.some((other) => other.function === change.function && rank(other) < rank(change)))
    .sort((a, b) => b.head / b.base - a.head / a.base)
}

function unrunEdits(functions: ReviewedFunction[], places: EditedPlace[]): Unrun[] {
  const byFunction = new Map<string | undefined, EditedPlace[]>()
  for (const place of places) if (!place.ran) addTo(byFunction, place.id, place)
  const linesThatRan = new Set(
    places.flatMap(({ kind, ran, line, file }) => (kind === 'line' && ran ? `${line} ${file}` : [])),
  )
  const uncalled = functions.filter(
    ({ why, calls }) => calls === 0 && (why === 'added' || why === 'edited' || why === 'removed'),
  )
  const isInUncalled = (inner: ReviewedFunction): boolean =>
    uncalled.some(
      (outer) =>
        outer.file === inner.file &&
        outer.line < inner.line &&
        inner.lastLine <= outer.lastLine &&
        (outer.why === 'removed') === (inner.why === 'removed'),
    )
  return functions.flatMap((each) => {
    const own = byFunction.get(each.id) ?? []
    if ((own.length === 0 && !(each.why === 'removed' && each.calls === 0)) || isInUncalled(each)) return []
    const linesOf = (wanted: EditedPlace['kind']): number[] => [
      ...new Set(own.flatMap(({ kind, line }) => (kind === wanted ? line : []))),
    ]
    const lines = linesOf('line')
    // A branch that leads to one of those lines has been told with it.
    const branches = own.filter(({ kind, line, leadsTo }) => kind === 'branch' && !lines.includes(leadsTo ?? line))
    const isPartly = lines.some((line) => linesThatRan.has(`${line} ${each.file}`))
    return { function: each, lines, isPartly, removedLines: lines.length > 0 ? [] : linesOf('removed'), branches }
  })
}

/** On the tests that passed on both sides, since one that fails stops early. */
function brokenGrowth(profiles: Sides<Profile>, functions: ReviewedFunction[]): Breach[] {
  const passed = onBothSides(
    profiles,
    ({ tests }) => new Set(tests.filter(({ state }) => state === 'passed').map(testKey)),
  )
  const targets = onBothSides(profiles, (profile) => new Map(profile.targets.map((target) => [target.id, target])))
  return functions.flatMap(({ id, baseId = '', name }) => {
    const [base, head] = [targets.base.get(baseId), targets.head.get(id)]
    if (!base || !head?.budget) return []
    const work = onBothSides({ base, head }, (target) =>
      workloadOfTests(
        target,
        target.tests.filter((share) => passed.base.has(testKey(share)) && passed.head.has(testKey(share))),
      ),
    )
    return growthBreaches(head, name, work)
  })
}
