import type { TargetFacts } from '../analysis/facts.ts'
import type { Route } from '../analysis/paths.ts'
import { MOST_WORTH_TRYING } from '../analysis/untried-paths.ts'
import { atLines, choose, folded, paragraph, type Phrase, say, section, stop, when, words } from '../framework/index.ts'
import type { Paths } from '../profile/model.ts'
import { share, shortList, shortTable } from './phrases/charts.ts'
import { notTaken, routeInWords } from './phrases/choices.ts'
import { ownLineNumbers } from './phrases/mentions.ts'
import { untriedPaths } from './untried-paths.ts'
import { allOf, capitalised, counted, digits, howMany, numeral, plural, times } from './wording.ts'

const MOST_PATHS = 12

const hasChoice = ({ target }: TargetFacts): boolean => target.calls > 0 && target.paths.possible > 1

/** `3 of its 8 possible paths`. */
export function pathsThatRan({ paths, target }: TargetFacts): Phrase {
  const { possible } = target.paths
  const ran = paths.routes.items.length
  const text = `${numeral(ran)} of its ${digits(possible)} possible paths`
  return share({ value: ran, total: possible, text, color: 'gray' })
}

const OFF_THE_PATHS = 'inside a callback, a default, an optional chain or a finally block'

const offThePaths = choose<TargetFacts, 'none' | 'beside one path' | 'not numbered'>(
  'branches off its paths',
  ({ target: { calls, paths } }) => {
    if (calls === 0 || paths.unfollowed === 0) return 'none'
    return paths.possible === 1 ? 'beside one path' : 'not numbered'
  },
  {
    none: [],
    'beside one path': say(({ target: { paths }, paths: { everyBranchRan } }) => {
      const taken = everyBranchRan && paths.branches.length === paths.unfollowed ? ' Every way there was taken.' : ''
      return `Its own body has one path, and ${counted(paths.unfollowed, 'branch lies', 'branches lie')} ${OFF_THE_PATHS}.${taken}`
    }),
    'not numbered': say(
      'Its paths were not followed: there are too many to number, or it jumps out of a finally block.',
    ),
  },
)

const coverage = paragraph<TargetFacts>('paths that ran', [
  when('has a choice of paths', hasChoice, [], [offThePaths, stop]),
  choose(
    'ran',
    ({ paths, target }) => {
      const ran = paths.routes.items.length
      if (ran === 0) return target.paths.untracked > 0 ? 'not known' : 'none'
      if (target.paths.untracked > 0) return 'more than are kept'
      if (ran >= target.paths.possible) return 'all'
      if (target.paths.possible > MOST_WORTH_TRYING) return 'too many to try'
      return paths.everyBranchRan ? 'every branch' : 'some'
    },
    {
      none: [say(({ target }) => `None of its ${digits(target.paths.possible)} possible paths ran to its end.`), stop],
      'not known': [
        say(({ target }) => `Which of its ${digits(target.paths.possible)} possible paths ran is not known.`),
        stop,
      ],
      all: say(({ target }) => `${capitalised(allOf(target.paths.possible, 'possible path'))} through it ran.`),
      'more than are kept': say(
        ({ paths, target }) =>
          words`Of its ${digits(target.paths.possible)} possible paths, more ran than the
            ${counted(paths.routes.items.length, 'path')} that could be told apart.`,
      ),
      'too many to try': say(
        ({ paths, target, exact }) =>
          words`The ${exact ? 'tests' : 'recorded calls'} took ${counted(paths.routes.items.length, 'path')}. Its
            branches can be combined in ${digits(target.paths.possible)} ways, too many to try, and some may be impossible.`,
      ),
      'every branch': say((facts) => {
        const followed = facts.target.paths.unfollowed > 0 ? ' on its paths' : ''
        return words`Every branch${followed} ran, but only ${pathsThatRan(facts)} ${facts.exact ? 'did' : 'can be shown to have'}.
          Each path is a combination of branches, and some combinations may be impossible.`
      }),
      some: say((facts) => words`The ${facts.exact ? 'tests' : 'recorded calls'} took ${pathsThatRan(facts)}.`),
    },
  ),
  when(
    'has loops',
    ({ paths }) => paths.hasLoops,
    say('A path is not a whole call here: each time it loops back, one path ends and the next begins.'),
  ),
])

const runs = ({ calls }: Route, { paths }: TargetFacts): Phrase =>
  share({ value: calls, total: paths.runs, text: times(calls), color: 'gray' })

