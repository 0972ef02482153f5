// Pairs what a compiler has moved or wrapped, by the source map. A map leads reliably only from names and literals, and
// a compiler's own code often leads somewhere too. So each pair also needs a likeness that the map did not give.
import path from 'node:path'
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping'
import type { SourceMapInput } from '@jridgewell/trace-mapping'
import type { Node } from 'oxc-parser'
import { addTo } from '../../../common/maps.ts'
import { anonymousName, isBare } from '../../targets/anonymous.ts'
import { calleeOf, closest, isCall, isFunction, walk } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import { runnerOf } from '../../targets/functions.ts'
import { functionOf } from '../../targets/lookup.ts'
import { localName } from '../../targets/names.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { CompiledFile } from './compiled-file.ts'
import type { Pairs } from './pairs.ts'
import { movedFunction, rewrittenForm } from './rewritten.ts'
import type { Origins } from './rewritten.ts'
import { coreOf, groupBy, holderOf, kindOf, partsOf, printOf, signatureOf } from './shape.ts'

const LEAF = /^(?:(?:Private)?Identifier|Literal|ThisExpression|Super)$/

/** The parts by which a node is known. A compiler may put the user's code in any other part of a node of its own. */
const TELLING_ROLES =
  /^(?:id|key|params?|property|test|discriminant|left|right|operands|argument|expression|declarations|cases|handler)$/

/** These are paired only along with a node around them, since a compiler may repeat them to watch their values. */
const REPEATABLE = /^(?:Member|Binary|Unary)Expression$/

/** A compiler's note for minifiers. The mapping of the call after it may stand on the note. */
const PURE_CALL = '/* @__PURE__ */ '

export function pairByMap(pairs: Pairs, source: SourceFile, compiled: CompiledFile): void {
  const offsets = offsetsInSource(source, compiled)
  const startingAt = new Map<number, Node[]>()
  walk(source.program, (node) => addTo(startingAt, node.start, node))
  const origins: Origins = (node) => startingAt.get(offsets.get(node.start)!) ?? []
  const declared = new Map(
    compiled.program.body.flatMap((node) => (node.type === 'FunctionDeclaration' ? [[node.id!.name, node]] : [])),
  )
  const mapped: [written: Node, compiled: Node][] = []
  const rewritten: typeof mapped = []
  const unmapped: Node[] = []
  walk(compiled.program, (node) => {
    if (isFunction(node) && !offsets.has(node.start)) unmapped.push(node)
    const written = origins(node).find((each) => kindOf(each) === kindOf(node))
    const pair = written ? ([written, node] as [Node, Node]) : movedFunction(node, origins, declared)
    if (pair) mapped.push(pair)
    const form = rewrittenForm(node, origins)
    if (form) rewritten.push(form)
  })

  const names = new Set(source.functions.map(({ bareName }) => bareName))
  const add = (written: Node, node: Node, isSure = false): boolean =>
    (isFunction(written) && isFunction(node)
      ? !hasOtherName(functionOf(source, written)?.bareName, names, node, compiled.text)
      : staysInItsFunction(pairs, written, node)) && pairs.add(written, node, isSure)

  const repeatable: [Node, Node][] = []
  for (const [written, node] of mapped) if (isFunction(node)) add(written, node)
  for (const [written, node] of mapped) {
    if (!LEAF.test(node.type)) continue
    const call = callThrough(written, node)
    const isSame = signatureOf(written) === signatureOf(node)
    const start = call && add(...call) ? call : isSame || node.type === 'Literal' ? [written, node] : undefined
    for (let pair = start && holdersOf(start[0], start[1]); pair; pair = holdersOf(...pair)) {
      if (REPEATABLE.test(pair[0].type)) repeatable.push(pair)
      else if (!add(...pair)) break
    }
    if (isSame) repeatable.push([written, node])
  }
  for (const [written, node] of mapped) if (/Statement|Declaration/.test(node.type)) add(written, node)
  pairs.addByPlace()
  for (const [written, node] of rewritten) add(written, node, true)
  for (const [written, node] of repeatable.reverse()) add(written, node)
  // What is left of the functions goes by the code in them.
  for (const [written, node] of pairs.entries()) {
    const [outer, compiledOuter] = [written, node].map((each) => closest(each, isFunction))
    // A name says too little, unless it is all that both hold, as in `() => count`.
    const isTelling = !LEAF.test(node.type) || (holderOf(written) === outer && holderOf(node) === compiledOuter)
    if (outer && compiledOuter && isTelling) add(outer, compiledOuter)
  }
  const lost = source.functions.flatMap(({ node }) => (isFunction(node) && !pairs.compiledOf(node) ? node : []))
  const strangers = unmapped.filter((node) => !pairs.writtenOf(node))
  for (const [written, node] of copiesOf(lost, strangers)) add(written, node)
}

