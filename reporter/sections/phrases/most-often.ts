import type { Party } from '../../analysis/calls.ts'
import type { TargetFacts } from '../../analysis/facts.ts'
import type { Ranking } from '../../analysis/ranking.ts'
import { choose, type Phrase, say, type Steps, words } from '../../framework/index.ts'
import { callShare, type Direction } from './directions.ts'
import { aFew, mention } from './mentions.ts'

/** Ends a sentence on two or more callers or callees: `, most often by x: 7 times.` */
export function mostOften(
  direction: Direction,
  preposition: string,
  parties: (facts: TargetFacts) => Ranking<Party>,
): Steps<TargetFacts> {
  const leaders = (facts: TargetFacts): Phrase => aFew(parties(facts).leaders, (party) => mention(party, facts))
  const count = (facts: TargetFacts): Phrase => {
    const [{ calls, kind }] = parties(facts).leaders
    return callShare(direction, facts, calls, kind === 'itself')
  }
  return choose(
    `most often ${preposition}`,
    (facts) => {
      const { items, leaders } = parties(facts)
      if (leaders.length === 1) return 'one'
      return leaders.length < items.length ? 'a tie' : 'all alike'
    },
    {
      one: say((facts) => words`, most often ${preposition} ${leaders(facts)}: ${count(facts)}.`),
      'a tie': say((facts) => words`, most often ${preposition} ${leaders(facts)}, which tie: ${count(facts)} each.`),
      'all alike': say((facts) => words`, equally often ${preposition} ${leaders(facts)}: ${count(facts)} each.`),
    },
  )
}
