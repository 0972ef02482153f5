// Which calls of a file get a site: those that a target makes, and those that may reach one.
// A call that a site has marked needs no stack read. A mark goes to the callee itself, so the guesses at names here
// decide only what is quick and exact, and can never make a caller wrong.
import path from 'node:path'
import type { Node } from 'oxc-parser'
import {
  closest,
  headName,
  isCall,
  isFunction,
  isLoop,
  lastName,
  parentOf,
  walk,
  writtenCallee,
} from '../../targets/ast.ts'
import type { Call } from '../../targets/ast.ts'
import type { Catalog } from '../../targets/catalog.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { importsOf } from '../../targets/imports.ts'
import { functionAround } from '../../targets/lookup.ts'
import { isTestBody } from '../../targets/test-code.ts'
import type { Outline, TargetOutline } from './outline.ts'

export interface CallOutline {
  node: Call
  /** The function that it is written in. */
  within: SourceFunction | undefined
  /** The target whose outgoing call it is. */
  owner: TargetOutline | undefined
}

/** The words by which code may call a target. A default export goes by the name of its file. */
export function calledNames({ files }: Catalog): Set<string> {
  const names = new Set<string>()
  for (const { source, targets } of files.values()) {
    for (const { bareName, className, binding } of targets.filter(({ role }) => role === 'named')) {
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

export function outlineCalls(outline: Outline, targetNames: Set<string>): CallOutline[] {
  const { source } = outline
  const aliases = new Set<string>()
  for (const [local, { name, from }] of importsOf(source)) {
    if (targetNames.has(name === 'default' ? stemOf(from) : name)) aliases.add(local)
  }
  const calls: CallOutline[] = []
  walk(source.program, (node) => {
    if (!isCall(node)) return
    const name = lastName(writtenCallee(node)) ?? ''
    const mayCallTarget = targetNames.has(name) || aliases.has(name)
    if (!mayCallTarget && outline.functions.size === 0) return
    const within = functionAround(source, node)
    const target = outline.targets.get(outline.leadOf(within)!)
    const owner = target?.refusal === undefined ? target : undefined
    if (owner || (mayCallTarget && !runsOncePerTest(node))) calls.push({ node, within, owner })
  })
  return calls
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
