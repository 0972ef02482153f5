import type { TargetFacts } from '../analysis/facts.ts'
import { sumOf } from '../analysis/ranking.ts'
import {
  type Bar,
  barChart,
  choose,
  code,
  given,
  paragraph,
  type Phrase,
  say,
  stop,
  when,
  words,
} from '../framework/index.ts'
import { callShare, depthReached, incoming } from './phrases/directions.ts'
import { aFew, functionNamed, pageHref } from './phrases/mentions.ts'
import { digits, howMany } from './wording.ts'

/** Past this, neighbouring levels share a bar, so that a runaway recursion does not make a huge page. */
const MOST_BARS = 150
const LONGEST_CHAIN = 6

function bars({ target, calls: { deepest } }: TargetFacts): Bar[] {
  const { depths, depthCapped } = target.recursion
  const width = Math.ceil(deepest / MOST_BARS)
  return Array.from({ length: Math.ceil(deepest / width) }, (_, index) => {
    const from = 1 + index * width
    const to = Math.min(from + width - 1, deepest)
    const end = depthCapped && to === deepest ? '+' : to > from ? `–${to}` : ''
    return { category: `${from}${end}`, value: sumOf(depths.slice(from, to + 1), (calls) => calls) }
  })
}

function histogram(facts: TargetFacts): Phrase {
  return barChart({
    text: depthReached(facts),
    title: 'Recursion Depth Histogram',
    bars: bars(facts),
    colors: ['red', 'magenta'],
    categoryLabel: 'Level',
    valueLabel: 'Calls',
  })
}

const mostReached = (facts: TargetFacts): Phrase => callShare(incoming, facts, facts.calls.levels.leaders[0].calls)
const leadingLevels = ({ calls }: TargetFacts): Phrase => aFew(calls.levels.leaders, ({ level }) => digits(level))

/** Under a cap the deepest levels have no counts of their own, so they cannot be ranked. */
const ofKnownLevels = ({ target, calls }: TargetFacts): string =>
  target.recursion.depthCapped ? `Of the first ${digits(calls.deepest - 1)}, level` : 'Level'

export const recursionDepth = paragraph<TargetFacts>('recursion depth', [
  choose('depth', ({ calls }) => howMany(calls.deepest), {
    none: stop,
    one: say('The recursion went just one level deep.'),
    several: [
      say((facts) => words`The recursion went ${histogram(facts)}.`),
      choose(
        'reached most often',
        ({ calls: { levels, deepest } }) => {
          if (levels.leaders.length === deepest) return 'all alike'
          return levels.leaders.length === 1 ? 'one level' : 'a tie'
        },
        {
          'one level': say(
            (facts) =>
              words`${ofKnownLevels(facts)} ${leadingLevels(facts)} was reached most often: ${mostReached(facts)}.`,
          ),
          'a tie': say(
            (facts) =>
              words`${ofKnownLevels(facts)}s ${leadingLevels(facts)} tie as reached most often:
                ${mostReached(facts)} each.`,
          ),
          'all alike': say((facts) => words`Every level was reached equally often: ${mostReached(facts)}.`),
        },
      ),
    ],
  }),
  given('a long way round', ({ calls }: TargetFacts) => calls.longWayRound, [
    say((names) => [
      'One way back to it led through ',
      names
        .slice(0, LONGEST_CHAIN)
        .map(({ name, page }, index) => [
          index > 0 && ', then ',
          page ? code(name, { href: pageHref(page) }) : functionNamed(name),
        ]),
    ]),
    when('too long to tell', (names) => names.length > LONGEST_CHAIN, say('and further on.'), say('.')),
  ]),
])
