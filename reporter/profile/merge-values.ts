import type { Relation, Target, Variable } from './model.ts'
import { examples, group, least, most, mostFirst, sum, zip } from './rows.ts'

type Values = Target['values']
type Range = Variable['stringLengths']

export function mergeValues(parts: Values[]): Values {
  return {
    variables: zip(parts, 'variables').map(mergeVariable),
    relations: group(parts, 'relations', ({ left, right }) => left * 2 ** 16 + right).map(mergeRelation),
  }
}

function mergeVariable(rows: Variable[]): Variable {
  const [{ name, role, declaredType }] = rows
  const kinds = group(rows, 'kinds', ({ kind }) => kind).map((same) => ({
    kind: same[0].kind,
    count: sum(same, 'count'),
  }))
  const classes = group(rows, 'classes', (row) => row.name).map((same) => ({
    name: same[0].name,
    count: sum(same, 'count'),
  }))
  const merged: Variable = {
    name,
    role,
    declaredType,
    seen: sum(rows, 'seen'),
    kinds: mostFirst(kinds, 'count'),
    numbers: mergeNumbers(rows.flatMap((row) => row.numbers ?? [])),
    stringLengths: mergeRanges(rows.flatMap((row) => row.stringLengths ?? [])),
    constant: false,
    classes: mostFirst(classes, 'count'),
    arrayLengths: mergeRanges(rows.flatMap((row) => row.arrayLengths ?? [])),
    samples: examples(rows, 'samples', (sample) => sample),
  }
  const witnesses = rows.filter((row) => row.seen > 0)
  merged.constant = witnesses.every((row) => row.constant) && (witnesses.length === 1 || showsOneValue(merged))
  return merged
}

function showsOneValue({ kinds, numbers, stringLengths }: Variable): boolean {
  if (kinds.length !== 1) return false
  const [{ kind }] = kinds
  if (kind === 'string') return stringLengths?.max === 0
  if (kind === 'integer' || kind === 'fraction') {
    return numbers !== undefined && numbers.min === numbers.max && !numbers.minRounded && !numbers.maxRounded
  }
  return ['undefined', 'null', 'true', 'false'].includes(kind)
}

function mergeRanges(ranges: NonNullable<Range>[]): Range {
  return ranges.length > 0 ? { min: least(ranges, 'min'), max: most(ranges, 'max') } : undefined
}

function mergeNumbers(bounds: NonNullable<Variable['numbers']>[]): Variable['numbers'] {
  const range = mergeRanges(bounds)
  return (
    range && {
      ...range,
      // A bound is exact as soon as one part really saw that number.
      minRounded: bounds.every(({ min, minRounded }) => minRounded || min !== range.min),
      maxRounded: bounds.every(({ max, maxRounded }) => maxRounded || max !== range.max),
    }
  )
}

function mergeRelation(rows: Relation[]): Relation {
  const [{ left, right }] = rows
  return {
    left,
    right,
    less: sum(rows, 'less'),
    equal: sum(rows, 'equal'),
    greater: sum(rows, 'greater'),
    other: sum(rows, 'other'),
  }
}
