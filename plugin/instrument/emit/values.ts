import type { Node } from 'oxc-parser'
import type { LeftValue, Value } from '../../protocol/hooks.ts'
import { lastName, walk } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import type { ValueOutline } from '../analyse/values.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, code, literal, member } from './code.ts'
import type { Code } from './code.ts'
import { PROBES, STOPWATCH } from './variables.ts'

export interface ValueHooks {
  onEntry: string
  onReturn: string
  /** A `finally` block can throw after a `return`, and the value is then no result. */
  forgetResult: string
}

/** Has a target's parameters and result looked at. `returned` are the expressions that it returns. */
export function watchValues(body: BodyEditor, outline: ValueOutline, returned: Node[]): ValueHooks {
  const { bindings, relations, variables } = outline
  // A compiler may have moved a pattern into the body. Its names are then not seen.
  const parameters = bindings.map((binding) => {
    const found = body.module.placement.pairs.compiledOf(binding)
    const isParameter = found?.type === 'Identifier' && body.fn.start <= found.start && found.end <= body.fn.body!.start
    return isParameter ? code<Value>(found.name) : undefined
  })
  const result = variables.length > bindings.length ? body.variable<Value>('r') : undefined
  for (const expression of result ? returned : []) body.wrap(expression, 'role', body.keep(result!, expression))

  const assigned = assignedNames(body.fn)
  const onEntry = [look(0, parameters)]
  const onReturn = result ? [look(bindings.length, [result])] : []
  relations.forEach(({ left, right }, index) => {
    const [first, second] = [parameters[left], parameters[right]]
    const see = (one: string, other: Code<Value>): string =>
      `${call(member(PROBES, `r${index}`), 'see', code<LeftValue>(one), other)};`
    if (first && second) onEntry.push(see(first, second))
    else if (first && right === bindings.length)
      onReturn.push(see(assigned.has(first) ? body.variable(`a${left}`, first) : first, result!))
  })
  return { onEntry: onEntry.join(' '), onReturn: onReturn.join(' '), forgetResult: result ? `${result} = void 0;` : '' }
}

/** Any name that may be given another value in a function. Such a parameter needs a copy, which makes the frame larger. */
function assignedNames(fn: FunctionNode): Set<string | undefined> {
  const names = new Set<string | undefined>()
  const addAll = (root: Node): void => walk(root, (node) => void names.add(lastName(node)))
  walk(fn.body!, (node) => {
    if (node.type === 'UpdateExpression') addAll(node.argument)
    else if (/^(?:AssignmentExpression|For(?:In|Of)Statement)$/.test(node.type) && 'left' in node) addAll(node.left)
    else if ('id' in node && node.id) addAll(node.id)
    else if (node.type === 'Identifier' && node.name === 'eval') fn.params.forEach(addAll)
  })
  return names
}

function look(first: number, values: (Code<Value> | undefined)[]): string {
  const quickly = values.map((value, index) =>
    value ? `${call(member(PROBES, `v${first + index}`), 'see', value)};` : '',
  )
  if (values.length === 0 || values.includes(undefined)) return quickly.join(' ')
  const closely = call(member(PROBES, 'target'), 'inspect', STOPWATCH, literal(first), code(`[${values.join(', ')}]`))
  return `${quickly.join(' ')} if (${STOPWATCH} !== void 0) ${closely};`
}
