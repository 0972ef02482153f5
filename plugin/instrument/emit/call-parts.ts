// What editing a call in a body and in a header have in common.
import type { Argument, CallExpression } from 'oxc-parser'
import type { Callee, Probes, Receiver } from '../../protocol/hooks.ts'
import { calleeOf } from '../../targets/ast.ts'
import type { Call, Span } from '../../targets/ast.ts'
import { iterationOf } from '../locate/quoting.ts'
import type { Iteration } from '../locate/quoting.ts'
import { anchor } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { aroundHoles, call, code, hole } from './code.ts'
import type { Code } from './code.ts'

/** Where a result is iterated, the engine has one message for a failed call and a failed iteration. */
const ENDINGS: Partial<Record<Iteration, string>> = {
  plain: ' is not a function or its return value is not iterable',
  async: '(...) is not a function or its return value is not async iterable',
}

const KEYWORD =
  /^(?:break|case|catch|continue|default|delete|do|else|export|extends|finally|for|if|import|in|new|return|switch|throw|try|while|with)$/

export function addCallSite(body: BodyEditor, node: Call): number {
  const iteration = iterationOf(node)
  const constructs = node.type === 'NewExpression'
  return body.addSite(node, {
    kind: 'call',
    header: body.isHeader ? (constructs ? 'new' : 'call') : undefined,
    text: body.module.quote(calleeOf(node), !constructs, iteration),
    ending: iteration && ENDINGS[iteration],
    iterated: iteration && true,
  })
}

export function operandsOf(node: Call): Argument[] {
  return node.type === 'TaggedTemplateExpression' ? node.quasi.expressions : node.arguments
}

/** Where the engine places a call in a stack trace: at the parenthesis, unless a plain name stands right before it. */
export function positionOf(body: BodyEditor, node: Call): number {
  if (node.type === 'NewExpression') return node.start
  if (node.type === 'TaggedTemplateExpression') return node.quasi.start
  const { callee } = node
  const name = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee
  const isPlain = name.type === 'Identifier' && !KEYWORD.test(name.name) && !node.optional
  return isPlain || name.type === 'Super' ? name.start : openingOf(body, node)
}

/** A hook that is called on the result stands at this position in a stack trace. */
export function anchored<Type>(holder: Code<Type>, at: number): Code<Type> {
  return code(holder + anchor(at))
}

/** Turns `callee(…)` into `m.call(fn, receiver, …)`. `fn` has a hole for the callee. */
export function callThroughHook(
  body: BodyEditor,
  node: CallExpression,
  callee: Span,
  probes: Code<Probes>,
  fn: Code<Callee>,
  receiver: Code<Receiver>,
): void {
  const [before, after] = aroundHoles(upToArguments(node, probes, fn, receiver))
  const [, endOfFn] = aroundHoles(fn)
  body.wrap(callee, 'role', before + hole() + endOfFn)
  replaceOpening(body, node, after.slice(endOfFn.length))
}

/** A call of the `call` hook, for the user's arguments and closing parenthesis to follow. */
export function upToArguments(
  node: CallExpression,
  probes: Code<Probes>,
  fn: Code<Callee>,
  receiver: Code<Receiver>,
): string {
  return call(probes, 'call', fn, receiver, node.arguments.length > 0 ? code('') : undefined).slice(0, -')'.length)
}

/** Replaces all from the callee to the opening parenthesis, any `?.` too. */
export function replaceOpening(body: BodyEditor, node: CallExpression, text: string): void {
  body.edits.replace({ start: body.nextToken(node.callee.end), end: openingOf(body, node) + 1 }, text)
}

function openingOf(body: BodyEditor, { callee, optional }: CallExpression): number {
  return body.nextToken(body.nextToken(callee.end) + (optional ? '?.'.length : 0))
}
