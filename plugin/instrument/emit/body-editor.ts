import type { Node } from 'oxc-parser'
import type { Counter, Probes, SiteHooks, SuspendingHooks, Value } from '../../protocol/hooks.ts'
import type { SiteTable } from '../../protocol/table.ts'
import { contains, isClass, isField, isFunction, walk, wrapped } from '../../targets/ast.ts'
import type { Call, FunctionNode, Span } from '../../targets/ast.ts'
import type { PlacedBody } from '../locate/placement.ts'
import { isSubject } from '../locate/quoting.ts'
import { anchor } from './anchors.ts'
import { aroundHoles, assign, call, code, hole, member, sequence } from './code.ts'
import type { Code } from './code.ts'
import type { Edits, Layer } from './edits.ts'
import type { ModuleEditor } from './module-editor.ts'
import { nextToken } from './tokens.ts'
import { executionOf, PENDING, PROBES, RESUMABLE, variable } from './variables.ts'

const ENDS_IN_HINT = /\signore\s+next\b.*(?:\*\/|\n)\s*$/
const LONGEST_HINT = 200

/** The engine would name such a function after a variable of ours that the expression is assigned to. */
function makesFunction(expression: Node): boolean {
  return contains(expression, (node) => isFunction(node) || isClass(node))
}

/** Edits one function's body, or one header. */
export class BodyEditor {
  readonly module: ModuleEditor
  readonly edits: Edits
  readonly placed: PlacedBody
  readonly index: number
  readonly probes: Code<Probes>
  /** All that runs in it. A function in it is listed, and what that holds is not. */
  readonly nodes: Node[] = []
  /** The names of its variables, with the code for their first values. */
  readonly variables = new Map<string, string | undefined>()
  readonly siteOf = new Map<Node, number>()
  /** The expressions that have a counter. */
  readonly counted = new Set<Node>()

  constructor(module: ModuleEditor, placed: PlacedBody) {
    this.module = module
    this.edits = module.edits
    this.placed = placed
    this.index = module.bodies.push({ target: placed.target?.index, firstSite: module.sites.length, sites: 0 }) - 1
    this.probes = this.isHeader ? module.probesOf(this.index) : PROBES
    const root = this.isHeader ? placed.node : this.fn.body!
    module.edited.push(this.isHeader ? root.parent! : placed.node)
    walk(root, (node) => {
      const { parent } = node
      if (node.type === 'StaticBlock' || (node !== root && isField(parent!) && parent.value === node)) return false
      this.nodes.push(node)
      return !isFunction(node)
    })
  }

  get fn(): FunctionNode {
    return this.placed.node as FunctionNode
  }

  get isHeader(): boolean {
    return this.placed.kind === 'header'
  }

  /** Whether it keeps a target's depth, and so must say when it leaves the stack and what is pending. */
  get keepsState(): boolean {
    return this.placed.kind === 'target' || this.placed.kind === 'callback'
  }

  get isResumable(): boolean {
    return this.keepsState && (this.fn.async || this.fn.generator)
  }

  /** What is told when it leaves the stack and comes back, if anything is. */
  get suspensions(): Code<SuspendingHooks> | undefined {
    if (!this.fn.async && !this.fn.generator) return undefined
    return this.placed.isObserved ? executionOf(this.fn) : this.keepsState ? RESUMABLE : undefined
  }

  variable<Type>(suffix: string, first?: string): Code<Type> {
    const name = variable<Type>(suffix)
    this.variables.set(name, first ?? this.variables.get(name))
    return name
  }

  addSite(node: Node, table: SiteTable): number {
    const { module, placed } = this
    const outline = table.kind === 'call' ? placed.calls.get(node as Call) : undefined
    const ownsLateCalls = placed.lead && outline?.owner && outline.owner.entry === outline.within
    const index = module.sites.length
    module.sites.push({
      table: { ...table, owner: outline?.owner?.index, ownsLateCalls: ownsLateCalls || undefined },
      written: module.placement.pairs.writtenOf(node),
      call: outline,
      lead: placed.lead?.entry,
    })
    module.bodies[this.index].sites++
    if (table.kind !== 'subject') this.siteOf.set(node, index)
    return index
  }

  site(index: number): Code<SiteHooks> {
    return member(this.probes, `s${index}`)
  }

  /** Says that the `await`, `yield` or `throw` of a site is under way. */
  pend(site: number): Code<SiteHooks['idle']> {
    return assign(PENDING, member(this.site(site), 'idle')) as string as Code<SiteHooks['idle']>
  }

  /** Adds 1 to a counter, or to the one that lies `offset` after it. */
  count(counter: Counter, offset = ''): string {
    return `${this.counter(counter, offset)}++`
  }

  counter(counter: Counter, offset = ''): Code<number> {
    return code(`${member(this.probes, 'counts')}[${counter}${offset}]`)
  }

  pass<Type>(value: Code<Type>, ignored?: Code<unknown>): Code<Type> {
    return call(this.probes, 'pass', value, ignored) as Code<Type>
  }

  /** Assigns an expression of the user's to a variable, without naming a function in it after that. */
  keep<Type>(holder: Code<Type>, value: Node): Code<Type> {
    return assign(holder, makesFunction(value) ? this.pass(hole<Type>()) : hole<Type>())
  }

  /**
   * Holding a value in a variable makes a smaller frame than handing it through a hook. But a body that waits would
   * keep the value from the garbage collector, which a test can see.
   */
  mayHold(value: Node): boolean {
    return !this.fn.async && !this.fn.generator && !makesFunction(value)
  }

  /** Does something of ours right after an expression. */
  thenDo(value: Node, action: Code<unknown>): Code<Value> {
    if (!this.mayHold(value)) return this.pass(hole(), action)
    const held = this.variable<Value>('v')
    return sequence([assign(held, hole()), action], held)
  }

  /** Puts an expression into the hole of some code, which is anchored to its start. */
  wrap(node: Node | Span, layer: Layer, around: string): void {
    const [prefix, suffix] = aroundHoles(around)
    const [open, close] = 'type' in node && node.type === 'SequenceExpression' ? ['(', ')'] : ['', '']
    this.edits.wrap(node, layer, anchor(node.start) + prefix + open, close + suffix)
    // A hint holds for the node that starts right after it, and parentheses are no node.
    if (prefix.startsWith('(') && (layer === 'own' || layer === 'count') && 'type' in node && this.#followsHint(node))
      this.wrap(node, 'header', this.pass(hole()))
  }

  /** Whether a comment just before an expression may tell V8's coverage to ignore it. */
  #followsHint(node: Node): boolean {
    const { text, meetsV8Coverage } = this.module.placement.compiled
    if (!meetsV8Coverage || wrapped(node).parent!.start === node.start || isSubject(node)) return false
    return ENDS_IN_HINT.test(text.slice(Math.max(0, node.start - LONGEST_HINT), node.start))
  }

  nextToken(offset: number): number {
    return nextToken(this.module.placement.compiled.text, offset)
  }
}
