// Decides which parts of the compiled code are edited, and what each of them counts.
import type { Node } from 'oxc-parser'
import { obtain } from '../../../common/maps.ts'
import type { Counter } from '../../protocol/hooks.ts'
import { closest, contains, instanceFields, isCall, isField, isFunction, walk } from '../../targets/ast.ts'
import type { Call, FunctionNode } from '../../targets/ast.ts'
import { isPart } from '../../targets/functions.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { functionOf } from '../../targets/lookup.ts'
import { classOf } from '../../targets/names.ts'
import type { CallOutline } from '../analyse/calls.ts'
import { TOO_DEEP } from '../analyse/nesting.ts'
import type { FunctionOutline, Outline, TargetOutline } from '../analyse/outline.ts'
import type { Point } from '../analyse/points.ts'
import type { CompiledFile } from './compiled-file.ts'
import { takesSameTurns } from './control.ts'
import { findPoint, pairWithSource } from './find.ts'
import { mustStayAsWritten, rootOf } from './headers.ts'
import type { Root } from './headers.ts'
import type { Pairs } from './pairs.ts'

const NOT_FOUND =
  'it was not found in the code that ran: another plugin rewrote it, replaced it or gave no source map for it'

/** A function's body or a header in the compiled code. */
export interface PlacedBody {
  node: Node
  /**
   * A `target` keeps its depth and may be timed, and a `callback` does so for its lead's execution.
   * A `plain` body and a `header` only count and mark.
   */
  kind: 'target' | 'callback' | 'plain' | 'header'
  /** The target that it is, is a callback of, or runs before. */
  target?: TargetOutline
  /** Of the function that it is, if that is counted. */
  outline?: FunctionOutline
  /** The body whose execution it may outlive. */
  lead?: PlacedBody & { entry: SourceFunction }
  /** The function that it is. A compiler's own has none. */
  entry?: SourceFunction
  isObserved?: boolean
  hasFollowers?: boolean
  hasHeaderCalls?: boolean
  followsPaths?: boolean
  points: { point: Point; node: Node }[]
  calls: Map<Call, CallOutline>
}

export class Placement {
  readonly outline: Outline
  readonly compiled: CompiledFile
  readonly pairs: Pairs
  /** Why a target is not recorded in this code. */
  readonly refusals = new Map<TargetOutline, string>()
  /** The calls of targets that are not counted. */
  readonly uncounted: CallOutline[] = []
  /** For each point that was found, where its counters are read: from its own, or from others with the same counts. */
  readonly counters = new Map<Counter, Counter>()
  readonly #functions = new Map<Node, PlacedBody>()
  readonly #headers = new Map<Node, PlacedBody>()

  constructor(outline: Outline, calls: CallOutline[], compiled: CompiledFile) {
    this.outline = outline
    this.compiled = compiled
    this.pairs = pairWithSource(outline, calls, compiled)
    for (const target of outline.targets.values()) {
      const node = this.pairs.compiledOf(target.entry.node)
      const refusal = target.refusal ?? (node ? (compiled.tooDeep.has(node) ? TOO_DEEP : undefined) : NOT_FOUND)
      if (refusal) this.refusals.set(target, refusal)
    }
    for (const counted of outline.functions.values()) this.#placeFunction(counted)
    for (const call of calls) this.#placeCall(call)
    for (const { node } of outline.observed) {
      const fn = this.pairs.compiledOf(node)
      const body = fn && isFunction(fn) ? this.#bodyAt({ fn }) : undefined
      if (body?.entry) body.isObserved = true
    }
  }

  isObserved(fn: Node): boolean {
    return this.#functions.get(fn)?.isObserved === true
  }

  get bodies(): PlacedBody[] {
    return [...this.#functions.values(), ...this.#headers.values()]
  }

  #placeFunction(outline: FunctionOutline): void {
    const fn = this.pairs.compiledOf(outline.entry.node) as FunctionNode | undefined
    const own = fn && this.#bodyAt({ fn })
    const turns: (Node | undefined)[] = []
    for (const point of outline.points) {
      const node = findPoint(this.pairs, point)
      // V8's coverage takes the count of a default that is a function from its calls. A counter would change that.
      if (node && point.kind === 'value' && isFunction(node) && this.compiled.meetsV8Coverage) continue
      const body = node && this.#bodyAt(rootOf(node))
      if ('path' in point && point.path) turns.push(body && body === own ? node : undefined)
      if (!body) continue
      if (point.kind === 'statement' && own && isFirstStatement(node, fn))
        this.counters.set(point.counter, outline.runs)
      else {
        body.points.push({ point, node })
        if ('counter' in point) this.counters.set(point.counter, point.counter)
      }
    }
    if (!own) return
    own.outline = outline
    this.counters.set(outline.runs, outline.runs)
    if (outline.entry.role === 'handed') this.#follow(own)
    if (own.kind !== 'target') return
    const areAllFound = turns.every((turn) => turn !== undefined)
    own.followsPaths =
      outline.graph !== undefined && areAllFound && (turns.length === 0 || takesSameTurns(this.pairs, fn, turns))
    this.#placeHeaders(own, fn)
  }

