import path from 'node:path'
import type { Node } from 'oxc-parser'
import type { Callee } from '../../../reporter/profile/model.ts'
import type { CalleeSighting } from '../../protocol/recording.ts'
import { hashText } from '../../protocol/text-hash.ts'
import { closest, isClass, lastName, writtenCallee } from '../../targets/ast.ts'
import type { Call } from '../../targets/ast.ts'
import { isPart } from '../../targets/functions.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { importsOf } from '../../targets/imports.ts'
import { functionOf, functionStartingAt } from '../../targets/lookup.ts'
import { excerpt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { Context } from './context.ts'
import { isNodeFunction } from './node-functions.ts'

export type CalleeIdentity = Pick<Callee, 'kind' | 'name' | 'id' | 'package'>

interface Definition {
  source: SourceFile
  entry: SourceFunction
}

export function identifyCallee(
  context: Context,
  source: SourceFile,
  call: Call,
  sighting: CalleeSighting,
): CalleeIdentity {
  const written = writtenCallee(call)
  const constructs = call.type === 'NewExpression' || written.type === 'Super'
  if (sighting.kind === 'builtin') return { kind: 'builtin', name: sighting.name + (constructs ? '.constructor' : '') }
  if (sighting.kind === 'labelled') {
    const plan = context.planOf(sighting.module)
    const entry = plan?.labelled[sighting.label]
    if (entry) return nameDefinition(context, { source: plan.outline.source, entry })
  }
  // A function's own `name` can be made from data, so one that is not in the source goes by what the site calls it.
  const nameWith = (owner?: string): string => writtenName(source, written, owner) + (constructs ? '.constructor' : '')
  if (sighting.kind === 'mock') return { kind: 'library', name: `mock of ${nameWith()}`, package: 'vitest' }
  if (sighting.kind !== 'text') return { kind: 'unknown', name: nameWith() }

  const owner = context.code.nameClass(sighting.owner) || undefined
  const locations = context.code.findText(sighting)
  const definitions = locations.flatMap((location) => {
    const node = 'source' in location && functionStartingAt(location.source, location.offset!)
    const entry = node && functionOf(location.source, node)
    return entry ? { source: location.source, entry } : []
  })
  const [definition, rival] = narrow(definitions, owner, sighting.nameHash)
  if (definition) return rival ? { kind: 'unknown', name: nameWith() } : nameDefinition(context, definition)

  // `_.map` says more than the name that the library gives its own `_`.
  const imports = importsOf(source)
  const holder = written.type === 'MemberExpression' ? imports.get(lastName(written.object) ?? '') : undefined
  const isOfImport = holder && !holder.from.startsWith('.')
  const name = nameWith(owner === 'Object' || isOfImport ? undefined : owner)
  if (isNodeFunction(source, sighting, lastName(written) ?? '', owner)) return { kind: 'builtin', name }
  const { libraries } = context.code
  const from = written.type === 'Identifier' ? imports.get(written.name)?.from : undefined
  const library =
    locations.find((location) => 'library' in location)?.library ??
    (from && libraries.named(from)) ??
    libraries.find(
      sighting,
      [...imports.values()].flatMap((each) => libraries.named(each.from) ?? []),
    )
  return library ? { kind: 'library', name, package: library } : { kind: 'unknown', name: nameWith() }
}

function writtenName(source: SourceFile, callee: Node, owner: string | undefined): string {
  if (callee.type === 'Super') {
    const derived = closest(callee, isClass)
    return derived && isClass(derived) && derived.superClass ? excerpt(source, derived.superClass, 40) : 'super'
  }
  const name = lastName(callee)
  if (owner && name) return `${owner}.${name}`
  const written = source.text.slice(callee.start, callee.end)
  // Of a long chain, it is the end that names the function.
  if (name && (written.length > 40 || /[(\n]/.test(written))) return name
  if (callee.type === 'CallExpression') return `${writtenName(source, writtenCallee(callee), undefined)}(…)`
  return excerpt(source, callee, 40).replaceAll('?.', '.').replaceAll('!', '')
}

/** Of functions with the same text, those that best fit what else the worker saw. */
function narrow(definitions: Definition[], owner: string | undefined, nameHash: number): Definition[] {
  const clues = [
    ({ entry }: Definition): boolean => owner !== undefined && entry.className === owner,
    ({ entry: { role, bareName, className } }: Definition): boolean =>
      hashText(role !== 'named' ? '' : bareName === 'constructor' ? (className ?? '') : bareName) === nameHash,
  ]
  let left = [...new Map(definitions.map((definition) => [definition.entry, definition])).values()]
  for (const clue of clues) if (left.some(clue)) left = left.filter(clue)
  // Twins in test code have one name, so it does not matter which of them ran.
  return new Set(left.map((definition) => testCallbackName(definition) ?? definition)).size === 1
    ? left.slice(0, 1)
    : left
}

function nameDefinition(context: Context, definition: Definition): CalleeIdentity {
  const { source, entry } = definition
  const name = testCallbackName(definition)
  return name ? { kind: 'function', name } : { kind: 'function', name: entry.name, id: context.mention(source, entry) }
}

/** The callbacks that a file's tests hand to a target are many and alike, so they count as one. */
function testCallbackName({ source, entry }: Definition): string | undefined {
  let host: SourceFunction | undefined = entry
  while (host && isPart(host)) host = host.parent
  return !host || host.role === 'test' ? `callback in ${path.posix.basename(source.file)}` : undefined
}
