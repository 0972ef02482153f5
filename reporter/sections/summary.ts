import type { Party } from '../analysis/calls.ts'
import type { TargetFacts } from '../analysis/facts.ts'
import type { Ranking } from '../analysis/ranking.ts'
import { choose, paragraph, say, section, type Steps, stop, when, words } from '../framework/index.ts'
import {
  atLeast,
  callShare,
  depthReached,
  type Direction,
  incoming,
  inTheseTests,
  outgoing,
} from './phrases/directions.ts'
import { aFew, mention, ownName } from './phrases/mentions.ts'
import { mostOften } from './phrases/most-often.ts'
import { totalTime } from './time.ts'
import { counted, times } from './wording.ts'

/** Less than this is no news in a summary. */
const NOTABLE_MS = 10

export function whyNoCalls({
  target,
  complete,
  exact,
}: TargetFacts): 'never called' | 'not in these tests' | 'not recorded' | 'incomplete run' {
  if (exact) return complete ? 'never called' : 'not in these tests'
  return target.notRecorded === undefined ? 'incomplete run' : 'not recorded'
}

function others(
  direction: Direction,
  preposition: string,
  parties: (facts: TargetFacts) => Ranking<Party>,
): Steps<TargetFacts> {
  const every = (facts: TargetFacts): string => {
    const { total, items } = parties(facts)
    if (direction.isEstimate(facts, items[0].kind === 'itself')) return 'seemingly all '
    if (total === 1) return ''
    if (direction === incoming) return total === 2 ? 'both times ' : 'always '
    return total === 2 ? 'both ' : 'all '
  }
  return when(
    `only ${preposition} one`,
    (facts) => parties(facts).items.length === 1,
    say((facts) => words`, ${every(facts)}${preposition} ${mention(parties(facts).items[0], facts)}.`),
    mostOften(direction, preposition, parties),
  )
}

const busiestOwn = ({ calls }: TargetFacts): Party | undefined =>
  calls.callees.items.find(({ kind }) => kind === 'function')

const callsMade: Steps<TargetFacts> = [
  say(({ calls, target }) => {
    const roughly = target.estimatedCalls > 0 && target.recursion.direct > 0 ? 'about ' : ''
    return `made ${roughly}${counted(calls.outgoing.total, 'call')}`
  }),
  when(
    'built-ins outnumber a function of the project',
    (facts) => facts.calls.outgoing.leaders.every(({ kind }) => kind === 'builtin') && busiestOwn(facts) !== undefined,
    say((facts) => {
      const own = busiestOwn(facts)!
      const { leaders } = facts.calls.outgoing
      const each = leaders.length > 1 && ' each'
      return words`, among them ${callShare(outgoing, facts, own.calls)} to ${mention(own, facts)}. Most often it called
        ${aFew(leaders, (party) => mention(party, facts))}: ${callShare(outgoing, facts, leaders[0].calls)}${each}.`
    }),
    others(outgoing, 'to', ({ calls }) => calls.outgoing),
  ),
]

const callsMadeIfAny = when<TargetFacts>(
  'made calls',
  ({ calls }) => calls.outgoing.total > 0,
  callsMade,
  say(({ target, nested }) => {
    if (target.uncountedLines.length > 0) return 'made no call that could be counted.'
    return nested.reached.length + nested.late.length > 0 ? 'made no calls itself.' : 'made no calls.'
  }),
)

export const overview = paragraph<TargetFacts>('summary', [
  when(
    'called',
    ({ target }) => target.calls > 0,
    [],
    [
      choose('why not', whyNoCalls, {
        'never called': say((facts) => words`${ownName(facts)} was never called.`),
        'not in these tests': say((facts) => words`${ownName(facts)} was not called in these tests.`),
        'not recorded': say((facts) => words`Whether ${ownName(facts)} was called is not known.`),
        'incomplete run': say(
          (facts) => words`${ownName(facts)} was not called in the part of the run that was recorded.`,
        ),
      }),
      stop,
    ],
  ),
  say(
    (facts) =>
      words`${ownName(facts)} was called ${atLeast(facts)}${times(facts.target.calls)}${facts.exact && inTheseTests(facts)}`,
  ),
  others(incoming, 'by', ({ calls }) => calls.incoming),
  choose(
    'recursed',
    ({ calls, target, exact }) => {
      if (calls.recursive > 0) return 'yes'
      return exact && target.recursion.unsure + target.estimatedCalls === 0 ? 'no' : 'not seen to'
    },
    {
      yes: say((facts) => `It recursed ${depthReached(facts)} and`),
      no: say('It did not recurse, and'),
      'not seen to': say('It was not seen to recurse, and'),
    },
  ),
  callsMadeIfAny,
  choose(
    'most telling fact',
    ({ exceptions, time, target, findings }) => {
      if (findings.some(({ kind }) => kind === 'always-threw')) return 'none'
      if (exceptions.calls > 0) return 'errors'
      return time.digits === 2 && !time.outlier && target.time.totalMs >= NOTABLE_MS ? 'time' : 'none'
    },
    {
      errors: say(({ exceptions }) => `It let ${counted(exceptions.types.total, 'error')} escape.`),
      time: say((facts) => `It ran for ${totalTime(facts)} in all.`),
      none: [],
    },
  ),
])

export const summary = section('Summary', [overview])
