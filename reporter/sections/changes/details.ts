// Who a function met, which way it went, and what held of its values.
import type { BranchShift, Difference, InvariantChange, PartyShift } from '../../analysis/changes/difference.ts'
import { throwShifts } from '../../analysis/changes/difference.ts'
import { outgoingDiffers, type Workload } from '../../analysis/changes/workload.ts'
import {
  choose,
  folded,
  given,
  type Paragraph,
  paragraph,
  type Phrase,
  say,
  when,
  words,
} from '../../framework/index.ts'
import { onBothSides, type Sides } from '../../analysis/changes/sides.ts'
import { shortTable } from '../phrases/charts.ts'
import { condition, neverTaken } from '../phrases/choices.ts'
import { invariantClauses } from '../phrases/invariants.ts'
import { aFew, describeParty, quotedSource, testName } from '../phrases/mentions.ts'
import { counted, digits, plural } from '../wording.ts'
import { keptInStep, named } from './phrases.ts'

const MOST_ROWS = 12
const MOST_BRANCHES = 3
const MOST_INVARIANTS = 3

const caller = (shift: PartyShift): Phrase => describeParty({ ...shift, role: 'caller' })

function scope({ otherTests }: Difference): string {
  return otherTests === 'none' ? '' : ', over all tests'
}

interface PartyWording {
  party: (shift: PartyShift) => Phrase
  gained: string
  lost: string
  preposition: string
  total: (work: Workload) => number
}

function partyChange(
  list: 'callers' | 'callees',
  { party, gained, lost, preposition, total }: PartyWording,
): Paragraph<Difference> {
  const proven = (difference: Difference): PartyShift[] => {
    const { base, head } = difference.onSameTests
    if (base.calls === 0 || head.calls === 0) return []
    // The count of a sole caller or callee would only repeat the total.
    const { base: before, head: after } = onBothSides(difference.onAllTests, total)
    const isSole = (shift: PartyShift): boolean => shift.base === before && shift.head === after && before * after > 0
    return difference[list].filter((shift) => shift.onSameTests && !isSole(shift))
  }
  const fresh = (difference: Difference): PartyShift[] => proven(difference).filter(({ base }) => base === 0)
  const gone = (difference: Difference): PartyShift[] => proven(difference).filter(({ head }) => head === 0)
  return paragraph<Difference>(`change in ${list}`, [
    choose(
      list,
      (difference) => {
        if (fresh(difference).length > 0) return gone(difference).length > 0 ? 'replaced' : 'gained'
        return gone(difference).length > 0 ? 'lost' : proven(difference).length > 0 ? 'other counts' : 'same'
      },
      {
        same: [],
        gained: say((difference) => words`It ${gained} ${aFew(fresh(difference), party)}.`),
        lost: say((difference) => words`It ${lost} ${aFew(gone(difference), party)}.`),
        replaced: say(
          (difference) =>
            words`It ${gained} ${aFew(fresh(difference), party)}, and ${lost} ${aFew(gone(difference), party)}.`,
        ),
        'other counts': say((difference) => {
          const [most] = proven(difference)
          return words`Calls ${preposition} ${party(most)} went from ${most.base} to ${most.head}${scope(difference)}.`
        }),
      },
    ),
  ])
}

export const calleesChange = partyChange('callees', {
  party: (shift) => named(shift),
  gained: 'now calls',
  lost: 'no longer calls',
  preposition: 'to',
  total: ({ outgoing }) => outgoing,
})

export const callersChange = partyChange('callers', {
  party: caller,
  gained: 'is now called by',
  lost: 'is no longer called by',
  preposition: 'from',
  total: ({ calls }) => calls,
})

function outcome({ kind, name, outcome }: BranchShift): Phrase {
  const tested = quotedSource(name)
  if (kind === 'try') return words`${quotedSource('try')} ${outcome === 'caught' ? 'caught an error' : 'completed'}`
  if (kind === 'loop') return words`the loop ${tested} ${outcome === 'true' ? 'made a trip' : 'ran to its end'}`
  if (kind === 'condition') {
    const [subject, state] = condition(name, outcome)
    return words`${subject} was ${state}`
  }
  return words`${tested} ${outcome === 'no match' ? 'matched no case' : ['went to ', quotedSource(outcome)]}`
}

/** Nearly every edit changes the number of paths, so this is told only when no count or invariant is. */
export const pathsChange = paragraph<Difference>('change in paths', [
  when(
    'number of paths',
    ({ paths }) => paths?.onSameTests === true && paths.base.taken > 0 && paths.head.taken > 0,
    say((difference) => {
      const { base, head } = difference.paths!
      const before = `${digits(base.taken)}${base.possible === head.possible ? '' : ` of ${digits(base.possible)}`}`
      return `It took ${digits(head.taken)} of ${counted(head.possible, 'possible path')} instead of ${before}${scope(difference)}.`
    }),
  ),
])

