import type { Node } from 'oxc-parser'
import type { LeftValue, Value } from '../../protocol/hooks.ts'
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

  const onEntry = [look(0, parameters)]
  const onReturn = result ? [look(bindings.length, [result])] : []
  relations.forEach(({ left, right }, index) => {
    const [first, second] = [parameters[left], parameters[right]]
    const see = (one: string, other: Code<Value>): string =>
      `${call(member(PROBES, `r${index}`), 'see', code<LeftValue>(one), other)};`
    if (first && second) onEntry.push(see(first, second))
    // A copy, since the body may assign to the parameter.
    else if (first && right === bindings.length) onReturn.push(see(body.variable(`a${left}`, first), result!))
  })
  return { onEntry: onEntry.join(' '), onReturn: onReturn.join(' '), forgetResult: result ? `${result} = void 0;` : '' }
}

function look(first: number, values: (Code<Value> | undefined)[]): string {
  const quickly = values.map((value, index) =>
    value ? `${call(member(PROBES, `v${first + index}`), 'see', value)};` : '',
  )
  if (values.length === 0 || values.includes(undefined)) return quickly.join(' ')
  const closely = call(member(PROBES, 'target'), 'inspect', STOPWATCH, literal(first), code(`[${values.join(', ')}]`))
  return `${quickly.join(' ')} if (${STOPWATCH} !== void 0) ${closely};`
}
