// Each method takes what follows a statement, and returns the node at which the statement starts.
import type { Node, SwitchStatement, TryStatement } from 'oxc-parser'
import { isLoop } from '../../targets/ast.ts'
import type { Loop } from '../../targets/ast.ts'
import { either, followCondition, followExpression } from './expressions.ts'
import type { Flow } from './flow.ts'
import type { PathNode, Restart } from './path-graph.ts'
import { counterAfter, LOOP_COUNTERS } from './points.ts'
import type { Guard, Lap } from './points.ts'

/** A statement that `break` or `continue` can lead out of. */
interface Exit {
  statement: Node
  onBreak: PathNode
  onContinue?: PathNode
  /** Given where `continue` takes the loop's back edge. */
  lap?: Lap
}

export class Statements {
  readonly #flow: Flow
  readonly #exits: Exit[] = []
  readonly #guards: (Guard & { restart: Restart })[] = []

  constructor(flow: Flow) {
    this.#flow = flow
  }

  follow(node: Node | null, next: PathNode): PathNode {
    if (!node) return next
    if (node.type === 'BlockStatement') return this.#followAll(node.body, next)
    if (node.type === 'ExportNamedDeclaration') return this.follow(node.declaration, next)
    const first = this.#followParts(node, next)
    if (!first) return next
    this.#flow.startsLine('statement', node)
    return this.#flow.visit(first, node.start)
  }

