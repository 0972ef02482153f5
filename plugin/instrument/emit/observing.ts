// The hooks through which a body tells the observer of each execution. A run that does not observe has none of them.
import type { Node } from 'oxc-parser'
import type { ExecutionHooks, Value } from '../../protocol/hooks.ts'
import type { ObservedFunction } from '../../protocol/observing.ts'
import { closest, contains, isFunction, lastName, parentOf } from '../../targets/ast.ts'
import { isPart } from '../../targets/functions.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { BodyEditor } from './body-editor.ts'
import { assign, call, code, hole, literal, member } from './code.ts'
import type { Code } from './code.ts'
import type { Shell } from './shell.ts'
import { ERROR, executionOf, PROBES, RESUMABLE, STOPWATCH } from './variables.ts'
import { editVisits } from './visits.ts'

/** What these call later has nothing on the stack, and no promise, to say what led to it. */
const SCHEDULES =
  /^(?:set(?:Timeout|Interval|Immediate)|queueMicrotask|nextTick|request(?:AnimationFrame|IdleCallback))$/

const NOTHING = code<Value>('void 0')

/** Edits the inside of an observed body, and gives a function that adds the observer to its shell. */
export function observeBody(body: BodyEditor, returned: Node[]): (shell: Shell) => Shell {
  const { fn, placed, module } = body
  const execution = executionOf(fn)
  const { names, values } = parametersOf(body)
  const points = module.placement.outline.observes === 'everything' ? editVisits(body, execution) : []
  module.bodies[body.index].observed = { ...describe(body, placed.entry!), parameters: names, points }

  for (const value of returned) body.wrap(value, 'header', call(execution, 'returns', hole()))
  for (const node of body.nodes) {
    if (node.type !== 'YieldExpression' || node.delegate) continue
    // `editSuspensions` puts its own hook around the value, and makes one up where there is none.
    if (node.argument) body.wrap(node.argument, 'count', call(execution, 'yields', hole()))
    else body.wrap(node, 'count', `(${call(execution, 'yields', NOTHING)}, ${hole()})`)
  }

  const isConstructor = fn.parent?.type === 'MethodDefinition' && fn.parent.kind === 'constructor'
  const receiver = isConstructor || fn.type === 'ArrowFunctionExpression' ? NOTHING : code<Value>('this')
  const enter = call(PROBES, 'observe', receiver, code<Value[]>(`[${values.join(', ')}]`), schedulerOf(body))
  const [threw, value] = [member(execution, 'threw'), member(execution, 'value')]
  const givesItself = isConstructor ? `if (${value} === void 0 && !${threw}) ${value} = this;` : ''
  return (shell) => ({
    // It starts first, so that a trace finds it running.
    prepare: `${shell.prepare ?? ''} var ${assign(execution, enter)}${body.keepsState ? '' : `, ${STOPWATCH}`};`,
    declarations: shell.declarations,
    onEntry: `${body.isResumable ? `${assign(member(execution, 'counted'), RESUMABLE)};` : ''} ${shell.onEntry}`,
    onThrow: `${assign(threw, literal<boolean>(true))}; ${assign(value, ERROR)}; ${shell.onThrow}`,
    onExit: `${shell.onExit} ${givesItself} ${call(execution, 'exit')};`,
  })
}

function describe({ module, fn }: BodyEditor, entry: SourceFunction): Omit<ObservedFunction, 'parameters' | 'points'> {
  const { source } = module.placement.outline
  let whole = entry
  while (isPart(whole) && whole.parent) whole = whole.parent
  const identify = ({ id, name, start }: SourceFunction): NonNullable<ObservedFunction['partOf']> => ({
    id,
    name,
    file: source.file,
    line: lineAt(source, start),
  })
  return {
    ...identify(entry),
    lastLine: lineAt(source, entry.end),
    generator: fn.generator,
    partOf: whole === entry ? undefined : identify(whole),
  }
}

function parametersOf({ fn }: BodyEditor): { names: string[]; values: string[] } {
  const usesArguments = (node: Node): boolean => node.type === 'Identifier' && node.name === 'arguments'
  if (fn.params.length === 0 && fn.type !== 'ArrowFunctionExpression' && contains(fn.body!, usesArguments)) {
    return { names: ['...arguments'], values: ['arguments'] }
  }
  return { names: fn.params.map(nameOf), values: fn.params.map(valueOf) }
}

function nameOf(pattern: Node): string {
  if (pattern.type === 'AssignmentPattern') return nameOf(pattern.left)
  if (pattern.type === 'RestElement') return `...${nameOf(pattern.argument)}`
  return pattern.type === 'Identifier' ? pattern.name : ''
}

/** An arrow function has no `arguments`, so a pattern's value is built again from what it bound. */
function valueOf(pattern: Node | null): string {
  const spread = (part: Node | null): string => (part?.type === 'RestElement' ? '...' : '') + valueOf(part)
  switch (pattern?.type) {
    case 'Identifier':
      return pattern.name
    case 'AssignmentPattern':
      return valueOf(pattern.left)
    case 'RestElement':
      return valueOf(pattern.argument)
    case 'ArrayPattern':
      return `[${pattern.elements.map(spread).join(', ')}]`
    case 'ObjectPattern': {
      const members = pattern.properties.flatMap((part) => {
        if (part.type === 'RestElement') return spread(part)
        const key = part.key.type === 'Literal' ? String(part.key.value) : !part.computed && lastName(part.key)
        return key ? `[${JSON.stringify(key)}]: ${valueOf(part.value)}` : []
      })
      return `{ ${members.join(', ')} }`
    }
    default:
      return NOTHING
  }
}

/** The execution of the function around a timer's callback. */
function schedulerOf({ fn, module }: BodyEditor): Code<ExecutionHooks> | undefined {
  const taker = parentOf(fn)
  const outer = closest(fn, isFunction)
  if (taker?.type !== 'CallExpression' || !SCHEDULES.test(lastName(taker.callee) ?? '')) return undefined
  const isInReach = outer && isFunction(outer) && outer.body!.start <= fn.start && module.placement.isObserved(outer)
  return isInReach ? executionOf(outer) : undefined
}
