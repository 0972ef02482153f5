import { MOST_PARAMETERS } from '../../common/scales.ts'
import type { TargetFacts } from '../analysis/facts.ts'
import { addsToTypesSeen, countOf, nameOf } from '../analysis/invariants.ts'
import { rankBy, sumOf } from '../analysis/ranking.ts'
import { choose, code, list, paragraph, type Phrase, say, section, when, words } from '../framework/index.ts'
import type { Variable } from '../profile/model.ts'
import { shortTable } from './phrases/charts.ts'
import { invariantClauses, variableName } from './phrases/invariants.ts'
import { aFew, quotedSource } from './phrases/mentions.ts'
import { counted, digits, howMany, percent, plural } from './wording.ts'

const MOST_CLAUSES = 5
const MOST_SAMPLES = 3

const clauses = ({ invariants, target, complete }: TargetFacts): Phrase[] =>
  invariantClauses(
    invariants.filter((invariant) => addsToTypesSeen(invariant, target)),
    complete,
  ).slice(0, MOST_CLAUSES)

const overTheCalls = ({ target, exact }: TargetFacts): string =>
  `Over the ${counted(target.calls, 'call')} ${exact ? 'in these tests' : 'that were recorded'}`

const held = paragraph<TargetFacts>('invariants', [
  choose('things that always held', (facts) => howMany(clauses(facts).length), {
    none: [],
    one: say((facts) => words`${overTheCalls(facts)}, ${clauses(facts)}.`),
    several: say((facts) => [`${overTheCalls(facts)}:`, list(clauses(facts))]),
  }),
])

/** `integer`, or `integer (80%) and undefined (20%)`. */
function typesSeen(variable: Variable): Phrase {
  const { kinds, classes, seen } = variable
  const objects = countOf(variable, 'object')
  // A sample gives examples of classes, and no shares.
  const sampled = sumOf(classes, ({ count }) => count) < objects
  const commonest = rankBy(classes, ({ count }) => count).items
  const examples = commonest.some(({ name }) => name !== 'Object') && [
    ' such as ',
    aFew(commonest, ({ name }) => code(name)),
  ]
  const types = kinds.flatMap(({ kind, count }): { name: Phrase; count: number }[] => {
    if (kind === 'object' && !sampled) return classes.map((each) => ({ name: code(each.name), count: each.count }))
    if (kind === 'object') return [{ name: ['object', examples], count }]
    return [{ name: ['undefined', 'null', 'true', 'false', 'NaN'].includes(kind) ? code(kind) : kind, count }]
  })
  const { items } = rankBy(types, ({ count }) => count)
  return aFew(items, ({ name, count }) => [name, items.length > 1 && ` (${percent(count, seen)})`])
}

function number(value: number): string {
  const power = /^(-?)1e\+(9|\d\d+)$/.exec(value.toExponential())
  if (power) return `${power[1]}10^${power[2]}`
  const isShort = Number.isInteger(value) || Number(value.toPrecision(6)) === value
  return isShort ? digits(value) : `about ${digits(Number(value.toPrecision(3)))}`
}

function numberRange({ min, max, minRounded, maxRounded }: NonNullable<Variable['numbers']>): string {
  if (min === max) return number(min)
  if (minRounded && maxRounded) return `between ${number(min)} and ${number(max)}`
  return `${minRounded ? 'no less than ' : ''}${number(min)} to ${maxRounded ? 'at most ' : ''}${number(max)}`
}

function lengthRange({ min, max }: { min: number; max: number }, unit: string): string {
  return `${min < max ? `${digits(min)} to ` : ''}${digits(max)} ${plural(min < max ? 2 : max, unit)}`
}

function ranges(variable: Variable): Phrase[] {
  const { numbers, stringLengths, arrayLengths, classes, samples } = variable
  const sampled = sumOf(classes, ({ count }) => count) < countOf(variable, 'object')
  const parts = [
    numbers && numberRange(numbers),
    stringLengths && lengthRange(stringLengths, 'character'),
    arrayLengths && `${lengthRange(arrayLengths, 'item')}${sampled ? ' in a sample' : ''}`,
    samples.length > 0 && ['for example ', aFew(samples.slice(0, MOST_SAMPLES), quotedSource)],
  ].filter(Boolean)
  return parts.map((part, index) => [index > 0 && '; ', part])
}

/** Beside a written type, "a function" or "a plain object" is no news. Nor is a result that was always `undefined`. */
function isWorthARow(variable: Variable): boolean {
  const { seen, role, classes, declaredType = 'unknown' } = variable
  const always = (kind: 'undefined' | 'function' | 'object'): boolean => countOf(variable, kind) === seen
  if (seen === 0 || (role === 'result' && always('undefined'))) return false
  const isBland = always('function') || (always('object') && classes.every(({ name }) => name === 'Object'))
  return !isBland || declaredType === 'unknown' || declaredType === 'any'
}

const worthARow = ({ target }: TargetFacts): Variable[] => target.values.variables.filter(isWorthARow)

const seen = paragraph<TargetFacts>('values seen', [
  when(
    'has values',
    (facts) => worthARow(facts).length > 0,
    say((facts) => {
      const items = worthARow(facts)
      const width = items.some((variable) => ranges(variable).length > 0) ? 3 : 2
      return shortTable({
        columns: ['Value', 'Seen as', 'Range'].slice(0, width),
        items,
        row: (variable) => [variableName(nameOf(variable)), typesSeen(variable), ranges(variable)].slice(0, width),
      })
    }),
  ),
])

const unwatched = paragraph<TargetFacts>('values not watched', [
  when(
    'has the most parameters',
    ({ target }) =>
      target.values.variables.filter(({ role, seen }) => role === 'parameter' && seen > 0).length >= MOST_PARAMETERS,
    say(`Only the first ${MOST_PARAMETERS} parameters of a function are watched.`),
  ),
])

export const values = section('Values', [held, seen, unwatched])
