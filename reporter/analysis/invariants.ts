// What held on every call, in the manner of Daikon: test each candidate against the tallies, then drop the implied.
import type { Relation, Target, Variable } from '../profile/model.ts'
import { declaredAlternatives, declaresClass, typeOfDeclared } from './declared-types.ts'

/** Below this many observations, a pattern is as likely to be chance. */
export const FEWEST_OBSERVATIONS = 10

/** What invariants call the result. It is a reserved word, since a parameter can be named `result` too. */
export const RESULT = 'return'

export type ValueType =
  | 'undefined'
  | 'null'
  | 'boolean'
  | 'number'
  | 'string'
  | 'bigint'
  | 'symbol'
  | 'function'
  | 'object'

export type Comparison = '<' | '≤' | '>' | '≥'

type Claim =
  /** `variable` and all `others` were `===`. Nothing more is said of the others, unless they were seen more often. */
  | { kind: 'equal'; others: string[] }
  /** `value` is source text, and absent where the value is hidden. */
  | { kind: 'constant'; value?: string }
  | { kind: 'order'; comparison: Comparison; other: string }
  /** Never `null` or `undefined`: those of the two that the declared type allows. */
  | { kind: 'never'; values: ('null' | 'undefined')[] }
  | { kind: 'type'; type: ValueType }
  /** Every value was an object with this very class, not a subclass. */
  | { kind: 'class'; name: string }
  | { kind: 'integer' }
  | { kind: 'sign'; sign: 'positive' | 'non-negative' | 'negative' | 'non-positive' }
  | { kind: 'length'; of: 'string' | 'array'; length: number }
  | { kind: 'non-empty'; of: 'string' | 'array' }

/** A claim that involves the result is about the calls that returned. `observations` is how many it held on. */
export type Invariant = Claim & { variable: string; observations: number }

type Kind = Variable['kinds'][number]['kind']

const TYPE_OF_KIND: Partial<Record<Kind, ValueType>> = {
  true: 'boolean',
  false: 'boolean',
  integer: 'number',
  fraction: 'number',
  NaN: 'number',
  infinite: 'number',
}

/** The most telling first. */
const RANK: Invariant['kind'][] = [
  'constant',
  'equal',
  'order',
  'never',
  'length',
  'class',
  'type',
  'non-empty',
  'integer',
  'sign',
]

export function nameOf({ name, role }: Variable): string {
  return role === 'result' ? RESULT : name
}

/** By convention, the function takes it only to fit a signature. */
export function isUnused(name: string): boolean {
  return name.startsWith('_')
}

export function typeOfKind(kind: Kind): ValueType {
  return TYPE_OF_KIND[kind] ?? (kind as ValueType)
}

export function countOf(variable: Variable, ...kinds: Kind[]): number {
  return variable.kinds.reduce((total, each) => total + (kinds.includes(each.kind) ? each.count : 0), 0)
}

/** The invariants that tell something: none follows from another, or from a declared type. Most telling first. */
export function inferInvariants(target: Pick<Target, 'values'>): Invariant[] {
  const { variables } = target.values
  const relations = target.values.relations.filter((relation) => pairsSeen(relation) >= FEWEST_OBSERVATIONS)
  const leaders = leadersOfEqualVariables(variables, relations)
  const invariants: Invariant[] = []

  variables.forEach((variable, index) => {
    if (leaders[index] !== index || variable.seen < FEWEST_OBSERVATIONS) return
    const followers = variables.filter((_, other) => other !== index && leaders[other] === index)
    if (followers.length > 0) {
      invariants.push({
        kind: 'equal',
        variable: nameOf(variable),
        others: followers.map(nameOf),
        observations: Math.min(...followers.map((follower) => follower.seen)),
      })
    }
    for (const claim of claimsOn(variable)) {
      invariants.push({ ...claim, variable: nameOf(variable), observations: variable.seen })
    }
  })

  const betweenLeaders = relations.filter(({ left, right }) => leaders[left] === left && leaders[right] === right)
  invariants.push(...orders(variables, betweenLeaders))
  return invariants.sort((a, b) => RANK.indexOf(a.kind) - RANK.indexOf(b.kind))
}

/**
 * Whether it adds to a table of the types and lengths seen. A type is news only against a written one that allows
 * more, and a result that was never empty points to no missing test.
 */
export function addsToTypesSeen(invariant: Invariant, { values }: Pick<Target, 'values'>): boolean {
  if (isUnused(invariant.variable)) return false
  if (invariant.kind === 'non-empty') return invariant.variable !== RESULT
  if (invariant.kind !== 'type' && invariant.kind !== 'class' && invariant.kind !== 'never') return true
  return values.variables.some((each) => nameOf(each) === invariant.variable && each.declaredType !== undefined)
}

function pairsSeen({ less, equal, greater, other }: Relation): number {
  return less + equal + greater + other
}

/**
 * For each variable, the first one that it always equalled. Equality with the result holds only on the calls that
 * returned, so the result never leads and never joins two parameters. Variables that were only ever absent are not
 * grouped: that two optional parameters were both left out says nothing about how they relate.
 */
function leadersOfEqualVariables(variables: Variable[], relations: Relation[]): number[] {
  const leaders = variables.map((_, index) => index)
  for (const relation of relations) {
    if (relation.equal < pairsSeen(relation)) continue
    const [leader, follower] = [relation.left, relation.right].sort(
      (a, b) => Number(variables[a].role === 'result') - Number(variables[b].role === 'result') || a - b,
    )
    if (countOf(variables[follower], 'undefined', 'null') === variables[follower].seen) continue
    if (leaders[follower] === follower || leader < leaders[follower]) leaders[follower] = leader
  }
  return leaders
}

