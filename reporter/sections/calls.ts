import type { Group, Home, Party } from '../analysis/calls.ts'
import type { TargetFacts } from '../analysis/facts.ts'
import {
  choose,
  code,
  given,
  paragraph,
  type Phrase,
  say,
  section,
  type Steps,
  stop,
  when,
  words,
} from '../framework/index.ts'
import { opensTable, share } from './phrases/charts.ts'
import { callShare, type Direction, incoming, outgoing } from './phrases/directions.ts'
import {
  aFew,
  lineNumbers,
  mention,
  mentionInTable,
  MOST_NAMED,
  ownLineNumbers,
  ownLines,
  ownName,
} from './phrases/mentions.ts'
import { mostOften } from './phrases/most-often.ts'
import { recursionDepth } from './recursion-depth.ts'
import { whyNoCalls } from './summary.ts'
import { counted, digits, numeral, plural, series } from './wording.ts'

/** The callers or the callees, and the words that go with them. */
interface Side {
  direction: Direction
  group: (facts: TargetFacts) => Group
  verb: string
  preposition: string

  noun: string
  tableTitle: string
}

const callers: Side = {
  direction: incoming,
  group: ({ calls }) => calls.callers,
  verb: 'came',
  preposition: 'from',

  noun: 'caller',
  tableTitle: 'Method Callers',
}

const callees: Side = {
  direction: outgoing,
  group: ({ calls }) => calls.callees,
  verb: 'went',
  preposition: 'to',

  noun: 'function',
  tableTitle: 'Called Methods',
}

function partyTable(side: Side, parties: Party[], facts: TargetFacts): Phrase {
  return opensTable(counted(parties.length, side.noun), side.tableTitle, side.direction.color, {
    columns: ['Name', 'Calls'],
    items: parties,
    row: (party) => [mentionInTable(party, facts), callShare(side.direction, facts, party.calls)],
  })
}

/** `, on line 4`, or `, on lines 4 and 9 of a.ts`, or `, in 3 files`. */
function where(party: Party): Phrase {
  if (party.sites.length === 0) return undefined
  if (party.role === 'callee') return words`, on ${ownLineNumbers(ownLines(party))}`
  const [file, ...otherFiles] = new Set(party.sites.map((site) => site.file))
  if (otherFiles.length > 0) return `, in ${counted(otherFiles.length + 1, 'file')}`
  const distinct = [...new Set(party.sites.map((site) => site.line))]
  const lines = distinct.length > MOST_NAMED ? counted(distinct.length, 'line') : lineNumbers(distinct)
  return words`, on ${lines}${file !== undefined && file !== party.name && [' of ', code(file)]}`
}

function oneTwoOrMany(count: number): 'one' | 'two' | 'many' {
  if (count > 2) return 'many'
  return count === 2 ? 'two' : 'one'
}

/** Ends a sentence whose subject is the calls: `… all came from x.` */
function parties(side: Side): Steps<TargetFacts> {
  const { direction, group, verb, preposition } = side
  const all = (facts: TargetFacts): string => {
    if (direction.isEstimate(facts, false)) return ''
    return ['', '', 'both '][group(facts).total] ?? 'all '
  }
  const count = (facts: TargetFacts, { calls }: Party): Phrase => callShare(direction, facts, calls)
  const first = (facts: TargetFacts): Party => group(facts).items[0]
  const leaders = (facts: TargetFacts): Phrase => aFew(group(facts).leaders, (party) => mention(party, facts))
  const tied = (facts: TargetFacts): boolean => group(facts).leaders.length > 1

  const one = say<TargetFacts>(
    (facts) => words`${all(facts)}${verb} ${preposition} ${mention(first(facts), facts)}${where(first(facts))}.`,
  )
  const entryPoint = say<TargetFacts>(
    (facts) => words`${all(facts)}came straight from the tests${where(first(facts))}: it is their entry point.`,
  )
  const two = when<TargetFacts>(
    'tied',
    tied,
    say((facts) => words`${verb} equally ${preposition} ${leaders(facts)}: ${count(facts, first(facts))} each.`),
    say((facts) => {
      const each = group(facts).items.map(
        (party) => words`${count(facts, party)} ${preposition} ${mention(party, facts)}`,
      )
      return words`${verb} ${preposition} two ${side.noun}s: ${series(each)}.`
    }),
  )
  const many: Steps<TargetFacts> = [
    say((facts) => words`${verb} ${preposition} ${partyTable(side, group(facts).items, facts)}`),
    mostOften(direction, preposition, group),
  ]
  return choose(`${side.noun}s`, (facts) => oneTwoOrMany(group(facts).items.length), {
    one: side === callers ? when('the tests', (facts) => first(facts).kind === 'test', entryPoint, one) : one,
    two: [two, commonHome(side)],
    many: [many, commonHome(side)],
  })
}

function commonHome({ group, noun }: Side): Steps<TargetFacts> {
  return given(
    'something in common',
    (facts: TargetFacts) => {
      const { home, items } = group(facts)
      return home && { home, size: items.length }
    },
    say(({ home, size }) => words`${whoShares(home, size, noun)} ${whatIsShared(home)}.`),
  )
}

function whoShares({ kind, members }: Home, size: number, noun: string): string {
  if (members < size) return `The ${numeral(members)} that are functions of this project`
  if (kind === 'modules') return `These ${noun}s`
  return size === 2 ? `Both ${noun}s` : `All ${digits(size)} ${noun}s`
}

function whatIsShared(home: Home): Phrase {
  switch (home.kind) {
    case 'class':
      return words`belong to ${home.own ? 'its own class' : 'one other class'}, ${code(home.name)}`
    case 'module':
      return home.own ? 'are in its own module' : words`are in one other module, ${code(home.name)}`
    case 'modules':
      return `are spread over ${counted(home.count, 'module')}`
    case 'package':
      return words`belong to the package ${code(home.name)}`
    case 'builtin':
      return 'are built-ins'
  }
}

/** `The other 3 calls`, with their bar. */
function theOthers({ direction, group }: Side): Steps<TargetFacts> {
  return say((facts) => {
    const { total } = group(facts)
    const number = direction.isEstimate(facts, false) ? `${digits(total)} or so` : digits(total)
    const text = total === 1 ? 'call' : `${number} calls`
    return ['The other ', share({ value: total, total: direction.total(facts), text, color: direction.color })]
  })
}

/** `The one call`, `The 12 calls`. */
function theCalls(count: number, { complete }: TargetFacts): string {
  return `The ${numeral(count)} ${complete ? '' : 'recorded '}${plural(count, 'call')}`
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
        words`A browser hides chains of awaits, so ${counted(recursion.unsure, 'call')} counted here as not recursive
          may have been recursive.`,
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
        words`Some calls on ${ownLineNumbers(target.uncountedLines)} are not counted: they stand in a parameter default, a
          class field, or code that a compiler rewrites.`,
    ),
  ),
])

export const calls = section('Calls', [incomingCalls, outgoingCalls, recursionDepth, caveats])
