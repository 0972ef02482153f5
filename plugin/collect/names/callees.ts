import path from 'node:path'
import type { Node } from 'oxc-parser'
import type { Callee } from '../../../reporter/profile/model.ts'
import { writtenCallee } from '../../instrument/call-shapes.ts'
import type { Call } from '../../instrument/call-shapes.ts'
import type { CalleeSighting } from '../../protocol/recording.ts'
import { hashText } from '../../protocol/text-hash.ts'
import { closest, isClass, lastName } from '../../targets/ast.ts'
import { importsOf } from '../../targets/imports.ts'
import { componentAt, functionStartingAt, namedFunction } from '../../targets/lookup.ts'
import { excerpt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { Context } from './context.ts'
import { isNodeFunction } from './node-functions.ts'

export type CalleeIdentity = Pick<Callee, 'kind' | 'name' | 'id' | 'package'>

interface Definition {
  source: SourceFile
  node: Node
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
  if (sighting.kind === 'target') {
    const target = context.targetOf(sighting.module, sighting.index)
    if (target) return { kind: 'function', name: target.name, id: target.id }
  }
  // A function's own `name` can be made from data, so one that is not in the source goes by what the site calls it.
  const nameWith = (owner?: string): string => writtenName(source, written, owner) + (constructs ? '.constructor' : '')
  if (sighting.kind === 'mock') return { kind: 'library', name: `mock of ${nameWith()}`, package: 'vitest' }
  if (sighting.kind !== 'text') return { kind: 'unknown', name: nameWith() }

  const owner = context.code.nameClass(sighting.owner) || undefined
  const places = context.code.findText(sighting)
  const definitions = places.flatMap((place) => {
    const node = 'source' in place && functionStartingAt(place.source, place.offset)
    return node ? { source: place.source, node } : []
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
    places.find((place) => 'library' in place)?.library ??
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
  const named = ({ source, node }: Definition): ReturnType<typeof namedFunction> => namedFunction(source, node)
  const clues = [
    (definition: Definition): boolean => owner !== undefined && named(definition)?.className === owner,
    (definition: Definition): boolean => {
      const entry = named(definition)
      return hashText((isClass(definition.node) ? entry?.className : entry?.bareName) ?? '') === nameHash
    },
  ]
  let left = [...new Map(definitions.map((definition) => [definition.node, definition])).values()]
  for (const clue of clues) if (left.some(clue)) left = left.filter(clue)
  // Anonymous twins in one function have one name, so it does not matter which of them ran.
  const labels = new Set(left.map((definition) => named(definition) ?? callbackName(definition)))
  return labels.size === 1 ? left.slice(0, 1) : left
}

function nameDefinition(context: Context, definition: Definition): CalleeIdentity {
  const named = namedFunction(definition.source, definition.node)
  if (!named) return { kind: 'function', name: callbackName(definition) }
  return { kind: 'function', name: named.name, id: context.mention(definition.source, named) }
}

function callbackName({ source, node }: Definition): string {
  const outer = closest(node, (ancestor) => !isClass(ancestor) && namedFunction(source, ancestor) !== undefined)
  const host = outer ? namedFunction(source, outer) : componentAt(source, node.start)
  return `callback in ${host?.name ?? path.posix.basename(source.file)}`
}
