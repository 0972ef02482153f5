import type { TargetFacts } from '../analysis/facts.ts'
import type { Way } from '../analysis/paths.ts'
import { atLines, choose, list, paragraph, type Phrase, say, words } from '../framework/index.ts'
import { routeInWords } from './phrases/choices.ts'
import { howMany } from './wording.ts'

const MOST_NAMED = 3
/** To write a test for a path, one needs all of its choices. */
const MOST_CHOICES = 7

const shortest = ({ paths, exact }: TargetFacts): Way[] => (exact ? paths.untried.slice(0, MOST_NAMED) : [])

/** A long one is told by what sets it apart from the paths that ran, and from the others that are named. */
function inWords(way: Way, facts: TargetFacts): Phrase {
  const lines = way.choices.map(({ branch }) => branch.line)
  return atLines(lines, routeInWords(way, [...facts.paths.routes.items, ...shortest(facts)], MOST_CHOICES))
}

export const untriedPaths = paragraph<TargetFacts>('untried paths', [
  choose('untried', (facts) => howMany(shortest(facts).length), {
    none: [],
    one: say(
      (facts) =>
        words`These tests finished no path on which ${inWords(shortest(facts)[0], facts)}. It may be impossible.`,
    ),
    several: say((facts) => [
      'These are the shortest untried ways to combine the branches that ran, though some may be impossible:',
      list(shortest(facts).map((way) => inWords(way, facts))),
    ]),
  }),
])
