// The counters that stand between statements, and the updates of the path's number there.
import type { Node, SwitchCase, SwitchStatement, TryStatement } from 'oxc-parser'
import { addTo } from '../../../common/maps.ts'
import type { Counter, Trips } from '../../protocol/hooks.ts'
import { destinationOf, withLabels } from '../../targets/ast.ts'
import type { Loop } from '../../targets/ast.ts'
import { counterAfter, LOOP_COUNTERS } from '../analyse/points.ts'
import type { Guard, Lap, Point } from '../analyse/points.ts'
import { anchor, block, unmapped } from './anchors.ts'
import type { BodyEditor } from './body-editor.ts'
import { call, code, literal, member } from './code.ts'
import { insideOf } from './exceptions.ts'
import { PathRegister } from './path-register.ts'
import { PROBES } from './variables.ts'

type PointOf<Kind> = Point & { kind: Kind }

export class StatementEditor {
  /** Missing where the paths are not followed. */
  readonly path: PathRegister | undefined
  /** For each `try`, the code that puts the path where its handler starts. */
  readonly jumpsToHandlers = new Map<Node, string>()
  readonly #body: BodyEditor
  readonly #possible: bigint
  /** Where the code before each statement of a list ends. */
  readonly #previousEnds = new Map<Node, number>()
  /** The `break`s, by the statement that they lead out of, with its labels. */
  readonly #breaks = new Map<Node, Node[]>()
  #switches = 0
  #loops = 0

  constructor(body: BodyEditor) {
    const { followsPaths, outline } = body.placed
    this.#body = body
    this.#possible = outline?.graph?.possible ?? 1n
    this.path = followsPaths && this.#possible > 1n ? new PathRegister(body, 'p', this.#possible) : undefined
    for (const node of body.nodes) {
      if (node.type === 'BreakStatement') addTo(this.#breaks, withLabels(destinationOf(node)), node)
      if (node.type !== 'BlockStatement' && node.type !== 'SwitchCase') continue
      const statements = node.type === 'SwitchCase' ? node.consequent : node.body
      const start = node.type === 'SwitchCase' ? this.#afterColon(node) : node.start + 1
      statements.forEach((statement, index) => this.#previousEnds.set(statement, statements[index - 1]?.end ?? start))
    }
  }

  /** The counter comes before any comment, which may tell coverage to ignore the statement after it. */
  editStatement(counter: Counter, node: Node): void {
    const body = this.#body
    const start = this.#previousEnds.get(node)
    // V8's coverage starts a new count after each block, so we add one only where we must.
    if (start !== undefined) body.edits.wrap({ start, end: node.end }, 'line', unmapped(`;${body.count(counter)};`), '')
    else body.edits.wrap(withLabels(node), 'line', ...block(withLabels(node), `${body.count(counter)};`))
  }

  /** An empty pattern declares nothing, and leaves the value as it is written. */
  editDeclarator(counter: Counter, node: Node): void {
    this.#body.edits.wrap(node, 'line', unmapped(`{} = ${this.#body.count(counter)},`) + anchor(node.start), '')
  }

  editCase(counter: Counter, clause: SwitchCase): void {
    this.#startCase(clause, `${this.#body.count(counter)};`)
  }

  editJump({ path: { lap } }: PointOf<'jump'>, node: Node): void {
    if (lap && this.path) this.#body.edits.wrap(node, 'statement', ...block(node, this.#lap(lap)))
  }

  editLoop({ counter, path: onPaths }: PointOf<'loop'>, loop: Loop): void {
    const body = this.#body
    const whole = withLabels(loop)
    const trips = body.variable<Trips>(`n${this.#loops++}`)
    const lap = onPaths && this.path ? this.#lap(onPaths.lap) : ''
    const testsLast = loop.type === 'DoWhileStatement'
    const takeEdge = onPaths?.trip && this.path ? `${this.path.add(onPaths.trip.weight)};` : ''
    const tripCounter = literal(counterAfter(counter, LOOP_COUNTERS.trips))
    const countTrip = call(member(PROBES, 'counters'), 'trip', tripCounter, code<Trips>(`++${trips}`))
    const onTrip = `${testsLast && lap ? `if (${trips} > 0) { ${lap} }` : takeEdge} ${countTrip};`

    // A loop over items has no test to count, so it ran out of them if it ends and no `break` said otherwise.
    const exhausted = body.counter(counterAfter(counter, LOOP_COUNTERS.exhausted))
    const afterwards = 'right' in loop ? `;${exhausted} += ${trips} >= 0;` : ''
    for (const node of (afterwards && this.#breaks.get(whole)) || []) {
      body.edits.wrap(node, 'statement', ...block(node, `${trips} = -1;`))
    }
    const onEntry = `${trips} = 0; ${body.count(counterAfter(counter, LOOP_COUNTERS.entries))};`
    body.edits.wrap(whole, 'statement', ...block(whole, onEntry, afterwards))
    body.edits.wrap(loop.body, 'trip', ...block(loop.body, onTrip, testsLast ? '' : `;${lap}`))
  }

  editSwitch({ counter, clauses, mayNotMatch, path: edges }: PointOf<'switch'>, node: SwitchStatement): void {
    const body = this.#body
    // Only the case that was jumped to counts, and none that is fallen into.
    const jumped = body.variable(`j${this.#switches++}`)
    const afterwards = mayNotMatch ? `${body.counter(counter)} += ${jumped};` : ''
    body.edits.wrap(node, 'statement', ...block(node, `${jumped} = 1;`, afterwards))
    clauses.forEach((clause, index) => {
      const outcome = index + Number(mayNotMatch)
      const update = edges && this.path ? `${this.path.addIf(jumped, edges[outcome].weight)}, ` : ''
      const count = `${body.counter(counterAfter(counter, outcome))} += ${jumped}`
      this.#startCase(node.cases[clause], `${update}${count}, ${jumped} = 0;`)
    })
  }

  editTry({ counter, path: onPaths }: PointOf<'try'>, node: TryStatement): void {
    const body = this.#body
    const { path } = this
    let prepare = ''
    if (onPaths && path) {
      const landing = this.#landing(onPaths.guard)
      prepare = `${landing.copy(path)}, ${landing.add(onPaths.caught.weight)};`
      this.jumpsToHandlers.set(node, `${path.copy(landing)};`)
    }
    body.edits.wrap(node, 'statement', ...block(node, `${body.count(counter)}; ${prepare}`))
    body.edits.wrap(insideOf(node.handler!.body), 'shell', unmapped(`${body.count(counterAfter(counter, 1))};`), '')
  }

  /** Holds the number at which the path goes on if the `try` catches an exception. */
  #landing({ level }: Guard): PathRegister {
    return new PathRegister(this.#body, `l${level}`, this.#possible)
  }

  #lap({ restart, guards }: Lap): string {
    const path = this.path!
    const landings = guards.map((guard) => this.#landing(guard).set(guard.restart.offset))
    return `${call(member(PROBES, 'paths'), 'complete', path.key)}; ${[path.set(restart.offset), ...landings].join(', ')};`
  }

  #startCase(clause: SwitchCase, statements: string): void {
    this.#body.edits.wrap({ start: this.#afterColon(clause), end: clause.end }, 'shell', unmapped(statements), '')
  }

  #afterColon({ test, start }: SwitchCase): number {
    return this.#body.nextToken(test?.end ?? start + 'default'.length) + 1
  }
}
