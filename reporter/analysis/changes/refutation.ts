import type { Relation, Target, Variable } from '../../profile/model.ts'
import { countOf, type Invariant, nameOf, typeOfKind } from '../invariants.ts'

/**
 * Whether these values hold a counter-example. That an invariant is no longer listed proves nothing: it may follow
 * from a stronger one, or rest on too few calls, or on a sample.
 */
export function refutes(values: Target['values'], invariant: Invariant): boolean {
  const variable = values.variables.find((each) => nameOf(each) === invariant.variable)
  if (!variable || variable.seen === 0) return false
  const { numbers, seen } = variable
  const notAll = (...kinds: Variable['kinds'][number]['kind'][]): boolean => countOf(variable, ...kinds) < seen

  switch (invariant.kind) {
    case 'equal':
      return invariant.others.some((name) => {
        const relation = relationOf(values, invariant.variable, name)
        return relation !== undefined && relation.less + relation.greater + relation.other > 0
      })
    case 'order': {
      const relation = relationOf(values, invariant.variable, invariant.other)
      if (!relation) return false
      const { less, equal, greater, other } = relation
      return other + { '<': equal + greater, '≤': greater, '>': equal + less, '≥': less }[invariant.comparison] > 0
    }
    case 'constant':
      return varies(variable) || (invariant.value !== undefined && !mayAlwaysBe(variable, invariant.value))
    case 'never':
      return countOf(variable, ...invariant.values) > 0
    case 'type':
      return variable.kinds.some(({ kind, count }) => count > 0 && typeOfKind(kind) !== invariant.type)
    case 'class':
      return notAll('object') || variable.classes.some(({ name }) => name !== invariant.name)
    case 'integer':
      return notAll('integer')
    case 'sign': {
      if (!numbers || notAll('integer', 'fraction')) return true
      const { min, max } = numbers
      return { positive: min <= 0, 'non-negative': min < 0, negative: max >= 0, 'non-positive': max > 0 }[
        invariant.sign
      ]
    }
    case 'length':
    case 'non-empty': {
      const isString = invariant.of === 'string'
      if (notAll(isString ? 'string' : 'object')) return true
      const lengths = isString ? variable.stringLengths : variable.arrayLengths
      if (!lengths) return variable.classes.length > 0
      if (invariant.kind === 'non-empty') return lengths.min === 0
      return lengths.min !== invariant.length || lengths.max !== invariant.length
    }
  }
}

/** With `left` as its left side. */
function relationOf({ variables, relations }: Target['values'], left: string, right: string): Relation | undefined {
  for (const relation of relations) {
    const [first, second] = [nameOf(variables[relation.left]), nameOf(variables[relation.right])]
    if (first === left && second === right) return relation
    if (first === right && second === left) return { ...relation, less: relation.greater, greater: relation.less }
  }
  return undefined
}

/** `constant` is also false where hidden values could not be compared, so it cannot be used here. */
function varies({ kinds, numbers, stringLengths }: Variable): boolean {
  if (kinds.filter(({ count }) => count > 0).length > 1) return true
  if (stringLengths && stringLengths.min < stringLengths.max) return true
  return numbers !== undefined && numbers.min < numbers.max && !(numbers.minRounded && numbers.maxRounded)
}

function mayAlwaysBe(variable: Variable, literal: string): boolean {
  if (literal === "''") return variable.stringLengths?.max === 0
  const number = Number(literal)
  const { numbers, kinds } = variable
  if (Number.isNaN(number)) return kinds.some(({ kind, count }) => count > 0 && kind === literal)
  return numbers !== undefined && numbers.min <= number && number <= numbers.max
}
