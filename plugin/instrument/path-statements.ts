// Each function takes what follows a statement, and returns the node at which the statement starts.
import type { Node, SwitchCase, SwitchStatement, TryStatement } from 'oxc-parser'
import { isLoop } from '../targets/ast.ts'
import { block, unmapped } from './anchors.ts'
import { nextToken } from './call-shapes.ts'
import type { CatchEdge } from './exceptions.ts'
import type { PathBuilder } from './path-builder.ts'
import { either, followCondition, followExpression } from './path-expressions.ts'
import type { PathNode, Restart } from './path-graph.ts'
import { PathRegister } from './path-register.ts'
import { PROBES } from './probes.ts'
import { withLabels } from './suspensions.ts'

type Loop = Node & { type: `${'For' | 'ForIn' | 'ForOf' | 'While' | 'DoWhile'}Statement` }

/** A statement that `break` or `continue` can lead out of. */
interface Exit {
  statement: Node
  onBreak: PathNode
  onContinue?: PathNode
  /** The code that takes the loop's back edge, where `continue` is one. */
  lap?: (path: PathRegister) => string
}

/** A `try` with a `catch`, around the statements that are being followed. */
interface Guard {
  handler: PathNode
  /** Stands for the path to the handler once a back edge inside the `try` has ended the path that entered it. */
  restart: Restart
  /** Holds the number at which the path goes on if an exception is caught. */
  landing: () => PathRegister
}

export class StatementPaths {
  readonly catchEdges = new Map<TryStatement, CatchEdge>()
  possible = 1n
  readonly #paths: PathBuilder
  readonly #exits: Exit[] = []
  readonly #guards: Guard[] = []
  #switches = 0

  constructor(paths: PathBuilder) {
    this.#paths = paths
  }

  follow(node: Node | null, next: PathNode): PathNode {
    if (!node) return next
    if (node.type === 'BlockStatement') return this.#followAll(node.body, next)
    const first = this.#followParts(node, next)
    return first ? this.#paths.step(first, { at: node.start, startsStatement: true }) : next
  }