function claimsOn(variable: Variable): Claim[] {
  const declared = declaredAlternatives(variable)
  const value = constantValue(variable)
  if (value !== undefined || variable.constant) {
    const nothingElseAllowed =
      declared?.length === 1 && /^(void|undefined|null|true|false|[\d'"`-].*)$/.test(declared[0])
    const returnsNothing = variable.role === 'result' && value === 'undefined' && !declared
    return nothingElseAllowed || returnsNothing ? [] : [{ kind: 'constant', ...(value && { value }) }]
  }
  return [...typeClaims(variable, declared), ...numberClaims(variable), ...lengthClaims(variable, declared)]
}

function constantValue(variable: Variable): string | undefined {
  const sole = (['undefined', 'null', 'true', 'false', 'NaN'] as const).find(
    (kind) => countOf(variable, kind) === variable.seen,
  )
  if (sole) return sole
  const { numbers } = variable
  const allFinite = countOf(variable, 'integer', 'fraction') === variable.seen
  if (allFinite && numbers && numbers.min === numbers.max) return String(numbers.min)
  if (countOf(variable, 'string') === variable.seen && variable.stringLengths?.max === 0) return "''"
  return variable.constant ? variable.samples[0] : undefined
}

function typeClaims(variable: Variable, declared: string[] | undefined): Claim[] {
  const types = new Set(variable.kinds.filter(({ count }) => count > 0).map(({ kind }) => typeOfKind(kind)))
  const nullish = ['null', 'undefined'] as const
  const missing = nullish.filter((value) => !types.has(value))
  const present = declared?.filter((member) => member !== 'null' && member !== 'undefined')
  const [firstType] = types
  const openToOtherTypes = !present || new Set(present.map((member) => typeOfDeclared(member, firstType))).size > 1

  const [soleClass] = variable.classes
  if (soleClass?.count === variable.seen && soleClass.name !== 'Object') {
    const alreadyDeclared = present?.length === 1 && declaresClass(present[0], soleClass.name)
    if (!alreadyDeclared) return [{ kind: 'class', name: soleClass.name }]
  }
  if (types.size === 1 && openToOtherTypes) {
    const saidByInteger = countOf(variable, 'integer') === variable.seen
    return saidByInteger ? [] : [{ kind: 'type', type: firstType }]
  }
  const values = declared ? missing.filter((value) => declared.includes(value)) : missing.length === 2 ? missing : []
  return values.length > 0 ? [{ kind: 'never', values }] : []
}

function numberClaims(variable: Variable): Claim[] {
  const { numbers, seen } = variable
  if (!numbers || countOf(variable, 'integer', 'fraction') < seen) return []
  const claims: Claim[] = countOf(variable, 'integer') === seen ? [{ kind: 'integer' }] : []
  if (numbers.min >= 0) claims.push({ kind: 'sign', sign: numbers.min > 0 ? 'positive' : 'non-negative' })
  else if (numbers.max <= 0) claims.push({ kind: 'sign', sign: numbers.max < 0 ? 'negative' : 'non-positive' })
  return claims
}

function lengthClaims(variable: Variable, declared: string[] | undefined): Claim[] {
  const arrays = variable.classes.find(({ name }) => name === 'Array')?.count
  const of = countOf(variable, 'string') === variable.seen ? 'string' : arrays === variable.seen ? 'array' : undefined
  const lengths = of === 'string' ? variable.stringLengths : variable.arrayLengths
  const fixedByType = declared?.every((member) => /^(readonly\s+)?[['"]/.test(member))
  if (!of || !lengths || fixedByType) return []
  if (lengths.min === lengths.max) return [{ kind: 'length', of, length: lengths.min }]
  // An alias may well be a union of words, none of which is empty.
  const mayBeEmpty = declared?.some((member) => /^string$|\[]$|^(?:Readonly)?Array</.test(member)) ?? true
  return lengths.min > 0 && mayBeEmpty ? [{ kind: 'non-empty', of }] : []
}

interface Order {
  lower: Variable
  upper: Variable
  strict: boolean
  observations: number
}

/**
 * Orders between numbers, less those that follow from the two ranges alone or from two other orders. Among many
 * numbers, two that never met are likely to be unrelated, like an index and a price, so they are left out too.
 */
function orders(variables: Variable[], relations: Relation[]): Invariant[] {
  const manyNumbers = variables.filter(({ numbers }) => numbers).length > 3
  const held = relations.flatMap((relation): Order[] => {
    const { less, equal, greater, other } = relation
    if (other > 0 || less > 0 === greater > 0 || (manyNumbers && equal === 0)) return []
    const [lower, upper] = (less > 0 ? [relation.left, relation.right] : [relation.right, relation.left]).map(
      (index) => variables[index],
    )
    const allNumbers = [lower, upper].every((each) => countOf(each, 'integer', 'fraction', 'infinite') === each.seen)
    const rangesApart = lower.numbers && upper.numbers && lower.numbers.max <= upper.numbers.min
    return allNumbers && !rangesApart ? [{ lower, upper, strict: equal === 0, observations: pairsSeen(relation) }] : []
  })
  const implied = (order: Order): boolean =>
    held.some(
      (first) =>
        first.lower === order.lower &&
        first.observations >= order.observations &&
        held.some(
          (second) =>
            second.lower === first.upper &&
            second.upper === order.upper &&
            (first.strict || second.strict || !order.strict),
        ),
    )
  return held
    .filter((order) => !implied(order))
    .map(({ lower, upper, strict, observations }) =>
      upper.role === 'result'
        ? { kind: 'order', variable: nameOf(upper), comparison: strict ? '>' : '≥', other: nameOf(lower), observations }
        : {
            kind: 'order',
            variable: nameOf(lower),
            comparison: strict ? '<' : '≤',
            other: nameOf(upper),
            observations,
          },
    )
}