  /** While a target's header makes calls, the target is under way. A derived class's fields run inside its body. */
  #placeHeaders(own: PlacedBody, fn: FunctionNode): void {
    const owner = fn.parent?.type === 'MethodDefinition' && fn.parent.kind === 'constructor' && classOf(fn.parent)
    const fields = owner && !owner.superClass ? instanceFields(owner) : []
    for (const early of [...fn.params, ...fields]) {
      walk(early, (node) => {
        const root = rootOf(node)
        if (!root || !('header' in root)) return !isFunction(node)
        if (root.header === node && contains(node, isCall)) {
          this.#bodyAt(root)!.target = own.target
          own.hasHeaderCalls = true
        }
        return false
      })
    }
  }

  #placeCall(call: CallOutline): void {
    const node = this.pairs.compiledOf(call.node) as Call | undefined
    const root = node && rootOf(node)
    const body = root && !mustStayAsWritten(node) ? this.#bodyAt(root) : undefined
    if (body) this.#follow(body)
    // Whose call a callback makes depends on when it runs. Without its lead in reach, that is not known.
    const isOwned =
      body !== undefined &&
      !this.refusals.has(call.owner!) &&
      (body.lead !== undefined || body.entry === call.owner?.entry || !this.#mayBeLate(call.within))
    if (call.owner && !isOwned) this.uncounted.push(call)
    body?.calls.set(node!, isOwned ? call : { ...call, owner: undefined })
  }

  /** Joins a callback, or a closure of a compiler's, to the body whose work it does. */
  #follow(body: PlacedBody): void {
    if (body.lead) return
    const written = body.entry ?? this.#writtenAround(body.node)
    const first = body.entry ? (isPart(body.entry) ? body.entry.parent : undefined) : written
    const entry = this.outline.leadOf(first)
    const fn = entry && this.pairs.compiledOf(entry.node)
    if (!entry || !fn || !isFunction(fn) || entry.role === 'test') return
    const isInReach = fn.body!.start <= body.node.start && body.node.end <= fn.body!.end
    const isTarget = this.outline.targets.has(entry)
    const lead = isInReach && (isTarget || this.#mayBeLate(written)) ? this.#bodyAt({ fn }) : undefined
    if (!lead) return
    lead.hasFollowers = true
    body.lead = lead as PlacedBody['lead']
    if (body.kind === 'plain' && lead.kind === 'target') Object.assign(body, { kind: 'callback', target: lead.target })
  }

  /** Whether a function is, or is part of, a callback that other code may keep. */
  #mayBeLate(entry: SourceFunction | undefined): boolean {
    return entry !== undefined && isPart(entry) && (entry.role === 'handed' || this.#mayBeLate(entry.parent))
  }

  entryOf(compiled: Node): SourceFunction | undefined {
    const written = this.pairs.writtenOf(compiled)
    return written && functionOf(this.outline.source, written)
  }

  #writtenAround(node: Node): SourceFunction | undefined {
    const runs = (outer: Node): boolean => isFunction(outer) || isField(outer)
    for (let outer = closest(node, runs); outer; outer = closest(outer, runs)) {
      const entry = this.entryOf(isField(outer) ? classOf(outer)! : outer)
      if (entry) return entry
    }
    return undefined
  }

  #bodyAt(root: Root | undefined): PlacedBody | undefined {
    if (!root) return undefined
    const node = 'fn' in root ? root.fn : root.header
    if (this.compiled.tooDeep.has('fn' in root ? node : closest(node, isFunction)!)) return undefined
    const empty = { node, points: [], calls: new Map() }
    if ('header' in root) return obtain(this.#headers, node, () => ({ ...empty, kind: 'header' }))
    return obtain(this.#functions, node, () => {
      const entry = this.entryOf(node)
      const target = this.outline.targets.get(entry!)
      return target && !this.refusals.has(target)
        ? { ...empty, kind: 'target', entry, target }
        : { ...empty, kind: 'plain', entry }
    })
  }
}

function isFirstStatement(node: Node, { body }: FunctionNode): boolean {
  return body?.type === 'BlockStatement' && body.body[0] === node
}
