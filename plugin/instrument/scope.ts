import type { Node } from 'oxc-parser'
import type { SiteTable } from '../protocol/table.ts'
import { contains, isClass, isFunction } from '../targets/ast.ts'
import type { FunctionNode } from '../targets/ast.ts'
import { anchor } from './anchors.ts'
import type { Edits, Layer } from './edits.ts'
import type { ModulePlan } from './module-plan.ts'
import { PROBES } from './probes.ts'

/**
 * The body of one edited function: a target, an inline callback of one, or a bystander, which is edited only to mark
 * its calls to targets. Each has its own variables, so that its text works wherever it is sent.
 */
export class Scope {
  readonly module: ModulePlan
  readonly edits: Edits
  readonly node: FunctionNode
  /** The index of the target that it is part of. */
  readonly owner: number | undefined
  /** Variable names, with the code for their first values. */
  readonly variables = new Map<string, string | undefined>()
  /** The hooks in use that do more than hand a value on. */
  readonly specialHooks = new Set<'call' | 'when'>()
  readonly siteOf = new Map<Node, number>()

  constructor(module: ModulePlan, node: FunctionNode, owner: number | undefined) {
    this.module = module
    this.edits = module.edits
    this.node = node
    this.owner = owner
    module.editedFunctions.add(node)
  }

  get isResumable(): boolean {
    return this.owner !== undefined && (this.node.async || this.node.generator)
  }

  variable(suffix: string, first?: string): string {
    const name = `__cer_${suffix}`
    this.variables.set(name, first ?? this.variables.get(name))
    return name
  }

  addSite(node: Node, site: Omit<SiteTable, 'owner'>): number {
    const index = this.module.sites.push({ ...site, owner: this.owner, node }) - 1
    if (site.kind !== 'subject') this.siteOf.set(node, index)
    return index
  }

  /** Wraps an expression, with the new text anchored to its start. */
  wrap(node: { start: number; end: number }, layer: Layer, prefix: string, suffix: string): void {
    this.edits.wrap(node, layer, anchor(node.start) + prefix, suffix)
  }

  /** The prefix and suffix that assign an expression to a variable, without naming a function in it after that. */
  assignment(variable: string, value: Node): [prefix: string, suffix: string] {
    const makesFunction = contains(value, (node) => isFunction(node) || isClass(node))
    return makesFunction ? [`${variable} = ${PROBES}.pass((`, '))'] : [`${variable} = (`, ')']
  }
}
