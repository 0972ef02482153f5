// A slow and plain oracle. A call is an object of its parameters, with `return` for its result unless it threw.
import fc from 'fast-check'
import { between, variable } from '../support/profiles.ts'

export const MAPS = [new Map(), new Map()]

const source = fc.constantFrom(
  fc.integer({ min: 0, max: 3 }),
  fc.integer({ min: -4, max: -1 }),
  fc.integer({ min: -5000, max: 5000 }),
  fc.constantFrom(0.5, 2, 3, NaN, Infinity),
  fc.constant(7),
  fc.constantFrom('a', 'b'),
  fc.constantFrom('a', 'bc', 'bc', 'a', 'a', ''),
  fc.constantFrom(null, undefined, true),
  fc.constantFrom(...MAPS),
  fc.constantFrom([1], [1, 2]),
  fc.constantFrom(1, 'a'),
)

/** A variable is free, or equal to an earlier one, or no less than it. */
const follow = fc.constantFrom(
  (own) => own,
  (_, previous) => previous,
  (own, previous) => (typeof own === 'number' && typeof previous === 'number' ? previous + Math.abs(own) : own),
)

/** Lists of calls with the parameters `a`, `b` and `c`, some of which throw. */
export const callLists = fc
  .tuple(fc.tuple(source, source, source, source), fc.tuple(follow, follow, follow))
  .chain(([sources, follows]) =>
    fc.array(
      fc.tuple(fc.integer({ min: 0, max: 5 }), ...sources).map(([fate, a, ...own]) => {
        const b = follows[0](own[0], a)
        const c = follows[1](own[1], b)
        return { a, b, c, ...(fate > 0 && { return: follows[2](own[2], a) }) }
      }),
      { minLength: 10, maxLength: 18 },
    ),
  )

function kindOf(value) {
  if (value === null || typeof value === 'boolean' || Number.isNaN(value)) return String(value)
  if (typeof value !== 'number') return typeof value
  if (!Number.isFinite(value)) return 'infinite'
  return Number.isInteger(value) ? 'integer' : 'fraction'
}

function tally(keys) {
  const counts = {}
  for (const key of keys) counts[key] = (counts[key] ?? 0) + 1
  return counts
}

const extent = (numbers) => (numbers.length > 0 ? { min: Math.min(...numbers), max: Math.max(...numbers) } : undefined)

function observeVariable(name, values) {
  const finite = extent(values.filter(Number.isFinite))
  const objects = values.filter((value) => kindOf(value) === 'object')
  return variable(name === 'return' ? 'result' : name, tally(values.map(kindOf)), {
    numbers: finite && between(finite.min, finite.max),
    stringLengths: extent(values.filter((value) => typeof value === 'string').map((text) => text.length)),
    arrayLengths: extent(objects.filter(Array.isArray).map((array) => array.length)),
    classes: Object.entries(tally(objects.map((object) => object.constructor.name))).map(([name, count]) => ({
      name,
      count,
    })),
    constant: objects.length === 0 && values.every((value) => value === values[0]),
  })
}

function compare(left, right) {
  if (left === right) return 'equal'
  if (typeof left !== 'number' || typeof right !== 'number') return 'other'
  return left < right ? 'less' : left > right ? 'greater' : 'other'
}

/** The `values` of a profile of these calls. */
export function observe(calls) {
  const names = [...new Set(calls.flatMap(Object.keys))]
  const having = (...wanted) => calls.filter((call) => wanted.every((name) => name in call))
  return {
    variables: names.map((name) =>
      observeVariable(
        name,
        having(name).map((call) => call[name]),
      ),
    ),
    relations: names.flatMap((a, left) =>
      names.slice(left + 1).map((b) => ({
        left,
        right: names.indexOf(b),
        less: 0,
        equal: 0,
        greater: 0,
        other: 0,
        ...tally(having(a, b).map((call) => compare(call[a], call[b]))),
      })),
    ),
  }
}

export function holds(invariant, call) {
  if (!(invariant.variable in call)) return true
  const value = call[invariant.variable]
  const other = call[invariant.other]
  const isOf = (container) => (container === 'array' ? Array.isArray(value) : typeof value === 'string')
  switch (invariant.kind) {
    case 'equal':
      return invariant.others.every((name) => !(name in call) || call[name] === value)
    case 'constant':
      return invariant.value === undefined || invariant.value === (value === '' ? "''" : String(value))
    case 'order':
      if (!(invariant.other in call)) return true
      return { '<': value < other, '≤': value <= other, '>': value > other, '≥': value >= other }[invariant.comparison]
    case 'never':
      return !invariant.values.includes(kindOf(value))
    case 'type':
      return invariant.type === (value === null ? 'null' : typeof value)
    case 'class':
      return value.constructor.name === invariant.name
    case 'integer':
      return Number.isInteger(value)
    case 'sign':
      return { positive: value > 0, 'non-negative': value >= 0, negative: value < 0, 'non-positive': value <= 0 }[
        invariant.sign
      ]
    case 'length':
      return isOf(invariant.of) && value.length === invariant.length
    case 'non-empty':
      return isOf(invariant.of) && value.length > 0
  }
}
