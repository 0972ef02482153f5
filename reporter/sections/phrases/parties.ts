// Who made a target's calls, or received them. Callers and callees are told with the same sentences.
import type { Group, Home, Party } from '../../analysis/calls.ts'
import type { TargetFacts } from '../../analysis/facts.ts'
import { choose, code, given, type Phrase, say, type Steps, when, words } from '../../framework/index.ts'
import { counted, digits, numeral, series } from '../wording.ts'
import { opensTable, share } from './charts.ts'
import { callShare, type Direction, incoming, outgoing } from './directions.ts'
import { aFew, lineNumbers, mention, mentionInTable, MOST_NAMED, ownLineNumbers, ownLines } from './mentions.ts'
import { mostOften } from './most-often.ts'

/** The callers or the callees, and the words that go with them. */
interface Side {
  direction: Direction
  group: (facts: TargetFacts) => Group
  verb: string
  preposition: string
  noun: string
  tableTitle: string
}

export const callers: Side = {
  direction: incoming,
  group: ({ calls }) => calls.callers,
  verb: 'came',
  preposition: 'from',
  noun: 'caller',
  tableTitle: 'Method Callers',
}

export const callees: Side = {
  direction: outgoing,
  group: ({ calls }) => calls.callees,
  verb: 'went',
  preposition: 'to',
  noun: 'function',
  tableTitle: 'Called Methods',
}

export function partyTable(side: Side, parties: Party[], facts: TargetFacts): Phrase {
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
export function parties(side: Side): Steps<TargetFacts> {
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
export function theOthers({ direction, group }: Side): Steps<TargetFacts> {
  return say((facts) => {
    const { total } = group(facts)
    const number = direction.isEstimate(facts, false) ? `${digits(total)} or so` : digits(total)
    const text = total === 1 ? 'call' : `${number} calls`
    return ['The other ', share({ value: total, total: direction.total(facts), text, color: direction.color })]
  })
}
