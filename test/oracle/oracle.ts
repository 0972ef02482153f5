// Keeps a full record of every execution of a generated program. It shares no code with the product: callers come
// from stack traces, and what led to a call from AsyncLocalStorage.
import { AsyncLocalStorage } from 'node:async_hooks'
import vm from 'node:vm'
import * as host from './fixtures/host.js'

const FILE = 'traced-program'

/** Lets all that a program has started come to an end. It uses no timers. */
export const settle = () => new Promise(setImmediate)

export async function observe({ seed, traced, owners }) {
  const oracle = new Oracle(owners)
  const effects = host.restart(seed)
  await vm.compileFunction(`'use strict';${traced}`, ['host', 'o'], { filename: FILE })(host, oracle)()
  await settle()
  oracle.context.disable()
  return { effects, executions: oracle.executions, fieldLines: oracle.fieldLines }
}

function linesOnStack() {
  // oxlint-disable-next-line typescript/unbound-method
  const { prepareStackTrace, stackTraceLimit } = Error
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames, stackTraceLimit: 20 })
  const frames = new Error().stack as any
  Object.assign(Error, { prepareStackTrace, stackTraceLimit })
  return frames
    .filter((frame) => !frame.isAsync() && frame.getFileName() === FILE)
    .map((frame) => frame.getLineNumber())
}

class Oracle {
  executions = []
  fieldLines = []
  /** The executions that led to the running code. */
  context = new AsyncLocalStorage<any[]>()
  owners

  constructor(owners) {
    this.owners = owners
  }

  // Executions

  run(name, parameters, body) {
    const kind = body[Symbol.toStringTag] ?? ''
    const x = {
      name,
      parameters,
      async: kind.startsWith('Async'),
      generator: kind.includes('Generator'),
      calls: [],
      lateCalls: [],
      callbackRuns: [],
      lines: [],
      loops: [],
      attempts: [],
      decisions: [],
      paths: [],
      path: { start: 'entry', steps: [] },
    } as any
    x.apart = { ...x, paths: [], path: { steps: [] } }
    if (!x.generator) return this.#within(x, () => body(x))
    const generator = body(x)
    for (const method of ['next', 'return', 'throw']) {
      const resume = generator[method].bind(generator)
      generator[method] = (value) => {
        if (method === 'return') x.ending = undefined
        return this.#within(x, () => resume(value))
      }
    }
    return generator
  }

  inline(x, line, callback) {
    return (...args) => {
      x.callbackRuns.push({ line, late: x.finished === true })
      return this.#within(x, () => callback(...args))
    }
  }

  #within(x, work) {
    const link = { x, onStack: true }
    try {
      return this.context.run([...(this.context.getStore() ?? []), link], work)
    } finally {
      link.onStack = false
    }
  }

  start(x) {
    const leaders = this.context
      .getStore()
      .filter((link) => link.x !== x && link.x.name === x.name && !link.x.finished && (link.onStack || x.async))
    x.depth = Math.max(-1, ...leaders.map((link) => link.x.depth)) + 1
    // Above the caller are the body and, unless it has returned a generator, the function around that.
    x.line = linesOnStack()[x.generator ? 1 : 2]
    x.caller = this.owners[x.line] ?? 'runtime'
    this.executions.push(x)
  }

  result(x, value) {
    x.ending = { end: 'return', value }
    return value
  }

  throws(x, value) {
    x.ending = { end: 'throw', value }
    return value
  }

  fail(x, error) {
    x.thrown = typeof error === 'object' ? error.constructor.name : typeof error
    if (!this.#isOwnThrow(x, error)) x.ending = undefined
  }

  finish(x) {
    x.finished = true
    if (x.ending) this.#endPath(x, x.ending.end)
  }

  #isOwnThrow(x, error) {
    return x.ending?.end === 'throw' && x.ending.value === error
  }

  // Outgoing calls

  /** Spread as a last argument, so that it runs when all the others have. */
  call(x, line, name) {
    ;(x.finished ? x.lateCalls : x.calls).push({ line, name })
    return []
  }

  via(x, line, name, callee) {
    return (...args) => callee(...args, ...this.call(x, line, name))
  }

  // Lines, branches and paths

  line(x, line) {
    x.lines.push(line)
  }

  field(line) {
    this.fieldLines.push(line)
  }

  /** The value before a `?.`. What stands before a second one is never nullish. */
  link(x, text, secondText, value) {
    if (secondText && value) this.test(x.apart, secondText, value)
    return this.test(x.apart, text, value)
  }

  #decide(x, text, outcome) {
    x.decisions.push({ text, outcome })
    x.path.steps.push({ text, outcome })
  }

  test(x, text, value) {
    this.#decide(x, text, value === null || value === undefined ? 'nullish' : `${Boolean(value)}`)
    return value
  }

  choose(x, text, clauses, value) {
    const matching = clauses.find((clause) => clause.split(', ').includes(`case ${JSON.stringify(value)}`))
    this.#decide(x, text, matching ?? (clauses.includes('default') ? 'default' : 'no match'))
    return value
  }

  /** The loop ran out of items, unless a `break` left it. */
  exhaust(x, text, loop) {
    if (!loop.inTrip) this.#decide(x, text, 'false')
  }

  loop(x, line) {
    x.loops.push({ line, trips: 0 })
    return x.loops.at(-1)
  }

  trip(_, loop) {
    loop.trips++
    loop.inTrip = true
  }

  lap(x, loop) {
    loop.inTrip = false
    this.#endPath(x, 'loop')
  }

  #endPath(x, end) {
    x.paths.push({ ...x.path, end })
    x.path = { start: 'loop', steps: [] }
  }

  attempt(x, line) {
    x.attempts.push({ line, path: x.path, length: x.path.steps.length })
    return x.attempts.at(-1)
  }

  /** Only a `throw` has an edge to the handler. After any other exception the path goes there straight from the `try`. */
  caught(x, attempt, error) {
    if (!this.#isOwnThrow(x, error)) x.path.steps.length = x.path === attempt.path ? attempt.length : 0
    x.ending = undefined
    attempt.caught = true
    x.path.steps.push({ text: `try ${attempt.line}`, outcome: 'caught' })
  }
}
