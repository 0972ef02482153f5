// What a target led to apart from its own calls.
import type { TargetFacts } from '../analysis/facts.ts'
import type { NestedFacts } from '../analysis/nested.ts'
import { choose, code, paragraph, type Phrase, say, when, words } from '../framework/index.ts'
import { shortList } from './phrases/charts.ts'
import { aFew, MOST_NAMED, mention, ownLineNumbers, ownName, pageHref } from './phrases/mentions.ts'
import { howMany, numeral, plural, times } from './wording.ts'

export const reached = paragraph<TargetFacts>('targets reached without a call', [
  when(
    'reached some',
    ({ nested }) => nested.reached.length > 0,
    say(
      (facts) =>
        words`In other ways, as through a built-in, a bound function or a getter, it reached
          ${aFew(facts.nested.reached, (party) => words`${mention(party, facts)} ${times(party.calls)}`)}.`,
    ),
  ),
])

function lateWork({ line, lateRuns, callees }: NestedFacts['late'][number], facts: TargetFacts): Phrase {
  const called = callees.length > 0 && aFew(callees, (party) => words`${mention(party, facts)} ${times(party.calls)}`)
  const ran = lateRuns > 0 ? `ran ${times(lateRuns)}` : 'went on running'
  return words`the callback on ${ownLineNumbers([line])} ${ran}${called && [', and called ', called]}`
}

export const lateCallbacks = paragraph<TargetFacts>('callbacks that ran late', [
  choose('late callbacks', ({ nested }) => howMany(nested.late.length), {
    none: [],
    one: say(
      (facts) =>
        words`After ${ownName(facts)} had finished, ${lateWork(facts.nested.late[0], facts)}. That work shows in the margin
          of the source, but is no part of its calls or its time.`,
    ),
    several: say((facts) => [
      words`Some work of its callbacks came after ${ownName(facts)} had finished. It shows in the margin of the source, but
        is no part of its calls or its time:`,
      shortList(facts.nested.late, (callback) => lateWork(callback, facts)),
    ]),
  }),
])

const link = ({ name, page, line }: NestedFacts['withPages'][number]): Phrase =>
  words`${code(name, { href: pageHref(page) })} on ${ownLineNumbers([line])}`

export const innerPages = paragraph<TargetFacts>('functions in it with pages', [
  choose(
    'with pages',
    ({ nested: { withPages } }) => (withPages.length > MOST_NAMED ? 'many' : withPages.length > 0 ? 'few' : 'none'),
    {
      none: [],
      few: say(
        ({ nested: { withPages } }) =>
          words`It makes ${aFew(withPages, link)}, which ${plural(withPages.length, 'has a page of its own', 'have pages of their own')}.`,
      ),
      many: say(({ nested: { withPages } }) => [
        `It makes ${numeral(withPages.length)} functions that have pages of their own:`,
        shortList(withPages, link),
      ]),
    },
  ),
])
