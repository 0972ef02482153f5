// Which values of a target are looked at, and which pairs of them are compared.
import type { Node } from 'oxc-parser'
import { MOST_PARAMETERS } from '../../../common/scales.ts'
import { contains } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import { bindingsOf } from '../../targets/bindings.ts'
import { parametersOf, returnTypeOf } from '../../targets/signature.ts'
import type { SourceFile } from '../../targets/source-file.ts'

const MOST_RELATED_PARAMETERS = 5

export interface VariableOutline {
  name: string
  role: 'parameter' | 'result'
  declaredType?: string
}

export interface ValueOutline {
  /** The result comes last. */
  variables: VariableOutline[]
  /** The identifier of each parameter among them. */
  bindings: Node[]
  relations: { left: number; right: number }[]
}

export function outlineValues(source: SourceFile, node: FunctionNode, mayHaveResult: boolean): ValueOutline {
  const parameters = parametersOf(source, node)
    .flatMap(({ pattern, type }) =>
      bindingsOf(pattern).map((binding) => {
        const isWhole = pattern.type === 'Identifier' || pattern.type === 'RestElement'
        const orMissing = 'optional' in pattern && pattern.optional ? ' | undefined' : ''
        return { binding, declaredType: isWhole && type ? type + orMissing : undefined }
      }),
    )
    .slice(0, MOST_PARAMETERS)
  const variables = parameters.map(({ binding, declaredType }): VariableOutline => ({
    name: binding.name,
    role: 'parameter',
    declaredType,
  }))
  const returnsValue =
    node.body!.type !== 'BlockStatement' ||
    contains(node.body!, (child) => child.type === 'ReturnStatement' && child.argument !== null)
  if (mayHaveResult && returnsValue)
    variables.push({ name: 'result', role: 'result', declaredType: returnTypeOf(source, node) })

  const related = [...variables.keys()].filter(
    (index) => index < MOST_RELATED_PARAMETERS || variables[index].role === 'result',
  )
  const relations = related.flatMap((right) =>
    related.flatMap((left) =>
      left < right && areComparable(variables[left], variables[right]) ? { left, right } : [],
    ),
  )
  return { variables, relations, bindings: parameters.map(({ binding }) => binding) }
}

/** Values of unlike declared types are not compared. */
function areComparable(first: VariableOutline, second: VariableOutline): boolean {
  const [left, right] = [first, second].map(({ declaredType }) => declaredType?.replace(/^Promise<(.*)>$/, '$1'))
  if (!left || !right || /\b(?:any|unknown)\b/.test(left + ' ' + right)) return true
  const alternatives = new Set(left.split(' | '))
  return right.split(' | ').some((type) => type !== 'undefined' && alternatives.has(type))
}