  #followAll(statements: Node[], next: PathNode): PathNode {
    return statements.reduceRight((following, statement) => this.follow(statement, following), next)
  }

  /** Returns nothing for a statement that does nothing where it stands. */
  #followParts(node: Node, next: PathNode): PathNode | undefined {
    const flow = this.#flow
    if (isLoop(node)) return this.#followLoop(node, next)
    switch (node.type) {
      case 'ExpressionStatement':
        return node.directive == null ? followExpression(flow, node, next) : undefined
      case 'VariableDeclaration':
      case 'ClassDeclaration':
        return node.declare ? undefined : followExpression(flow, node, next)
      case 'DebuggerStatement':
        return next
      case 'ReturnStatement':
        return followExpression(flow, node.argument, this.#jump(node, flow.end('return')))
      case 'ThrowStatement':
        return followExpression(
          flow,
          node.argument,
          this.#jump(node, this.#guards.at(-1)?.restart.node ?? flow.end('throw')),
        )
      case 'IfStatement': {
        const alternate = this.follow(node.alternate, next)
        return followCondition(flow, node.test, either(flow.visit(this.follow(node.consequent, next)), alternate))
      }
      case 'LabeledStatement':
        // No counter can stand between a label and its loop.
        if (node.body.type !== 'BlockStatement') flow.startsLine('statement', node, node.body.start)
        return this.#within(
          { statement: node, onBreak: next },
          () => this.#followParts(node.body, next) ?? this.follow(node.body, next),
        )
      case 'BreakStatement':
        return this.#jump(node, this.#exitFor(node.label?.name, ({ type }) => type !== 'LabeledStatement').onBreak)
      case 'ContinueStatement': {
        const { onContinue, lap } = this.#exitFor(node.label?.name, isLoop, true)
        return this.#jump(node, onContinue!, lap)
      }
      case 'SwitchStatement':
        return this.#followSwitch(node, next)
      case 'TryStatement':
        flow.apart((end) => this.follow(node.finalizer, end))
        return this.#followTry(node, next)
      default:
        return undefined
    }
  }

  #jump(node: Node, to: PathNode, lap?: Lap): PathNode {
    if (this.#flow.isOnPaths) this.#flow.points.push({ kind: 'jump', node, path: { lap } })
    return to
  }

  #within(exit: Exit, follow: () => PathNode): PathNode {
    this.#exits.push(exit)
    const first = follow()
    this.#exits.pop()
    return first
  }

  #exitFor(label: string | undefined, fits: (statement: Node) => boolean, wantsLoop = false): Exit {
    if (label === undefined) return this.#exits.findLast(({ statement }) => fits(statement))!
    const index = this.#exits.findLastIndex(
      ({ statement }) => statement.type === 'LabeledStatement' && statement.label.name === label,
    )
    return wantsLoop ? this.#exits.slice(index).find(({ statement }) => isLoop(statement))! : this.#exits[index]
  }

  #followLoop(loop: Loop, next: PathNode): PathNode {
    const flow = this.#flow
    const counter = flow.takeCounters(Object.keys(LOOP_COUNTERS).length)
    const latch = flow.end('loop')
    for (const guard of this.#guards) guard.restart.latches.push(latch)
    const lap = { restart: flow.restartAt(latch, [latch]), guards: [...this.#guards] }

    // In a `do…while` the back edge is the test's, and is taken as the next trip starts. That test decides on no first
    // trip, so it is told as a condition and not as the loop.
    const testsLast = loop.type === 'DoWhileStatement'
    const onContinue = testsLast ? this.#followTest(loop.test, latch, next) : latch
    const exit = { statement: loop, onBreak: next, onContinue, lap: testsLast ? undefined : lap }
    const body = flow.visit(this.#within(exit, () => this.follow(loop.body, onContinue)))

    let head = body
    if ('right' in loop) {
      flow.apart((end) => followExpression(flow, loop.left, end))
      const outcomes = [
        { label: 'false', counter: counterAfter(counter, LOOP_COUNTERS.exhausted) },
        { label: 'true', counter: counterAfter(counter, LOOP_COUNTERS.trips) },
      ]
      const text = flow.text({ start: loop.left.start, end: loop.right.end })
      head = flow.decide({ at: loop.start, kind: 'loop', text, outcomes }, [next, body])
    } else if (!testsLast) head = this.#followTest(loop.test, body, next, loop)
    lap.restart.node = loop.type === 'ForStatement' ? followExpression(flow, loop.update, head) : head

    const text = testsLast
      ? `do … while (${flow.text(loop.test)})`
      : flow.text({ start: loop.start, end: loop.body.start }).trim()
    flow.loops.push({ at: loop.start, text, counter })
    const path = flow.onPaths({ lap, trip: 'right' in loop ? head.edges[1] : undefined })
    flow.points.push({ kind: 'loop', node: loop, counter, path })
    const prelude = 'right' in loop ? loop.right : 'init' in loop ? loop.init : null
    return flow.visit(followExpression(flow, prelude, head))
  }

  #followTest(test: Node | null, again: PathNode, done: PathNode, loop?: Loop): PathNode {
    if (!test) return again
    if (test.type === 'Literal') return test.value ? again : done
    return followCondition(this.#flow, test, either(again, done), loop)
  }

  #followSwitch(node: SwitchStatement, next: PathNode): PathNode {
    const flow = this.#flow
    const { cases } = node
    for (const clause of cases) {
      flow.startsLine('case', clause)
      flow.apart((end) => followExpression(flow, clause.test, end))
    }
    // Cases that share a body are one outcome, and go by the last of them.
    const clauses = [...cases.keys()].filter(
      (index) => cases[index].consequent.length > 0 || index === cases.length - 1,
    )
    const ways: [label: string, to: PathNode][] = []
    this.#within({ statement: node, onBreak: next }, () =>
      clauses.reduceRight((following, last, place) => {
        const first = flow.visit(this.#followAll(cases[last].consequent, following))
        const group = cases.slice((clauses[place - 1] ?? -1) + 1, last + 1)
        ways.push([group.map(({ test }) => (test ? `case ${flow.text(test)}` : 'default')).join(', '), first])
        return first
      }, next),
    )
    const mayNotMatch = cases.every(({ test }) => test)
    if (mayNotMatch) ways.push(['no match', next])
    ways.reverse()
    const counter = flow.takeCounters(ways.length)
    const outcomes = ways.map(([label], index) => ({ label, counter: counterAfter(counter, index) }))
    const decision = flow.decide(
      { at: node.discriminant.start, kind: 'switch', text: flow.text(node.discriminant), outcomes },
      ways.map(([, to]) => to),
    )
    flow.points.push({ kind: 'switch', node, counter, clauses, mayNotMatch, path: flow.onPaths(decision.edges) })
    return followExpression(flow, node.discriminant, decision)
  }

  #followTry(node: TryStatement, next: PathNode): PathNode {
    const flow = this.#flow
    const { handler: clause } = node
    if (!clause) return this.follow(node.block, next)
    flow.apart((end) => followExpression(flow, clause.param, end))
    const handler = flow.visit(this.follow(clause.body, next), clause.start)
    const guard = { level: this.#guards.length, restart: flow.restartAt(handler, []) }
    this.#guards.push(guard)
    const attempt = this.follow(node.block, next)
    this.#guards.pop()
    const counter = flow.takeCounters(2)
    const outcomes = [
      { label: 'completed', counter, minus: counterAfter(counter, 1) },
      { label: 'caught', counter: counterAfter(counter, 1) },
    ]
    const decision = flow.decide({ at: node.start, kind: 'try', text: 'try', outcomes }, [attempt, handler])
    flow.handlers.set(handler, decision)
    flow.points.push({ kind: 'try', node, counter, path: flow.onPaths({ guard, caught: decision.edges[1] }) })
    return decision
  }
}
