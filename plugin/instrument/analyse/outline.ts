// What there is to count in one file. It comes from the source alone, so it is the same however the file is compiled.
import type { Node } from 'oxc-parser'
import type { Counter } from '../../protocol/hooks.ts'
import type { Observation } from '../../protocol/observing.ts'
import { contains, destinationOf, isFunction } from '../../targets/ast.ts'
import type { FunctionNode } from '../../targets/ast.ts'
import { initializedFields, isPart } from '../../targets/functions.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { followExpression, followField } from './expressions.ts'
import { Flow } from './flow.ts'
import type { TakeCounters } from './flow.ts'
import { findTooDeep, TOO_DEEP } from './nesting.ts'
import { MOST_PATHS, numberStarts } from './path-graph.ts'
import type { PathNumbers } from './path-graph.ts'
import { counterAfter } from './points.ts'
import type { LineOutline } from './points.ts'
import { Statements } from './statements.ts'
import { outlineValues } from './values.ts'
import type { ValueOutline } from './values.ts'

export interface FunctionOutline extends Pick<Flow, 'points' | 'branches' | 'loops'> {
  entry: SourceFunction
  runs: Counter
  /** Those after the execution that made it had ended. */
  lateRuns: Counter
  lines: LineOutline[]
  /** Missing if its paths cannot be numbered. */
  graph: (PathNumbers & Pick<Flow, 'decisions' | 'handlers'>) | undefined
}

export interface TargetOutline {
  entry: SourceFunction
  index: number
  /** Why it cannot be recorded, if it cannot. */
  refusal: string | undefined
  /** Its own first, and then those of all the functions that are written in it. */
  functions: FunctionOutline[]
  values: ValueOutline
}

export class Outline {
  readonly source: SourceFile
  /** In the order of their indexes. */
  readonly targets = new Map<SourceFunction, TargetOutline>()
  /** The targets, and the functions that are written in them. */
  readonly functions = new Map<SourceFunction, FunctionOutline>()
  /** For each counter, the function that it counts in, and the first counter of its point. */
  readonly counters: { entry: SourceFunction; first: Counter }[] = []

  /** Those whose single executions the observer is told of. */
  readonly observed: SourceFunction[]
  readonly observes: Observation | undefined

  constructor(source: SourceFile, targets: SourceFunction[], observes?: Observation) {
    this.source = source
    this.observes = observes
    this.observed = observes === 'everything' ? source.functions.filter(isOfProgram) : observes ? targets : []
    const tooDeep = targets.length > 0 ? findTooDeep(source.program) : new Set<Node>()
    const obstacle = ({ node }: SourceFunction): string | undefined =>
      source.syntaxError === undefined ? (tooDeep.has(node) ? TOO_DEEP : undefined) : 'its file has a syntax error'
    for (const [index, entry] of targets.entries()) {
      const values = { variables: [], bindings: [], relations: [] }
      this.targets.set(entry, { entry, index, refusal: obstacle(entry), functions: [], values })
    }
    for (const entry of source.functions) {
      const covering = this.covering(entry)
      if (covering.length === 0 || !isFunction(entry.node) || obstacle(entry)) continue
      const outline = this.#outline(entry, entry.node)
      this.functions.set(entry, outline)
      for (const target of covering) {
        if (target.entry === entry) target.functions.unshift(outline)
        else target.functions.push(outline)
      }
    }
  }

  /** The targets whose code a function is, or is written in. */
  covering(entry: SourceFunction | undefined): TargetOutline[] {
    const found: TargetOutline[] = []
    for (let outer = entry; outer; outer = outer.parent) {
      const target = this.targets.get(outer)
      if (target && !target.refusal) found.push(target)
    }
    return found
  }

  /** The function that records the work of this one: the nearest that is a target or is no part of another. */
  leadOf(entry: SourceFunction | undefined): SourceFunction | undefined {
    return entry && isPart(entry) && !this.targets.has(entry) ? this.leadOf(entry.parent) : entry
  }

  #outline(entry: SourceFunction, node: FunctionNode): FunctionOutline {
    const takeCounters: TakeCounters = (count) => {
      const first = this.counters.length as Counter
      while (this.counters.length < first + count) this.counters.push({ entry, first })
      return first
    }
    const runs = takeCounters(2)
    const flow = new Flow(this.source, takeCounters)
    const body = node.body!
    for (const field of initializedFields(entry)) followField(flow, field)
    for (const parameter of node.params) flow.apart((end) => followExpression(flow, parameter, end))
    const end = flow.end('return')
    const isBlock = body.type === 'BlockStatement'
    const first = isBlock
      ? new Statements(flow).follow(body, end)
      : flow.visit(followExpression(flow, body, end), body.start)
    // A parameter property is an assignment, which each run makes.
    const withEachRun = [
      ...node.params.filter(({ type }) => type === 'TSParameterProperty'),
      ...(isBlock ? [] : [body]),
    ]
    const lines = [...withEachRun.map(({ start }) => ({ at: start, counter: runs })), ...flow.finish()]

    // A jump out of `finally` replaces whatever the path was about to do, which no edge can say, and any result.
    const isOverruled = contains(body, jumpsOutOfFinally)
    const numbers = numberStarts(first, flow.restarts)
    const { points, branches, loops, decisions, handlers } = flow
    const graph = isOverruled || numbers.possible > MOST_PATHS ? undefined : { ...numbers, decisions, handlers }
    const target = this.targets.get(entry)
    const isConstructor = node.parent?.type === 'MethodDefinition' && node.parent.kind === 'constructor'
    if (target) target.values = outlineValues(this.source, node, !(node.generator || isConstructor || isOverruled))
    return { entry, runs, lateRuns: counterAfter(runs, 1), points, branches, loops, lines, graph }
  }
}

/** It has a body, and is no test that is written in the source, nor part of one. */
function isOfProgram({ node, role, parent }: SourceFunction): boolean {
  const isInTest = (outer: SourceFunction | undefined): boolean =>
    !!outer && (outer.role === 'test' || isInTest(outer.parent))
  return isFunction(node) && role !== 'test' && !isInTest(parent)
}

function jumpsOutOfFinally(node: Node): boolean {
  const finalizer = node.type === 'TryStatement' && node.finalizer
  const leaves = (inner: Node): boolean =>
    inner.type === 'BreakStatement' || inner.type === 'ContinueStatement'
      ? destinationOf(inner).start < node.start
      : inner.type === 'ReturnStatement'
  return !!finalizer && contains(finalizer, leaves)
}
