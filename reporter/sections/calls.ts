import type { TargetFacts } from '../analysis/facts.ts'
import { choose, paragraph, type Phrase, say, section, type Steps, stop, when, words } from '../framework/index.ts'
import { innerPages, lateCallbacks, reached } from './nested.ts'
import { callShare, incoming, outgoing } from './phrases/directions.ts'
import { aFew, mention, ownLineNumbers, ownName } from './phrases/mentions.ts'
import { callees, callers, parties, partyTable, theOthers } from './phrases/parties.ts'
import { recursionDepth } from './recursion-depth.ts'
import { whyNoCalls } from './summary.ts'
import { counted, numeral, plural } from './wording.ts'

/** `The one call`, `The 12 calls`. */
function theCalls(count: number, { exact }: TargetFacts): string {
  return `The ${numeral(count)} ${exact ? '' : 'recorded '}${plural(count, 'call')}`
}

function indirectly(facts: TargetFacts): Phrase {
  const { items } = facts.calls.through
  const through = items.length > 2 ? partyTable(callers, items, facts) : aFew(items, (party) => mention(party, facts))
  const count = callShare(incoming, facts, facts.target.recursion.indirect)
  return words`${count} indirectly${items.length > 0 && [', through ', through]}`
}

function directly(facts: TargetFacts): Phrase {
  return words`${callShare(incoming, facts, facts.target.recursion.direct)} directly`
}

function recursiveCalls(how: (facts: TargetFacts) => Phrase): Steps<TargetFacts> {
  return [
    say(
      (facts) => words`${ownName(facts)} had ${counted(facts.target.calls, 'call')}. It called itself ${how(facts)}.`,
    ),
    when('called from outside the recursion', ({ calls }) => calls.callers.total > 0, theOthers(callers), stop),
  ]
}

const incomingCalls = paragraph<TargetFacts>('incoming calls', [
  when(
    'called',
    ({ target }) => target.calls > 0,
    [],
    [
      choose('why not', whyNoCalls, {
        'never called': say('No test reached it, directly or through other code.'),
        'not recorded': [],
        'not in these tests': say('Other tests may still reach it.'),
        'incomplete run': say('A whole run may still reach it.'),
      }),
      stop,
    ],
  ),
  choose(
    'recursion',
    ({ target: { recursion } }) => {
      if (recursion.direct > 0) return recursion.indirect > 0 ? 'both' : 'direct'
      return recursion.indirect > 0 ? 'indirect' : 'none'
    },
    {
      none: say((facts) => words`${theCalls(facts.target.calls, facts)} to ${ownName(facts)}`),
      direct: recursiveCalls(directly),
      indirect: recursiveCalls(indirectly),
      both: recursiveCalls((facts) => words`${directly(facts)} and ${indirectly(facts)}`),
    },
  ),
  parties(callers),
  when(
    'used only within',
    ({ calls }) => calls.usedOnlyWithin !== undefined,
    say(({ info, calls, target, complete }) => {
      const outside = `outside its ${calls.usedOnlyWithin}`
      const certain = complete && target.estimatedCalls === 0
      return `It is ${info.visibility}, but ${certain ? `nothing ${outside} called it` : `no call from ${outside} was seen`}.`
    }),
  ),
])

const outgoingCalls = paragraph<TargetFacts>('outgoing calls', [
  choose(
    'made calls',
    ({ target, calls }) => {
      if (target.calls === 0) return 'never ran'
      if (calls.outgoing.total === 0 && target.uncountedLines.length > 0) return 'none counted'
      if (calls.callees.total === 0) return target.recursion.direct > 0 ? 'only to itself' : 'none'
      return target.recursion.direct > 0 ? 'to itself and others' : 'only to others'
    },
    {
      'never ran': stop,
      'none counted': stop,
      none: [say('Its body called no function.'), stop],
      'only to itself': [say('Its body called no function but itself.'), stop],
      'to itself and others': [
        say((facts) => {
          const toItself = callShare(outgoing, facts, facts.target.recursion.direct, true)
          return words`Of the ${facts.calls.outgoing.total} calls that it made, ${toItself} went to itself.`
        }),
        theOthers(callees),
      ],
      'only to others': say((facts) => `${theCalls(facts.calls.outgoing.total, facts)} that it made`),
    },
  ),
  parties(callees),
])

const caveats = paragraph<TargetFacts>('caveats on calls', [
  when(
    'estimated',
    ({ target }) => target.estimatedCalls > 0,
    say(
      ({ target }) =>
        words`The total is exact, but for ${counted(target.estimatedCalls, 'call')} the caller was estimated from a sample, so the shares are approximate and a rare caller may be missing.`,
    ),
  ),
  when(
    'unsure of recursion',
    ({ target }) => target.recursion.unsure > 0,
    say(
      ({ target: { recursion } }) =>
        words`What led to ${counted(recursion.unsure, 'call')} could not be followed, as in a browser or through an
          iterator, so there may have been more recursion than is counted here.`,
    ),
  ),
  when(
    'unfinished',
    ({ target }) => target.unfinished > 0,
    say(
      ({ target: { unfinished } }) =>
        words`It had not finished ${counted(unfinished, 'call')} by the end of
          ${plural(unfinished, 'the test file', 'their test files')}.`,
    ),
  ),
  when(
    'uncounted lines',
    ({ target }) => target.calls > 0 && target.uncountedLines.length > 0,
    say(
      ({ target }) =>
        words`Some calls on ${ownLineNumbers(target.uncountedLines)} are not counted: a compiler rewrites them, or
          watching them could change the program.`,
    ),
  ),
])

export const calls = section('Calls', [
  incomingCalls,
  outgoingCalls,
  reached,
  lateCallbacks,
  innerPages,
  recursionDepth,
  caveats,
])