const amongListed = (route: Route, { paths }: TargetFacts): Phrase =>
  routeInWords(route, paths.routes.items.slice(0, MOST_PATHS))
const inWords = (route: Route, facts: TargetFacts): Phrase => atLines(route.lines, amongListed(route, facts))

const hottest = paragraph<TargetFacts>('hottest path', [
  when('a path ran', (facts) => hasChoice(facts) && facts.paths.routes.total > 0, [], stop),
  choose(
    'hottest',
    ({ paths: { routes, runs } }) => {
      if (routes.items[0].calls === runs) return 'the only one'
      return routes.leaders.length === 1 ? 'one' : 'a tie'
    },
    {
      'the only one': [say((facts) => words`On that path, ${inWords(facts.paths.routes.items[0], facts)}.`), stop],
      one: say((facts) => {
        const [route] = facts.paths.routes.items
        const among = facts.target.paths.untracked > 0 ? 'of those' : 'path'
        return words`The hottest ${among} ran ${runs(route, facts)}: ${inWords(route, facts)}.`
      }),
      'a tie': say((facts) => {
        const { leaders } = facts.paths.routes
        return words`The ${numeral(leaders.length)} hottest paths tie: each ran ${runs(leaders[0], facts)}. On one of them,
          ${inWords(leaders[0], facts)}.`
      }),
    },
  ),
  say((facts) =>
    folded(
      'The paths that ran',
      shortTable({
        columns: ['Path', 'Ran'],
        items: facts.paths.routes.items,
        mostRows: MOST_PATHS,
        row: (route) => ({ cells: [amongListed(route, facts), runs(route, facts)], lines: route.lines }),
      }),
    ),
  ),
])

function loopInWords({ line, entries, trips, mostTrips, exact }: Paths['loops'][number]): Phrase {
  if (!exact) return words`The loop on ${ownLineNumbers([line])} made at most ${counted(mostTrips, 'trip')} at a time.`
  const ran = words`The loop on ${ownLineNumbers([line])} was reached ${times(entries)}`
  if (entries === 1 || trips === 0) return words`${ran} and made ${counted(trips, 'trip')}.`
  if (trips === entries * mostTrips) return words`${ran} and made ${counted(mostTrips, 'trip')} each time.`
  return words`${ran} and made ${counted(trips, 'trip')} in all, at most ${numeral(mostTrips)} at a time.`
}

const loops = paragraph<TargetFacts>('loops', [
  choose('loops reached', ({ paths }) => howMany(paths.loops.length), {
    none: [],
    one: say(({ paths }) => loopInWords(paths.loops[0])),
    several: say(({ paths }) => shortList(paths.loops, loopInWords)),
  }),
])

const inTheseCalls = ({ exact }: TargetFacts): string => (exact ? 'In these tests' : 'In the recorded calls')

const missed = paragraph<TargetFacts>('branches that never ran', [
  choose('never taken', ({ paths }) => howMany(paths.neverTaken.length), {
    none: [],
    one: when(
      'told by the only path',
      ({ paths }) => paths.routes.items.length === 1 && paths.routes.items[0].choices.length === 1,
      [],
      say((facts) => words`${inTheseCalls(facts)}, ${notTaken(facts.paths.neverTaken[0], facts.complete)}.`),
    ),
    several: say((facts) => [
      `${inTheseCalls(facts)}, ${numeral(facts.paths.neverTaken.length)} branches were ${facts.complete ? 'never' : 'not'} taken:`,
      shortList(facts.paths.neverTaken, (choice) => notTaken(choice, facts.complete)),
    ]),
  }),
])

const caveats = paragraph<TargetFacts>('caveats on paths', [
  when('has a choice of paths', hasChoice, [], stop),
  when(
    'interrupted',
    ({ target }) => target.paths.interrupted > 0,
    say(({ target, info }) => {
      const cause = info.generator ? 'an exception or an early close' : 'an exception'
      return `A path was cut short by ${cause} ${times(target.paths.interrupted)}, and such runs are not counted above.`
    }),
  ),
  when(
    'unfollowed',
    ({ target }) => target.paths.unfollowed > 0,
    say(
      ({ target: { paths } }) =>
        words`The paths leave out ${counted(paths.unfollowed, 'branch', 'branches')} that ${plural(paths.unfollowed, 'is', 'are')}
          ${OFF_THE_PATHS}.`,
    ),
  ),
])

export const paths = section('Paths', [coverage, hottest, loops, missed, untriedPaths, caveats])
