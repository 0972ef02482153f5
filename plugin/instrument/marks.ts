// A call that a site has marked needs no stack read. A mark holds the callee itself, so the choice of sites here
// decides only what is quick and exact, and can never make a caller wrong.
import path from 'node:path'
import type { Node } from 'oxc-parser'
import { closest, contains, headName, isFunction, isLoop, lastName, parentOf, walk } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import type { Catalog } from '../targets/catalog.ts'
import { importsOf } from '../targets/imports.ts'
import { isTestBody } from '../targets/test-code.ts'
import { editCalls, keepStatementsApart, readBody } from './body.ts'
import { isCall, isHoistingMacro, optionalLink, writtenCallee } from './call-shapes.ts'
import type { Call } from './call-shapes.ts'
import { bystanderShell } from './entries.ts'
import { editTry } from './exceptions.ts'
import type { ModulePlan } from './module-plan.ts'
import { Scope } from './scope.ts'
import { addShell, obstacleToShell } from './shell.ts'

/** The words by which code may call a target. A default export goes by the name of its file. */
export function calledNames({ files }: Catalog): Set<string> {
  const names = new Set<string>()
  for (const { source, targets } of files.values()) {
    for (const { bareName, className, binding } of targets) {
      const name = bareName === 'constructor' ? (className ?? bareName) : bareName
      if (name !== 'default' && !name.includes(' ')) names.add(name)
      if (name === 'default' || [binding, binding.parent].some((node) => node?.type === 'ExportDefaultDeclaration')) {
        names.add(stemOf(source.file))
      }
    }
  }
  return names
}

function stemOf(file: string): string {
  return path.posix.parse(file.replace(/\/index(?:\.\w+)?$/, '')).name
}

/** Marks the calls to targets in the functions that are no part of one. */
export function editBystanders(module: ModulePlan, names: Set<string>): void {
  const { source } = module
  const aliases = new Set<string>()
  for (const [local, { name, from }] of importsOf(source)) {
    if (names.has(name === 'default' ? stemOf(from) : name)) aliases.add(local)
  }
  const mayCallTarget = (call: Call): boolean => {
    const name = lastName(writtenCallee(call)) ?? ''
    return (names.has(name) || aliases.has(name)) && !optionalLink(call) && !runsOncePerTest(call)
  }

  const hosts = new Set<Node | undefined>()
  walk(source.program, (node) => {
    if (module.tooDeep.has(node)) return false
    if (isCall(node) && mayCallTarget(node)) hosts.add(closest(node, isFunction))
    if (isFunction(node) && endsWithEditedFunction(module, node)) hosts.add(node)
    return !isHoistingMacro(source, node)
  })
  for (const host of hosts) {
    if (host && isFunction(host) && !module.editedFunctions.has(host) && !obstacleToShell(module, host)) {
      editBystander(module, host, mayCallTarget)
    }
  }
}

function editBystander(module: ModulePlan, node: FunctionNode, mayCallTarget: (call: Call) => boolean): void {
  const body = readBody(module.source, node)
  const scope = new Scope(module, node, undefined)
  editCalls(scope, { ...body, calls: body.calls.filter(mayCallTarget) })
  for (const attempt of body.tries) editTry(scope, attempt)
  keepStatementsApart(scope, body)
  addShell(scope, bystanderShell(scope))
}

/** There, one stack read costs less than an edit to the file. */
function runsOncePerTest(call: Call): boolean {
  let place = closest(call, (node) => isFunction(node) || isLoop(node))
  while (place && isFunction(place) && isExpectation(place))
    place = closest(place, (node) => isFunction(node) || isLoop(node))
  return place === undefined || isTestBody(place)
}

function isExpectation(callback: Node): boolean {
  const call = parentOf(callback)
  return call?.type === 'CallExpression' && /^(?:expect|assert)$/.test(headName(call) ?? '')
}

/** The text of `() => function target() {…}` would end in the target's label, unless it gets a body of its own. */
function endsWithEditedFunction(
  { editedFunctions, namedFunctions, source }: ModulePlan,
  { body }: FunctionNode,
): boolean {
  if (!body || body.type === 'BlockStatement') return false
  const endsBody = (node: Node): boolean => !/^[\s)]*[}\],]/.test(source.text.slice(node.end, body.end))
  return contains(body, (node) => editedFunctions.has(node) && namedFunctions.has(node) && endsBody(node))
}
