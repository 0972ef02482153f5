import type { Node } from 'oxc-parser'
import { targetLabel } from '../protocol/table.ts'
import { closest, contains, headName, isClass, isFunction, walk } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { isMacro, isSetupFunction } from '../targets/component.ts'
import type { SourceFunction } from '../targets/functions.ts'
import { classOf } from '../targets/names.ts'
import { editEvents, keepStatementsApart, readBody } from './body.ts'
import type { Body } from './body.ts'
import { isCall, isHoistingMacro } from './call-shapes.ts'
import { callbackShell, targetShell } from './entries.ts'
import { editTry } from './exceptions.ts'
import type { ModulePlan } from './module-plan.ts'
import type { PathGraph } from './path-graph.ts'
import { followPaths, jumpsOutOfFinally } from './paths.ts'
import { Scope } from './scope.ts'
import { addShell, hasHiddenAwait, obstacleToShell } from './shell.ts'
import { watchValues } from './variables.ts'
import type { ValuePlan } from './variables.ts'

/** What the reporter needs to read a target's counters. */
export interface TargetPlan extends ValuePlan {
  function: SourceFunction
  graph: PathGraph | undefined
  unfollowed: number
  /** Offsets of the calls that are not counted. */
  uncounted: number[]
}

const HARMLESS_HEAD = /^(?:Map|Set|WeakMap|WeakSet|Date|Math|Symbol|Object|Array)$/

/** Why a function cannot be recorded, if it cannot. */
export function obstacleToRecording(module: ModulePlan, node: FunctionNode): string | undefined {
  if (isSetupFunction(node) && node.async) return 'its script has an `await`, which its compiler rewrites'
  if (closest(node, (ancestor) => isHoistingMacro(module.source, ancestor)))
    return 'the compiler moves it out of its script'
  return hasHiddenAwait(node)
    ? 'it has an `await using`, whose awaits cannot be followed'
    : obstacleToShell(module, node)
}

export function editTarget(module: ModulePlan, target: SourceFunction): TargetPlan {
  const node = target.node as FunctionNode
  const index = module.targets.length
  const firstSite = module.sites.length
  const scope = new Scope(module, node, index)
  const body = readBody(module.source, node)
  const uncounted: number[] = []
  editEvents(scope, body)
  const firstCallbackSite = module.sites.length
  editInside(scope, body, uncounted)
  const hasCallbacks = module.sites.length > firstCallbackSite
  for (const statement of isSetupFunction(node) ? node.compiled : []) {
    walk(statement, (child) => {
      if (isCall(child) && !isMacro(child)) uncounted.push(child.start)
      return !isFunction(child)
    })
  }

  const isConstructor = 'kind' in target.binding && target.binding.kind === 'constructor'
  // A jump out of `finally` can discard what a `return` gave.
  const hasNoResult = node.generator || isConstructor || body.tries.some(jumpsOutOfFinally)
  const values = watchValues(scope, hasNoResult ? [] : body.returned)
  const { graph, unfollowed, key, catchEdges } = followPaths(scope, body.tries)
  for (const attempt of body.tries) {
    const mayCancelReturn = contains(attempt.block, ({ type }) => type === 'ReturnStatement')
    editTry(scope, attempt, catchEdges.get(attempt), mayCancelReturn ? values.onCatch : '')
  }
  keepStatementsApart(scope, body)

  // A class's text holds its constructor's, so the label must not fit a class around that one.
  const labelsClass = isConstructor && !closest(classOf(target.binding)!, isClass)
  const label = targetLabel(module.key, index, labelsClass)
  addShell(scope, targetShell(scope, { ...values, path: key, label, hasCallbacks }))
  module.targets.push({
    async: node.async,
    generator: node.generator,
    takesMarks: !callsBeforeBody(target, isConstructor),
    firstSite,
    variables: values.variables.length,
    relations: values.relations.length,
    loops: graph?.loops.length ?? 0,
    paths: Number(graph?.possible ?? 1n),
  })
  return { function: target, graph, unfollowed, uncounted, variables: values.variables, relations: values.relations }
}

/** Edits the inline callbacks in a body, and notes the calls that stay uncounted. */
function editInside({ module, owner }: Scope, body: Body, uncounted: number[]): void {
  const noteCalls = (root: Node): void =>
    walk(root, (node) => {
      if (isCall(node)) uncounted.push(node.start)
      return !(isFunction(node) && module.namedFunctions.has(node))
    })
  body.untouchable.forEach(noteCalls)
  for (const callback of body.functions.filter((node) => !module.namedFunctions.has(node))) {
    if (obstacleToRecording(module, callback)) noteCalls(callback)
    else editCallback(new Scope(module, callback, owner), uncounted)
  }
}

function editCallback(scope: Scope, uncounted: number[]): void {
  const { module, node } = scope
  const body = readBody(module.source, node)
  editInside(scope, body, uncounted)
  if (body.calls.length === 0) return void module.editedFunctions.delete(node)
  editEvents(scope, body)
  for (const attempt of body.tries) editTry(scope, attempt)
  keepStatementsApart(scope, body)
  addShell(scope, callbackShell(scope))
}

/** Parameter defaults and a class's fields run after a call is marked and before the body takes the mark. */
function callsBeforeBody({ node, binding }: SourceFunction, isConstructor: boolean): boolean {
  const fields = isConstructor
    ? classOf(binding)!.body.body.filter((member) => 'static' in member && !member.static)
    : []
  const mayCallTarget = (child: Node): boolean =>
    isCall(child) &&
    !('arguments' in child && child.arguments.length === 0 && HARMLESS_HEAD.test(headName(child) ?? ''))
  return [...(node as FunctionNode).params, ...fields].some((early) => contains(early, mayCallTarget))
}
