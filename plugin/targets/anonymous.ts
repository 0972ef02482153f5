// What a function without a name is called, and whether it is a part of the function that it is written in.
import type { CallExpression, NewExpression, Node } from 'oxc-parser'
import { isFunction, lastName, unwrap, wrapped } from './ast.ts'
import type { FunctionNode } from './ast.ts'
import { shortened } from './shortened.ts'

/**
 * - `inline` runs inside the call that takes it, as the callback of `map` does.
 * - `handed` goes to other code, which may run it while the function that made it is under way, or later.
 * - `kept` stands alone or is kept for later, as a route handler or a listener is.
 */
export type AnonymousRole = 'inline' | 'handed' | 'kept'

export interface AnonymousName {
  label: string
  role: AnonymousRole
  /** The code beside the function that may tell it from a namesake. Its body is no part of that. */
  context: Node[]
}

/** Labels that do not stand in the source. */
export const RETURNED = 'returned'
export const ANONYMOUS = 'anonymous'

const RUNS_AT_ONCE =
  /^(?:map|flatMap|filter|forEach|reduce(?:Right)?|find(?:Last)?(?:Index)?|some|every|sort|toSorted|from|groupBy|replace(?:All)?|Promise|useMemo|useState)$/
const KEEPS =
  /^(?:on|once|use|subscribe|listen|push|unshift|add|setInterval|\$?effect|computed|autorun|reaction|debounce|throttle|memo(?:ize)?|lazy|forwardRef|(?:on|use|add|create|define)[A-Z]\w*|(?:watch|register)\w*|\w+Observer)$/
/** These keep a function that follows a key or a path, and may well run one that comes first. */
const KEEPS_UNDER_KEY = /^(?:get|post|put|patch|delete|head|options|all|route|handle|set|command)$/
const LONGEST_STRING = 60

export function anonymousName(fn: FunctionNode): AnonymousName {
  const value = outermostValue(fn)
  const holder = value.parent!
  const kept = (label: string, ...context: Node[]): AnonymousName => ({ label, role: 'kept', context })
  switch (holder.type) {
    case 'CallExpression':
    case 'NewExpression':
      return holder.callee === value ? { label: ANONYMOUS, role: 'inline', context: [] } : argumentName(holder, value)
    case 'JSXExpressionContainer': {
      const { parent } = holder
      if (parent?.type !== 'JSXAttribute') return kept('children')
      const name = parent.name.type === 'JSXIdentifier' ? parent.name : parent.name.name
      const element = parent.parent as Node & { type: 'JSXOpeningElement' }
      const texts = element.attributes.filter((each) => 'value' in each && each.value?.type === 'Literal')
      return kept(name.name, element.name, ...texts)
    }
    case 'ReturnStatement':
    case 'ArrowFunctionExpression':
      return kept(RETURNED)
    case 'MemberExpression':
      return {
        label: ANONYMOUS,
        role: /^(?:call|apply)$/.test(lastName(holder) ?? '') ? 'inline' : 'kept',
        context: [],
      }
    default:
      return kept(ANONYMOUS)
  }
}

/** Whether its label says nothing of what it is handed to. */
export function isBare({ label }: AnonymousName): boolean {
  return label === RETURNED || label === ANONYMOUS
}

/** The largest expression that may still evaluate to the function, bound or not. */
function outermostValue(node: Node): Node {
  const self = wrapped(node)
  const parent = self.parent!
  const isBound = parent.type === 'MemberExpression' && lastName(parent) === 'bind'
  if (isBound && parent.parent?.type === 'CallExpression') return outermostValue(parent.parent)
  return parent.type === 'ConditionalExpression' || parent.type === 'LogicalExpression' ? outermostValue(parent) : self
}

function argumentName(call: CallExpression | NewExpression, argument: Node): AnonymousName {
  const callee = unwrap(call.callee)
  const named = callee.type === 'CallExpression' ? unwrap(callee.callee) : callee
  const verb = lastName(named) ?? ANONYMOUS
  const object = named.type === 'MemberExpression' ? unwrap(named.object) : undefined
  const key = stringOf(call.arguments[0])
  const label =
    (call.type === 'NewExpression' ? 'new ' : '') +
    (object?.type === 'Identifier' ? `${object.name}.${verb}` : verb) +
    (key === undefined ? '' : `('${shortened(key, LONGEST_STRING)}')`)
  const isKept =
    KEEPS.test(verb) || key?.startsWith('/') || (KEEPS_UNDER_KEY.test(verb) && call.arguments[0] !== argument)
  return {
    label,
    role: RUNS_AT_ONCE.test(verb) ? 'inline' : isKept ? 'kept' : 'handed',
    context: call.arguments.filter((other) => other !== argument && !isFunction(unwrap(other))),
  }
}

function stringOf(node: Node): string | undefined {
  if (node.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined
  return node.type === 'TemplateLiteral' && node.expressions.length === 0 ? node.quasis[0].value.raw : undefined
}
