import type { Node } from 'oxc-parser'
import { bindingsOf } from '../targets/bindings.ts'
import { parametersOf, returnTypeOf } from '../targets/signature.ts'
import { probe, PROBES, WATCHER } from './probes.ts'
import type { Scope } from './scope.ts'

const MOST_PARAMETERS = 12
const MOST_RELATED_PARAMETERS = 5

export interface PlannedVariable {
  name: string
  role: 'parameter' | 'result'
  declaredType?: string
}

export interface ValuePlan {
  variables: PlannedVariable[]
  relations: { left: number; right: number }[]
}

interface ValueHooks {
  onEntry: string
  onReturn: string
  /** A `finally` block can throw after a `return`, and the value is then no result. */
  onCatch: string
}

/** Has a target's parameters and result looked at. `returned` are the expressions that it returns. */
export function watchValues(scope: Scope, returned: Node[]): ValuePlan & ValueHooks {
  const { node, module } = scope
  const variables = parametersOf(module.source, node)
    .flatMap(({ pattern, type }) =>
      bindingsOf(pattern).map(({ name }): PlannedVariable => {
        const isWhole = pattern.type === 'Identifier' || pattern.type === 'RestElement'
        const orMissing = 'optional' in pattern && pattern.optional ? ' | undefined' : ''
        return { name, role: 'parameter', ...(isWhole && type && { declaredType: type + orMissing }) }
      }),
    )
    .slice(0, MOST_PARAMETERS)
  const related = variables.slice(0, MOST_RELATED_PARAMETERS)
  const relations: ValuePlan['relations'] = []
  const relate = (left: number, right: number, values: string): string =>
    `${probe('relation', relations.push({ left, right }) - 1)}.see(${values});`

  const look = (first: number, names: string[]): string => {
    const quickly = names.map((name, index) => `${probe('variable', first + index)}.see(${name});`).join(' ')
    return (
      quickly &&
      `${quickly} if (${WATCHER} !== void 0) ${PROBES}.target.inspect(${WATCHER}, ${first}, [${names.join(', ')}]);`
    )
  }
  const onEntry = [
    look(
      0,
      variables.map(({ name }) => name),
    ),
  ]
  related.forEach((second, right) => {
    related.slice(0, right).forEach((first, left) => {
      if (areComparable(first, second)) onEntry.push(relate(left, right, `${first.name}, ${second.name}`))
    })
  })

  const onReturn: string[] = []
  if (returned.length > 0) {
    const value = scope.variable('r')
    for (const expression of returned) scope.wrap(expression, 'role', ...scope.assignment(value, expression))
    const declaredType = returnTypeOf(module.source, node)
    const result: PlannedVariable = { name: 'result', role: 'result', ...(declaredType && { declaredType }) }
    const right = variables.push(result) - 1
    onReturn.push(look(right, [value]))
    related.forEach((parameter, left) => {
      if (areComparable(parameter, result)) {
        // A copy, since the body may assign to the parameter.
        onReturn.push(relate(left, right, `${scope.variable(`a${left}`, parameter.name)}, ${value}`))
      }
    })
  }
  const onCatch = returned.length > 0 ? `${scope.variable('r')} = void 0;` : ''
  return { variables, relations, onEntry: onEntry.join(' '), onReturn: onReturn.join(' '), onCatch }
}

/** Values of unlike declared types are not compared. */
function areComparable(first: PlannedVariable, second: PlannedVariable): boolean {
  const [left, right] = [first, second].map(({ declaredType }) => declaredType?.replace(/^Promise<(.*)>$/, '$1'))
  if (!left || !right || /\b(?:any|unknown)\b/.test(left + ' ' + right)) return true
  const alternatives = new Set(left.split(' | '))
  return right.split(' | ').some((type) => type !== 'undefined' && alternatives.has(type))
}
