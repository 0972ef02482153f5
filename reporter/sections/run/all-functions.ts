// The table of all targets.
import type { TargetFacts } from '../../analysis/facts.ts'
import { hasNamesake } from '../../analysis/names.ts'
import type { OwnTime } from '../../analysis/run/own-time.ts'
import {
  choose,
  code,
  type Column,
  composePhrase,
  type Content,
  indexTable,
  paragraph,
  plainText,
  say,
  stop,
  type TableSettings,
  when,
} from '../../framework/index.ts'
import { headline } from '../findings.ts'
import { aFew, describeParty, pageHref } from '../phrases/mentions.ts'
import { whyNoCalls } from '../summary.ts'
import { digits, duration } from '../wording.ts'
import { label, type RunView } from './mentions.ts'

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

const NUMBER_COLUMNS: Column[] = ['Calls', 'Depth', 'Errors', 'Time', 'Own time'].map((title) => ({
  title,
  align: 'right',
}))

const FILTERS: Record<string, (facts: TargetFacts) => boolean> = {
  Called: ({ target }) => target.calls > 0,
  'Not called': ({ target, exact }) => exact && target.calls === 0,
  'No call recorded': ({ target, exact }) => !exact && target.calls === 0,
  'With findings': ({ findings }) => findings.length > 0,
  'Let errors escape': ({ exceptions }) => exceptions.calls > 0,
  Recursive: ({ calls }) => calls.recursive > 0,
}

interface NumberCell {
  text: string
  /** What it sorts by. */
  value: number
}

function numbersOf({ target, calls, exceptions, time, exact }: TargetFacts, own: OwnTime | undefined): NumberCell[] {
  const unlessZero = (value: number, suffix: string = ''): NumberCell => ({
    text: value > 0 ? digits(value) + suffix : '',
    value,
  })
  const took = (ms: number, isRough = false, isEstimate = false): NumberCell => ({
    text: ms > 0 ? (isRough || isEstimate ? '~' : '') + duration(ms, isRough ? 1 : 2) : '',
    value: ms,
  })
  return [
    { text: digits(target.calls) + (exact ? '' : '+'), value: target.calls },
    unlessZero(calls.deepest, target.recursion.depthCapped ? '+' : ''),
    unlessZero(exceptions.types.total),
    took(time.certainty === 'unmeasurable' ? 0 : target.time.totalMs, time.digits === 1, time.sampled),
    took(own?.ms ?? 0, own?.isRough, own?.isEstimate),
  ]
}

function row(facts: TargetFacts, own: OwnTime | undefined): TableSettings['rows'][number] {
  const { info, target } = facts
  const numbers = numbersOf(facts, own)
  return {
    cells: [
      code(info.name, { href: pageHref(target.report) }),
      hasNamesake(info) ? `${info.file}:${info.line}` : info.file,
      ...numbers.map(({ text }) => text),
      // Without popovers, which thousands of rows could not afford.
      plainText(composePhrase(oneLine, facts)),
    ],
    sortBy: [undefined, undefined, ...numbers.map(({ value }) => value), undefined],
    tags: Object.keys(FILTERS).filter((name) => FILTERS[name](facts)),
    keywords: [...new Set([info.id, label(facts)])].join(' '),
  }
}

/** The most own time first, and then the most called. */
function everyTarget({ targets, ownTimes }: RunView): Content {
  const own = new Map(ownTimes.items.map((each) => [each.facts, each]))
  const ms = (facts: TargetFacts): number => own.get(facts)?.ms ?? 0
  return indexTable({
    columns: ['Function', 'File', ...NUMBER_COLUMNS, 'Summary'],
    rows: targets
      .toSorted((a, b) => ms(b) - ms(a) || b.target.calls - a.target.calls)
      .map((facts) => row(facts, own.get(facts))),
    filters: Object.keys(FILTERS),
  })
}

export const allFunctions = paragraph<RunView>('all functions', [
  when('has targets', ({ targets }) => targets.length > 0, [], stop),
  say(
    'Depth is that of recursion. A time with “~” is an estimate, and a blank one did not stand clear of the clock’s noise.',
  ),
  when(
    'has lower bounds',
    ({ targets }) => targets.some(({ exact, target }) => !exact || target.recursion.depthCapped),
    say('A count with “+” may be higher, since not all was recorded.'),
  ),
  say(everyTarget),
])
