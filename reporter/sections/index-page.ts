import type { TargetFacts } from '../analysis/facts.ts'
import { hasNamesake } from '../analysis/names.ts'
import {
  composeParagraph,
  choose,
  code,
  type Column,
  composePhrase,
  indexTable,
  paragraph,
  type Phrase,
  plainText,
  type Report,
  say,
  stop,
  when,
} from '../framework/index.ts'
import type { Gap } from '../profile/model.ts'
import { headline } from './findings.ts'
import { incompleteRun } from './notices.ts'
import { aFew, describeParty, pageHref } from './phrases/mentions.ts'
import { whyNoCalls } from './summary.ts'
import { allOf, capitalised, counted, digits, duration, plural } from './wording.ts'

export const INDEX_PAGE = 'index.html'

export interface RunFacts {
  gaps: readonly Gap[]
  targets: readonly TargetFacts[]
}

export const oneLine = paragraph<TargetFacts>('one line', [
  when(
    'called',
    ({ target }) => target.calls > 0,
    [],
    [
      choose('why not', whyNoCalls, {
        'never called': say('Never called.'),
        'not in these tests': say('Not called in these tests.'),
        'not recorded': say('Not recorded.'),
        'incomplete run': say('No call in this incomplete run.'),
      }),
      stop,
    ],
  ),
  say((facts) => {
    const { items, leaders } = facts.calls.incoming
    const most = leaders.length < items.length ? 'most ' : ''
    // With no popover to say more, a name needs its owner, and namesakes can only be named once.
    const names = [...new Map(leaders.map((party) => [party.kind + party.name, party])).values()]
    return ['Called ', most, 'by ', aFew(names, describeParty), '.']
  }),
  when('partly recorded', ({ target }) => target.notRecorded !== undefined, say('Some calls may be missing.')),
  when(
    'has a finding',
    ({ findings }) => findings.length > 0,
    say((facts) => headline(facts.findings[0], facts)),
  ),
])

export const NUMBER_COLUMNS: Column[] = ['Calls', 'Depth', 'Errors', 'Time'].map((title) => ({ title, align: 'right' }))

interface NumberCell {
  text: string
  /** What it sorts by. */
  value: number
}

/** The cells under `NUMBER_COLUMNS`. */
export function numbersOf({ target, calls, exceptions, time, exact }: TargetFacts): NumberCell[] {
  const unlessZero = (value: number, mark: string = ''): NumberCell => ({
    text: value > 0 ? digits(value) + mark : '',
    value,
  })
  const ms = time.certainty === 'unmeasurable' ? 0 : target.time.totalMs
  const doubt = time.certainty === 'measured' && time.digits === 2 ? '' : '~'
  return [
    { text: digits(target.calls) + (exact ? '' : '+'), value: target.calls },
    unlessZero(calls.deepest, target.recursion.depthCapped ? '+' : ''),
    unlessZero(exceptions.types.total),
    { text: ms > 0 ? doubt + duration(ms, time.digits) : '', value: ms },
  ]
}

export const tally = paragraph<RunFacts>('functions called', [
  choose(
    'called',
    ({ targets }) => {
      if (targets.length === 0) return 'no targets'
      if (calledIn(targets) === targets.length) return 'all'
      return calledIn(targets) === 0 ? 'none' : 'some'
    },
    {
      'no targets': say('This run had no targets.'),
      all: say(
        ({ targets: { length } }) => `${capitalised(allOf(length, 'target'))} ${plural(length, 'was', 'were')} called.`,
      ),
      none: say(({ targets: { length } }) => `No call to the ${counted(length, 'target')} was recorded.`),
      some: say(
        ({ targets }) =>
          `Calls were recorded for ${digits(calledIn(targets))} of the ${digits(targets.length)} targets.`,
      ),
    },
  ),
])

function calledIn(targets: readonly TargetFacts[]): number {
  return targets.filter(({ target }) => target.calls > 0).length
}

export const runNotice = paragraph<RunFacts>(
  'notice on the run',
  say(({ gaps }) => composeParagraph(incompleteRun, gaps)),
)

function row(facts: TargetFacts): { cells: Phrase[]; sortBy: (number | undefined)[] } {
  const numbers = numbersOf(facts)
  return {
    cells: [
      code(facts.info.name, { href: pageHref(facts.target.report) }),
      hasNamesake(facts.info) ? `${facts.info.file}:${facts.info.line}` : facts.info.file,
      ...numbers.map(({ text }) => text),
      // Without popovers, which thousands of rows could not afford.
      plainText(composePhrase(oneLine, facts)),
    ],
    sortBy: [undefined, undefined, ...numbers.map(({ value }) => value), undefined],
  }
}

const allTargets = paragraph<RunFacts>('all targets', [
  when(
    'has targets',
    ({ targets }) => targets.length > 0,
    say(({ targets }) =>
      indexTable({ columns: ['Function', 'File', ...NUMBER_COLUMNS, 'Summary'], rows: targets.map(row) }),
    ),
  ),
])

export const indexPage: Report<RunFacts> = {
  title: 'Code Execution Reports',
  header: [runNotice, tally, allTargets],
  sections: [],
}
