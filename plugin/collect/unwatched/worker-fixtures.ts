// A fixture with `scope: 'worker'` is torn down after its last test file has handed over its recording.
import type { Node } from 'oxc-parser'
import { contains, isFunction, lastName, parentOf, walk } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import type { SourceCache } from '../../targets/source-cache.ts'

export function tearsDownWorkerFixture(sources: SourceCache, file: string, text: string): boolean {
  if (!/\bscope["']?\s*:\s*["'`]worker\b/.test(text)) return false
  let found = false
  walk(sources.parse(file, text).program, (node) => {
    if (node.type !== 'Property' || lastName(node.key) !== 'scope') return
    if (!text.slice(node.value.start, node.value.end).includes('worker')) return
    // The options stand beside the fixture, in a pair or among the arguments of `extend`.
    const holder = parentOf(parentOf(node)!)
    const beside =
      holder?.type === 'ArrayExpression' ? holder.elements : holder?.type === 'CallExpression' ? holder.arguments : []
    const fixture = beside.find((each) => each && isFunction(each)) as FunctionNode | undefined
    found ||= !fixture || hasTeardown(fixture)
  })
  return found
}

/** A fixture's second parameter is `use`, after which its teardown runs, or else `{ onCleanup }`. */
function hasTeardown({ params: [, use], body }: FunctionNode): boolean {
  if (!use || !body) return false
  if (use.type !== 'Identifier') return true
  const last: Node | undefined = body.type === 'BlockStatement' ? body.body.at(-1) : body
  const value = last?.type === 'ExpressionStatement' ? last.expression : last
  const call = value?.type === 'AwaitExpression' ? value.argument : value
  const endsInUse =
    call?.type === 'CallExpression' && call.callee.type === 'Identifier' && call.callee.name === use.name
  const disposes = contains(body, (node) => node.type === 'VariableDeclaration' && node.kind.endsWith('using'))
  return !endsInUse || disposes
}