/** Nearly every change moves some branch's count, so this is told only when nothing else is. */
export const branchChange = paragraph<Difference>('change in branches', [
  when(
    'a branch went another way',
    ({ branches }) => branches.some((shift) => shift.onSameTests),
    say((difference) => {
      const most = difference.branches.find((shift) => shift.onSameTests)!
      return words`The number of times that ${outcome(most)} went from ${most.base} to ${most.head}${scope(difference)}.`
    }),
    say(
      ({ differingTests }) => `Its totals are the same, but its counts differ in ${counted(differingTests, 'test')}.`,
    ),
  ),
])

/** Where to look, and a hint that the cause may be chance in that test. */
export const soleTest = paragraph<Difference>('the one test that differs', [
  given(
    'has one',
    ({ soleDifferingTest }: Difference) => soleDifferingTest,
    say((name) => `Of the unchanged tests, only ${testName({ name })} gave other totals.`),
  ),
])

function clauses(changes: InvariantChange[]): Phrase | undefined {
  const told = invariantClauses(changes.filter((change) => change.onSameTests).slice(0, MOST_INVARIANTS))
  return told.length > 0 ? told.map((clause, index) => [index > 0 && '; ', clause]) : undefined
}

export const invariantsChange = paragraph<Difference>('change in invariants', [
  given(
    'lost',
    ({ lostInvariants }: Difference) => clauses(lostInvariants),
    say((lost) => words`What held before, and no longer does: ${lost}.`),
  ),
  given(
    'gained',
    ({ gainedInvariants }: Difference) => clauses(gainedInvariants),
    say((gained) => words`What holds now, and did not before: ${gained}.`),
  ),
])

export const throwsElsewhere = paragraph<Difference>('new exceptions in other tests', [
  given(
    'has some',
    ({ onAllTests, throws }: Difference) => {
      const told = new Set(throws.map(({ name }) => name))
      const fresh = throwShifts(onAllTests).filter(({ base, name }) => base === 0 && !told.has(name))
      return fresh.length > 0 ? fresh : undefined
    },
    say(
      (fresh) => words`In the other tests it threw ${aFew(fresh, (shift) => named(shift))}, which the base never did.`,
    ),
  ),
])

export const untested = paragraph<Difference>('untested new branches', [
  when(
    'has some',
    ({ untestedBranches }) => untestedBranches.length > 0,
    say(
      ({ untestedBranches: choices }) =>
        words`The tests miss ${plural(choices.length, 'a new branch', 'new branches')}: ${aFew(choices, neverTaken)}.`,
    ),
  ),
])

type Row = Sides<number> & { label: Phrase }

function rowsOf({ onAllTests, callers, callees, branches, paths }: Difference): Row[] {
  const { base, head } = onAllTests
  const calls = { base: base.calls, head: head.calls }
  // A count that merely followed the calls repeats the first row.
  const isNews = (shift: Sides<number>): boolean =>
    calls.base === calls.head ||
    shift.base * shift.head === 0 ||
    !(keptInStep(shift, calls) || shift.head - shift.base === calls.head - calls.base)
  const proven = branches.filter((shift) => isNews(shift) && (shift.onSameTests || shift.base * shift.head === 0))
  return [
    { label: 'Calls', base: base.calls, head: head.calls },
    { label: 'Recursive calls', base: base.recursive, head: head.recursive },
    { label: 'Deepest level', base: base.deepest, head: head.deepest },
    ...(outgoingDiffers(onAllTests) ? [{ label: 'Calls made', base: base.outgoing, head: head.outgoing }] : []),
    ...throwShifts(onAllTests).map((shift) => ({ ...shift, label: words`Calls that threw ${named(shift)}` })),
    ...callers
      .filter((shift) => shift.base !== calls.base || shift.head !== calls.head)
      .map((shift) => ({ ...shift, label: words`Calls from ${caller(shift)}` })),
    ...callees.filter(isNews).map((shift) => ({ ...shift, label: words`Calls to ${named(shift)}` })),
    ...(paths && paths.base.possible === paths.head.possible
      ? [{ label: 'Paths taken', base: paths.base.taken, head: paths.head.taken }]
      : []),
    ...proven.slice(0, MOST_BRANCHES).map((shift) => ({ ...shift, label: words`Times ${outcome(shift)}` })),
  ].filter((row) => row.base !== row.head)
}

export const allCounts = paragraph<Difference>('counts that differ', [
  when(
    'has some',
    (difference) => rowsOf(difference).length > 0,
    say((difference) =>
      folded(
        `Counts that differ${scope(difference)}`,
        shortTable({
          columns: ['', ...['Base', 'Head', 'Change'].map((title) => ({ title, align: 'right' as const }))],
          items: rowsOf(difference),
          row: ({ label, base, head }) => [
            label,
            digits(base),
            digits(head),
            (head > base ? '+' : '−') + digits(Math.abs(head - base)),
          ],
          mostRows: MOST_ROWS,
        }),
      ),
    ),
  ),
])
