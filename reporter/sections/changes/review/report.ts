// A review as a reader gets it: the verdict, the questions that have an answer, and the small print.
import type { Review, ReviewedFunction } from '../../../analysis/changes/review.ts'
import {
  choose,
  code,
  command,
  composeParagraph,
  type Content,
  link,
  notice,
  paragraph,
  type Phrase,
  prose,
  type Report,
  say,
  section,
  strong,
  when,
  words,
} from '../../../framework/index.ts'
import { explainGaps } from '../../notices.ts'
import { shortList, shortTable } from '../../phrases/charts.ts'
import { aFew, MOST_NAMED, pageHref } from '../../phrases/mentions.ts'
import { counted, digits, plural } from '../../wording.ts'
import { brokenBudgets } from '../verdict.ts'
import { endingItems, outcomeItem, proofItems } from './behaviour.ts'
import { workItem } from './cost.ts'
import { functionMention, functionName, type Telling, testMention } from './mentions.ts'
import { coverageItems, reachItems } from './reach.ts'

const MOST_PAGE_ROWS = 1000

/** `2 functions gave the same results in 1,204 calls.` */
function sameResults(telling: Telling): Phrase {
  const compared = telling.review.functions.filter((each) => each.compared > 0)
  const calls = compared.reduce((total, each) => total + each.compared, 0)
  const who =
    compared.length > MOST_NAMED
      ? counted(compared.length, 'function')
      : aFew(compared, (each) => functionName(each, telling))
  return calls > 0 && words` ${who} gave the same ${plural(calls, 'result')} in ${counted(calls, 'call')}.`
}

export const reviewVerdict = paragraph<Telling>('verdict of a review', [
  choose('verdict', ({ review }: Telling) => review.verdict, {
    changed: when(
      'only the work',
      ({ review: { outcomes, tests } }) => outcomes.length + tests.differing.length + tests.proving.length === 0,
      say((telling) => [strong('The amount of work changed.'), sameResults(telling)]),
      say(strong('Behaviour changed.')),
    ),
    unproven: say((telling) => [strong('The tests do not prove this change.'), sameResults(telling)]),
    refactored: say((telling) => [
      strong('No difference was seen.'),
      ' All the edited code ran.',
      sameResults(telling),
    ]),
    'tests-changed': say(strong('Only tests changed.')),
    unchanged: say(strong('Nothing that runs differs.')),
  }),
])

/** Comments hold no values, and this shows them to whoever runs it. A path that a shell could read into gets none. */
function explainCommand({ outcomes, baseCommit }: Review): Content {
  const test = outcomes.map(({ example }) => example.test).find(({ line, ofBase }) => line && !ofBase)
  const words = test && [`${test.file}:${test.line}`, '--base', baseCommit.slice(0, 12)]
  const isSafe = words && /^\w[\w./@-]{0,200}:\d+ --base [\da-f]+$/.test(words.join(' '))
  return isSafe && [prose('To see the values:'), command(`npx vitest-cer explain ${words.join(' ')}`)]
}

const listed = (items: Phrase[]): Content => items.length > 0 && shortList(items, (item) => item)

/** Each answer is `false` where there is nothing to say. */
export const questions: [question: string, answer: (telling: Telling) => Content][] = [
  [
    'Does it do something else now?',
    (telling) => {
      const { tests, outcomes } = telling.review
      const items = [...endingItems(tests.differing, telling), ...outcomes.map((each) => outcomeItem(each, telling))]
      return items.length > 0 && [listed(items), explainCommand(telling.review)]
    },
  ],
  ['Do the new tests prove it?', (telling) => listed(proofItems(telling))],
  ['Did any test run the edit?', (telling) => listed(reachItems(telling))],
  ['Does it cost more, or less?', (telling) => listed(telling.review.work.map((each) => workItem(each, telling)))],
  ['What do the changed tests newly cover?', (telling) => listed(coverageItems(telling))],
]

