// The hooks by which an observed body tells of each choice, assignment and way out, for an account line by line.
import type { Node } from 'oxc-parser'
import type { ExecutionHooks, Value } from '../../protocol/hooks.ts'
import type { Lines, Point } from '../../protocol/observing.ts'
import { isFunction, unwrap, walk } from '../../targets/ast.ts'
import { bindingsOf } from '../../targets/bindings.ts'
import { excerpt, lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { Pairs } from '../locate/pairs.ts'
import { coreOf, partsOf } from '../locate/shape.ts'
import { block, unmapped } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, code, hole, literal } from './code.ts'
import type { Code } from './code.ts'
import { insideOf } from './exceptions.ts'

/** Goes through the source, and leaves out what is not found in the body's own compiled code. */
export function editVisits(body: BodyEditor, execution: Code<ExecutionHooks>): Point[] {
  const editor = new VisitEditor(body, execution)
  const written = body.placed.entry!.node
  walk(isFunction(written) ? written.body! : written, (node) => {
    editor.edit(node)
    return !isFunction(node)
  })
  return editor.points
}

class VisitEditor {
  readonly points: Point[] = []
  readonly #body: BodyEditor
  readonly #execution: Code<ExecutionHooks>
  readonly #source: SourceFile
  readonly #pairs: Pairs
  readonly #own: Set<Node | undefined>

  constructor(body: BodyEditor, execution: Code<ExecutionHooks>) {
    this.#body = body
    this.#execution = execution
    this.#source = body.module.placement.outline.source
    this.#pairs = body.module.placement.pairs
    this.#own = new Set(body.nodes)
  }

  edit(written: Node): void {
    switch (written.type) {
      case 'IfStatement':
      case 'ConditionalExpression':
        return this.#choice(written.test, 'condition', written.consequent, written.alternate)
      case 'LogicalExpression':
        return this.#operands(written)
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
        if (written.test) return this.#choice(written.test, 'condition', written.body)
    }
    const node = this.#pairs.compiledOf(written)
    if (node && this.#own.has(node) && node.type === written.type) this.#editFound(written, node)
  }

  #editFound(written: Node, node: Node): void {
    const body = this.#body
    switch (node.type) {
      case 'ForStatement':
        return body.edits.wrap(node.body, 'line', ...block(node.body, `${this.#visit('loop', written)};`))
      case 'ForOfStatement':
      case 'ForInStatement': {
        const pattern = node.left.type === 'VariableDeclaration' ? node.left.declarations[0].id : node.left
        return body.edits.wrap(node.body, 'line', ...block(node.body, `${this.#binds('loop', written, pattern)};`))
      }
      case 'CatchClause':
        return body.edits.wrap(
          insideOf(node.body),
          'line',
          unmapped(`${this.#binds('catch', written, node.param)};`),
          '',
        )
      case 'SwitchCase': {
        const { test } = written as typeof node
        if (node.consequent.length === 0) return
        const visit = this.#visit('case', written, test ? excerpt(this.#source, test) : '')
        return body.edits.wrap({ start: node.consequent[0].start, end: node.end }, 'trip', unmapped(`${visit};`), '')
      }
      case 'VariableDeclarator': {
        const { kind } = node.parent as Node & { kind: string }
        if (!node.init || kind.includes('using') || isFunction(unwrap(node.init))) return
        // An empty pattern declares nothing.
        return body.edits.wrap(node, 'line', '', `, {} = (${this.#binds('assignment', written, node.id)}, 0)`)
      }
      case 'AssignmentExpression':
        return this.#around(
          node,
          this.#visit('assignment', written, excerpt(this.#source, (written as typeof node).left), hole()),
        )
      case 'UpdateExpression': {
        const isDiscarded = node.parent!.type === 'ExpressionStatement' || Reflect.get(node.parent!, 'update') === node
        if (!isDiscarded || node.argument.type !== 'Identifier') return
        return this.#around(node, `(${hole()}, ${this.#binds('assignment', written, node.argument)})`)
      }
      case 'ReturnStatement':
      case 'ThrowStatement': {
        const kind = node.type === 'ReturnStatement' ? 'return' : 'throw'
        if (node.argument) return body.wrap(node.argument, 'header', this.#visit(kind, written, '', hole()))
        return body.edits.wrap(node, 'line', ...block(node, `${this.#visit(kind, written)};`))
      }
    }
  }

  /** The last operand decides nothing. A chain is taken whole, at its outermost link. */
  #operands(chain: Node & { type: 'LogicalExpression' }): void {
    if (this.#pairs.compiledOf(chain) === undefined) return
    const operands = partsOf(chain).get('operands')!
    operands.slice(0, -1).forEach((operand, index) => {
      const next = operands[index + 1]
      if (chain.operator === '&&') this.#choice(operand, 'condition', next)
      else this.#choice(operand, chain.operator === '??' ? 'nullish' : 'condition', null, next)
    })
  }

  #choice(written: Node, kind: Point['kind'], whenTrue: Node | null, whenFalse: Node | null = null): void {
    const node = this.#pairs.inPlaceOf(written)
    if (!node || !this.#own.has(node)) return
    const visit = this.#visit(kind, written, excerpt(this.#source, coreOf(written)), hole())
    this.points.at(-1)!.arms = [this.#linesOf(whenTrue), this.#linesOf(whenFalse)]
    this.#body.counted.add(node)
    this.#body.wrap(node, 'count', visit)
  }

  #around(node: Node, hook: string): void {
    this.#body.counted.add(node)
    this.#body.wrap(node, 'own', hook)
  }

  /** One visit for each name that a pattern has bound, or else one with no value. */
  #binds(kind: Point['kind'], written: Node, pattern: Node | null): string {
    const visits = bindingsOf(pattern).map(({ name }) => this.#visit(kind, written, name, code<Value>(name)))
    return visits.join(', ') || (kind === 'assignment' ? '0' : this.#visit(kind, written))
  }

  #visit(kind: Point['kind'], written: Node, text = '', value = code<Value>('void 0')): string {
    const point = this.points.push({ kind, line: lineAt(this.#source, written.start), text }) - 1
    return call(this.#execution, 'visit', value, literal(point))
  }

  #linesOf(arm: Node | null): Lines | null {
    const parts = arm?.type === 'BlockStatement' ? arm.body : arm ? [arm] : []
    return parts.length > 0 ? [lineAt(this.#source, parts[0].start), lineAt(this.#source, parts.at(-1)!.end)] : null
  }
}
