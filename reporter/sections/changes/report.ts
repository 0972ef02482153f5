import type { ComparedFunction, Comparison } from '../../analysis/changes/comparison.ts'
import type { FunctionLocation } from '../../analysis/changes/place.ts'
import {
  type Block,
  choose,
  composePhrase,
  folded,
  paragraph,
  type Phrase,
  prose,
  type Report,
  say,
  section,
} from '../../framework/index.ts'
import { shortTable } from '../phrases/charts.ts'
import { counted } from '../wording.ts'
import { untested } from './details.ts'
import { describeAdded, describeCompared, storyOf } from './functions.ts'
import { type LinkTo, located, named } from './phrases.ts'
import { brokenBudgets, caveats, verdict } from './verdict.ts'

const MOST_EXPLAINED = 3

/** Why a function gets a row and no paragraph. */
export const quietNote = paragraph<ComparedFunction>('why there is no more to say', [
  choose(
    'because',
    ({ status, onAllTests, onSameTests }) => {
      if (status === 'unsteady' || status === 'incomplete') return status
      if (onAllTests.head.calls === 0) return 'never called'
      return onSameTests.head.calls > 0 ? 'as before' : 'no same tests'
    },
    {
      unsteady: say('Its counts differ though no source does. Timing, chance or outside data may be the cause.'),
      incomplete: say(
        'Its counts differ only in tests that have random input, were retried, or were not fully recorded on both sides.',
      ),
      'never called': say('No call to it was recorded.'),
      'no same tests': say('Its totals are as before, but no unchanged test reaches it.'),
      'as before': say((compared) => ['Its counts are as before. ', composePhrase(untested, compared)]),
    },
  ),
])

function functionTable<Item extends FunctionLocation>(
  summary: string,
  items: Item[],
  linkTo: LinkTo,
  note: (item: Item) => Phrase,
): Block[] {
  const row = (item: Item): Phrase[] => [named(item, linkTo(item)), located(item), note(item)]
  return items.length > 0 ? [folded(summary, shortTable({ columns: ['Function', 'Where', 'Note'], items, row }))] : []
}

/** What there is to say of the functions, the most important first. Each item stands by itself. */
export function functionItems({ functions, added, removed, notCompared }: Comparison, linkTo: LinkTo): Block[][] {
  const described = (some: ComparedFunction[]): Block[][] => some.map((each) => describeCompared(each, linkTo))
  const changed = functions.filter(({ status }) => status === 'changed')
  const explained = functions.filter(({ status }) => status === 'tests-changed')
  // Beside real changes, or in numbers, what the tests explain would bury the rest.
  const isFolded = changed.length > 0 || explained.length > MOST_EXPLAINED
  const quiet = functions.filter(({ status }) => status !== 'changed' && status !== 'tests-changed')
  const edited = quiet.filter((each) => each.edited)
  const unexplained = quiet.filter((each) => !each.edited && each.status !== 'unchanged')
  const rest = quiet.length - edited.length - unexplained.length
  const note = (each: ComparedFunction): Phrase => composePhrase(quietNote, each)
  return [
    ...described(changed),
    ...added.map((each) => describeAdded(each, linkTo)),
    functionTable(
      `Removed: ${counted(removed.length, 'function')}`,
      removed,
      () => undefined,
      ({ work }) => `It had ${counted(work.calls, 'call')} in the base.`,
    ),
    ...(isFolded
      ? [
          functionTable(
            `Differs only in changed tests: ${counted(explained.length, 'function')}`,
            explained,
            linkTo,
            storyOf,
          ),
        ]
      : described(explained)),
    functionTable(`Edited, with no change found: ${counted(edited.length, 'function')}`, edited, linkTo, note),
    functionTable(
      `Other counts, not put down to the code: ${counted(unexplained.length, 'function')}`,
      unexplained,
      linkTo,
      note,
    ),
    functionTable(
      `Not compared: ${counted(notCompared.length, 'function')}`,
      notCompared,
      () => undefined,
      () => 'One side did not record it.',
    ),
    rest > 0
      ? [prose(`No change was found in ${counted(rest, 'function that was', 'functions that were')} not edited.`)]
      : [],
  ].filter((blocks) => blocks.length > 0)
}

export const warnings = [brokenBudgets, caveats]

export const changesReport: Report<Comparison> = {
  title: 'What changed',
  header: [verdict, ...warnings],
  sections: [
    section('Functions', [
      paragraph(
        'functions',
        say((comparison) => functionItems(comparison, () => undefined)),
      ),
    ]),
  ],
}