export function warningsOf({ review }: Telling): Content {
  const incomplete = notice(words`${strong('The comparison is incomplete.')}${explainGaps(review.gaps)}`)
  return [composeParagraph(brokenBudgets, review), !review.complete && incomplete]
}

export function commitsOf({ review: { baseCommit, headCommit, uncommitted } }: Telling): Phrase {
  const [base, head] = [baseCommit, headCommit].map((commit) => code(commit.slice(0, 7)))
  if (uncommitted && baseCommit === headCommit) return words`This compares the working tree with ${base}.`
  return words`This compares ${head}${uncommitted && ' and the edits on top of it'} with ${base}.`
}

/** What was set aside. */
export function smallPrint(telling: Telling): Phrase[] {
  const { tests, functions, unjudged, testsRun } = telling.review
  const names = (endings: typeof tests.failing): Phrase => aFew(endings, ({ test }) => testMention(test, telling))
  const varying = functions.filter((each) => each.varying > 0 && !(unjudged.includes(each) && each.compared === 0))
  const [nowhere, onHead] = [true, false].map((is) => tests.unloaded.filter(({ head }) => (head === 'unloaded') === is))
  return [
    testsRun > 0 && `Both sides ran ${counted(testsRun, 'test')}.`,
    tests.failing.length > 0 &&
      words`${names(tests.failing)} ${plural(tests.failing.length, 'fails', 'fail')}${testsRun > 0 && ' on both sides'}.`,
    nowhere.length > 0 && words`${names(nowhere)} ${plural(nowhere.length, 'loads', 'load')} on neither side.`,
    onHead.length > 0 &&
      words`${names(onHead)} ${plural(onHead.length, 'does', 'do')} not load against the base's code.`,
    tests.varying.length > 0 &&
      words`${names(tests.varying)} ended in two ways on one side, and ${plural(tests.varying.length, 'was', 'were')} set aside.`,
    varying.length > 0 &&
      words`What varies from run to run in the outcomes of ${aFew(varying, (each) => functionName(each, telling))} was set aside.`,
  ].flatMap((sentence) => (sentence ? [[' ', sentence]] : []))
}

const WHY: Record<ReviewedFunction['why'], string> = {
  edited: 'Edited',
  added: 'New',
  removed: 'Removed',
  reader: 'Reads what differs',
  inner: 'In edited code',
  named: 'A target',
}

function functionTable(telling: Telling): Content {
  const { review, pageFolders } = telling
  const pageLink = (each: ReviewedFunction, side: 'base' | 'head'): Phrase => {
    const page = each.pages[side]
    return page !== undefined && link(side === 'base' ? 'Base' : 'Head', pageHref(pageFolders![side] + page))
  }
  const numbers = ['Calls', 'Compared'].map((title) => ({ title, align: 'right' as const }))
  return shortTable({
    columns: ['Function', 'Why', ...numbers, ...(pageFolders ? ['Reports'] : [])],
    items: review.functions,
    mostRows: MOST_PAGE_ROWS,
    row: (each) => [
      functionMention(each, telling),
      WHY[each.why],
      digits(each.calls),
      digits(each.compared),
      ...(pageFolders ? [[pageLink(each, 'base'), ' ', pageLink(each, 'head')]] : []),
    ],
  })
}

const saying = (name: string, content: (telling: Telling) => Content): ReturnType<typeof paragraph<Telling>> =>
  paragraph<Telling>(name, say(content))

export const reviewReport: Report<Telling> = {
  title: 'What changed',
  header: [
    reviewVerdict,
    saying('grounds', (telling) => [commitsOf(telling), smallPrint(telling)]),
    saying('warnings', warningsOf),
  ],
  sections: questions.map(([question, answer]) => section(question, [saying(question, answer)])),
}

/** A page has room for every function that was watched. */
export const reviewPage: Report<Telling> = {
  ...reviewReport,
  sections: [
    ...reviewReport.sections,
    section('The functions that were watched', [
      saying('functions', (telling) => telling.review.functions.length > 0 && functionTable(telling)),
    ]),
  ],
}