  #followAll(statements: Node[], next: PathNode): PathNode {
    return statements.reduceRight((following, statement) => this.follow(statement, following), next)
  }

  /** Returns nothing for a statement that does nothing where it stands. */
  #followParts(node: Node, next: PathNode): PathNode | undefined {
    const paths = this.#paths
    if (isLoop(node)) return this.#followLoop(node as Loop, next)
    switch (node.type) {
      case 'ExpressionStatement':
      case 'VariableDeclaration':
      case 'ClassDeclaration':
        return followExpression(paths, node, next)
      case 'ReturnStatement':
        return followExpression(paths, node.argument, paths.end('return'))
      case 'ThrowStatement':
        paths.scope.module.sites[paths.scope.siteOf.get(node)!].followed = true
        return followExpression(paths, node.argument, this.#guards.at(-1)?.handler ?? paths.end('throw'))
      case 'IfStatement': {
        paths.followed.add(node)
        const alternate = this.follow(node.alternate, next)
        return followCondition(paths, node.test, either(paths.step(this.follow(node.consequent, next), {}), alternate))
      }
      case 'LabeledStatement':
        return this.#within(
          { statement: node, onBreak: next },
          () => this.#followParts(node.body, next) ?? this.follow(node.body, next),
        )
      case 'BreakStatement':
        return this.#exitFor(node.label?.name, (statement) => statement.type !== 'LabeledStatement').onBreak
      case 'ContinueStatement': {
        const { onContinue, lap } = this.#exitFor(node.label?.name, isLoop, true)
        if (lap) paths.pendingEdits.push((path) => paths.scope.edits.wrap(node, 'statement', ...block(node, lap(path))))
        return onContinue
      }
      case 'SwitchStatement':
        return this.#followSwitch(node, next)
      case 'TryStatement':
        return this.#followTry(node, next)
      default:
        return undefined
    }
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
    const paths = this.#paths
    const { scope } = paths
    const latch = paths.end('loop')
    const guards = [...this.#guards]
    for (const guard of guards) guard.restart.latches.push(latch)
    const restart = paths.restartAt(latch, [latch])
    const lap = (path: PathRegister): string => {
      const landings = guards.map((guard) => guard.landing().set(guard.restart.offset))
      return `${PROBES}.paths.complete(${path.key}); ${[path.set(restart.offset), ...landings].join(', ')};`
    }
    paths.followed.add(loop)

    // In a `do…while` the back edge is the test's, and is taken as the next trip starts.
    const testsLast = loop.type === 'DoWhileStatement'
    const onContinue = testsLast ? this.#followTest(loop.test, latch, next) : latch
    const exit = { statement: loop, onBreak: next, onContinue, lap: testsLast ? undefined : lap }
    const body = paths.step(
      this.#within(exit, () => this.follow(loop.body, onContinue)),
      {},
    )

    const heading = { start: loop.start, end: loop.body.start }
    let head = body
    let tripWeight = 0n
    if ('right' in loop) {
      head = paths.decide({ start: loop.left.start, end: loop.right.end }, 'loop', [
        ['false', next],
        ['true', body],
      ])
      tripWeight = head.edges[1].weight
      if (scope.siteOf.has(loop)) head = paths.step(head, { site: scope.siteOf.get(loop) })
    } else if (!testsLast) head = this.#followTest(loop.test, body, next)
    restart.node = loop.type === 'ForStatement' ? followExpression(paths, loop.update, head) : head

    const prelude = 'right' in loop ? loop.right : 'init' in loop ? loop.init : null
    const entry = paths.step(followExpression(paths, prelude, head), {})
    const text = testsLast ? `do … while (${paths.text(loop.test)})` : paths.text(heading).trim()
    const index = paths.loops.push({ at: loop.start, text, entry, body }) - 1
    paths.pendingEdits.push((path) => {
      const trips = scope.variable(`n${index}`)
      const whole = withLabels(loop)
      const start = testsLast ? `if (${trips} > 0) { ${lap(path)} }` : `${path.add(tripWeight)};`
      const onTrip = `${start} ${PROBES}.paths.trip(${index}, ++${trips});`
      scope.edits.wrap(whole, 'statement', ...block(whole, `${trips} = 0;`))
      scope.edits.wrap(loop.body, 'trip', ...block(loop.body, onTrip, testsLast ? '' : `;${lap(path)}`))
    })
    return entry
  }

  #followTest(test: Node | null, again: PathNode, done: PathNode): PathNode {
    if (!test) return again
    if (test.type === 'Literal') return test.value ? again : done
    return followCondition(this.#paths, test, either(again, done), 'loop')
  }

  #followSwitch(node: SwitchStatement, next: PathNode): PathNode {
    const paths = this.#paths
    const { scope } = paths
    paths.followed.add(node)
    // Cases that share a body are one outcome.
    const groups: SwitchCase[][] = []
    node.cases.forEach((clause, index) => {
      if (index > 0 && node.cases[index - 1].consequent.length === 0) groups.at(-1)!.push(clause)
      else groups.push([clause])
    })
    const outcomes: [string, PathNode][] = []
    this.#within({ statement: node, onBreak: next }, () =>
      groups.reduceRight((following, group) => {
        const first = paths.step(this.#followAll(group.at(-1)!.consequent, following), {})
        outcomes.unshift([group.map(({ test }) => (test ? `case ${paths.text(test)}` : 'default')).join(', '), first])
        return first
      }, next),
    )
    const mayNotMatch = node.cases.every(({ test }) => test)
    if (mayNotMatch) outcomes.unshift(['no match', next])
    const decision = paths.decide(node.discriminant, 'switch', outcomes)

    paths.pendingEdits.push((path) => {
      // Only the case that was jumped to adds its weight, and none that is fallen into.
      const jumped = scope.variable(`j${this.#switches++}`)
      scope.edits.wrap(node, 'statement', ...block(node, `${jumped} = 1;`))
      groups.forEach((group, index) => {
        const { test, start, end } = group.at(-1)!
        // Before any comment, which may tell coverage to ignore the statement after it.
        const afterColon = nextToken(scope.module.source, test?.end ?? start + 'default'.length) + 1
        const update = path.addIf(jumped, decision.edges[index + Number(mayNotMatch)].weight)
        scope.edits.wrap({ start: afterColon, end }, 'shell', unmapped(`${update}, ${jumped} = 0;`), '')
      })
    })
    return followExpression(paths, node.discriminant, decision)
  }

  #followTry(node: TryStatement, next: PathNode): PathNode {
    const paths = this.#paths
    const { scope } = paths
    if (!node.handler) return this.follow(node.block, next)
    paths.followed.add(node.handler)
    const handler = paths.step(this.follow(node.handler.body, next), { at: node.handler.start })
    const name = `s${this.#guards.length}`
    const landing = (): PathRegister => new PathRegister(scope, name, this.possible)
    this.#guards.push({ handler, restart: paths.restartAt(handler, []), landing })
    const attempt = this.follow(node.block, next)
    this.#guards.pop()
    const decision = paths.decide({ start: node.start, end: node.start + 'try'.length }, 'try', [
      ['completed', attempt],
      ['caught', handler],
    ])
    const index = paths.tries.push({ node: decision, handler }) - 1

    paths.pendingEdits.push((path) => {
      const prepare = `${landing().copy(path)}, ${landing().add(decision.edges[1].weight)};`
      scope.edits.wrap(node, 'statement', ...block(node, prepare))
      this.catchEdges.set(node, { interrupted: `${path.key}, ${index}`, jump: `${path.copy(landing())};` })
    })
    return decision
  }
}
