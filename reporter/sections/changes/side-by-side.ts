// Two different functions. No verdict is given: they need not share a single test.
import { type Workload, workloadOf } from '../../analysis/changes/workload.ts'
import type { Party } from '../../analysis/calls.ts'
import type { TargetFacts } from '../../analysis/facts.ts'
import {
  choose,
  code,
  composeParagraph,
  paragraph,
  type Phrase,
  type Report,
  say,
  section,
  sideBySide,
  words,
} from '../../framework/index.ts'
import { incompleteRun } from '../notices.ts'
import { invariantClauses } from '../phrases/invariants.ts'
import { aFew, describeParty } from '../phrases/mentions.ts'
import { overview } from '../summary.ts'
import { tooShort, totalTime } from '../time.ts'
import { digits } from '../wording.ts'
import { average, named } from './phrases.ts'
import type { Gap } from '../../profile/model.ts'

export interface TwoFunctions {
  left: TargetFacts
  right: TargetFacts
  gaps: Gap[]
}

const workOf = ({ target }: TargetFacts): Workload => workloadOf(target)

function perCall(facts: TargetFacts): string {
  const { outgoing, calls } = workOf(facts)
  return calls > 0 ? average(outgoing, calls) : '–'
}

/** By name, unless that would not tell them apart. */
function titles({ left, right }: TwoFunctions): [string, string] {
  if (left.info.name !== right.info.name) return [left.info.name, right.info.name]
  return left.info.id === right.info.id
    ? [`${left.info.name} (left)`, `${left.info.name} (right)`]
    : [left.info.id, right.info.id]
}

export const contrast = paragraph<TwoFunctions>('contrast', [
  choose(
    'work per call',
    ({ left, right }) => {
      if (left.target.calls === 0 || right.target.calls === 0) return 'unknown'
      return perCall(left) === perCall(right) ? 'same' : 'different'
    },
    {
      unknown: [],
      same: say(({ left }) => `Both made the same number of calls per call: ${perCall(left)}.`),
      different: say((both) => {
        const [left, right] = titles(both).map((title) => code(title))
        return words`The number of calls made per call was ${perCall(both.left)} for ${left} and ${perCall(both.right)} for ${right}.`
      }),
    },
  ),
])

function few<Item>(items: readonly Item[], name: (item: Item) => Phrase): Phrase {
  return items.length > 0 ? aFew(items, name) : 'none'
}

const withCalls = (party: Party): Phrase => words`${describeParty(party)} (${party.calls})`

const ROWS: Record<string, (facts: TargetFacts) => Phrase> = {
  Calls: ({ target }) => digits(target.calls),
  Tests: ({ target }) => digits(target.tests.length),
  Callers: ({ calls }) => few(calls.callers.items, withCalls),
  'Recursive calls': ({ calls }) => digits(calls.recursive),
  'Deepest level': ({ calls, target }) => digits(calls.deepest) + (target.recursion.depthCapped ? '+' : ''),
  'Calls made': ({ calls }) => digits(calls.outgoing.total),
  'Calls made per call': perCall,
  Callees: ({ calls }) => few(calls.callees.items, withCalls),
  Threw: ({ target }) => few(target.throws, ({ type, calls }) => words`${named({ name: type })} (${calls})`),
  'Paths taken': ({ target: { paths } }) =>
    paths.possible > 0
      ? `${digits(paths.taken.length)}${paths.untracked > 0 ? '+' : ''} of ${digits(paths.possible)}`
      : '–',
  'On every call': ({ invariants, complete }) =>
    invariantClauses(invariants.slice(0, 3), complete).map((clause, index) => [index > 0 && '; ', clause]),
  'Running time': (facts) => {
    if (facts.target.time.timedCalls === 0) return '–'
    return facts.time.certainty === 'unmeasurable' ? tooShort(facts, false) : totalTime(facts)
  },
}

export const sideBySideReport: Report<TwoFunctions> = {
  title: (both) => titles(both).join(' and '),
  header: [
    paragraph(
      'each in short',
      say(({ left, right, gaps }) => [
        composeParagraph(incompleteRun, gaps),
        composeParagraph(overview, left),
        composeParagraph(overview, right),
      ]),
    ),
  ],
  sections: [
    section('Side by side', [
      contrast,
      paragraph(
        'table',
        say((both) => {
          const [left, right] = titles(both)
          const rows = Object.entries(ROWS).map(([label, cell]) => ({
            label,
            left: cell(both.left),
            right: cell(both.right),
          }))
          return sideBySide({ left, right, rows })
        }),
      ),
    ]),
  ],
}