/** A compiler may copy a function to another place, and leave the copy out of its map. */
function copiesOf(written: Node[], compiled: Node[]): [Node, Node][] {
  const theirs = groupBy(written.length > 0 ? compiled : [], printOf)
  return [...groupBy(written, printOf)].flatMap(([print, twins]) =>
    twins.length === 1 && theirs.get(print)?.length === 1 ? [[twins[0], theirs.get(print)![0]]] : [],
  )
}

/** The offset in the source that each mapped offset of the compiled code leads to. */
function offsetsInSource(source: SourceFile, compiled: CompiledFile): Map<number, number> {
  const map = new TraceMap(compiled.readMap() as SourceMapInput)
  const name = path.posix.basename(source.file)
  const isOwn = map.sources.map((file) => map.sources.length === 1 || file?.replace(/\?.*/, '').endsWith(name))
  const origins = new Map<number, number>()
  decodedMappings(map).forEach((segments, line) => {
    for (const [column, file, sourceLine, sourceColumn] of segments) {
      if (file === undefined || !isOwn[file]) continue
      const offset = compiled.lineStarts[line] + column
      const skipped = compiled.text.startsWith(PURE_CALL, offset) ? PURE_CALL.length : 0
      origins.set(offset + skipped, source.lineStarts[sourceLine!] + sourceColumn!)
    }
  })
  return origins
}

/** The nodes that hold two others in the same telling role. */
function holdersOf(written: Node, compiled: Node): [Node, Node] | undefined {
  const [holder, compiledHolder] = [holderOf(written), holderOf(compiled)]
  if (!holder || !compiledHolder || kindOf(holder) !== kindOf(compiledHolder)) return undefined
  const role = roleOf(written, holder)
  const isTelling = TELLING_ROLES.test(role) || holder.type === 'ConditionalExpression' || role === 'callee'
  return isTelling && role === roleOf(compiled, compiledHolder) ? [holder, compiledHolder] : undefined
}

function roleOf(node: Node, holder: Node): string {
  for (const [role, parts] of partsOf(holder)) if (parts.includes(node)) return role
  return ''
}

/** The call that a written name is the callee of, and the compiled call whose callee holds that name. */
function callThrough(name: Node, compiled: Node): [Node, Node] | undefined {
  const isCallee = (node: Node): boolean => {
    const holder = holderOf(node)
    return holder !== undefined && isCall(holder) && coreOf(calleeOf(holder)) === node
  }
  const callee = name.parent?.type === 'MemberExpression' && name.parent.property === name ? name.parent : name
  if (!isCallee(callee)) return undefined
  const call = holderOf(callee)!
  for (let node = compiled; /Identifier|Super|(?:Member|Call)Expression/.test(node.type); node = holderOf(node)!) {
    // A compiler may turn a variable into a function that gives it: `save()(…)`.
    if (isCallee(node) && isCallee(holderOf(node)!) === isCallee(call)) return [call, holderOf(node)!]
  }
  return undefined
}

/** A function may move out of the one around it, and a field's value into a constructor. Nothing else leaves. */
function staysInItsFunction(pairs: Pairs, written: Node, compiled: Node): boolean {
  const outer = closest(written, isFunction)
  const compiledOuter = outer === runnerOf(written) && outer && pairs.compiledOf(outer)
  return !compiledOuter || (compiledOuter.start <= compiled.start && compiled.end <= compiledOuter.end)
}

/** A plugin that moves lines and gives no map makes the map lead to a neighbour, which may look just the same. */
function hasOtherName(own: string | undefined, names: Set<string>, compiled: FunctionNode, text: string): boolean {
  const anonymous = anonymousName(compiled)
  const name = localName(compiled, text)?.path.at(-1) ?? (isBare(anonymous) ? undefined : anonymous.label)
  return name !== undefined && name !== own && names.has(name)
}
