// Holds a profile of every function against Istanbul's counters, and its targets against each other.
import { parseSync, visitorKeys } from 'oxc-parser'

const isFunction = (node) => /Function(?:Expression|Declaration)$/.test(node.type) && node.body
const unwrap = (node) => (/^(?:Parenthesized|TS\w+)Expression$/.test(node.type) ? unwrap(node.expression) : node)
const isLogical = (node) => node.type === 'LogicalExpression'
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0)

/** The nodes that stand in a function, in the order of the source. */
function nodesInFunctions(node, parent?, isInside = false) {
  node.parent = parent
  const children = visitorKeys[node.type].flatMap((key) => node[key] ?? []).filter(Boolean)
  const below = children.flatMap((child) => nodesInFunctions(child, node, isInside || isFunction(node)))
  return isInside || isFunction(node) ? [node, ...below] : below
}

/** Istanbul counts the arms of a branch, and we count how each operand came out. This works out the one from the other. */
function armsOf(text, nodes, branches, lines, lineOf) {
  const left = [...branches]
  const known = new Map()
  function outcomesOf(operand, tellsNullish) {
    const written = text.slice(operand.start, operand.end).replace(/\s+/g, ' ')
    const fits = ({ line, text: shown, outcomes }) =>
      line === lineOf(operand.start) &&
      (shown === written || (shown.endsWith('…') && written.startsWith(shown.slice(0, -1)))) &&
      outcomes.some(({ label }) => label === (tellsNullish ? 'nullish' : 'false'))
    if (!known.has(operand)) {
      const [{ outcomes = [] } = {}] = left.some(fits) ? left.splice(left.findIndex(fits), 1) : []
      const count = (...labels) =>
        sum(outcomes.map((each) => (labels.includes(each.label) && each.exact ? each.count : 0)))
      known.set(operand, { true: count('true', 'not nullish'), false: count('false'), nullish: count('nullish') })
    }
    return known.get(operand)
  }
  /** Adds to `reached` how often each operand but the first was evaluated. */
  function follow(expression, reached = [], tellsNullish = false) {
    const node = unwrap(expression)
    if (node.operator === '!' && isLogical(unwrap(node.argument))) {
      const inner = follow(node.argument)
      return { true: inner.false + inner.nullish, false: inner.true, nullish: 0 }
    }
    if (!isLogical(node)) return outcomesOf(node, tellsNullish)
    const first = follow(node.left, reached, node.operator === '??')
    const goOn = { '&&': ['true'], '||': ['false', 'nullish'], '??': ['nullish'] }[node.operator]
    reached.push(sum(goOn.map((way) => first[way])))
    const second = follow(node.right, reached, tellsNullish)
    const ways = ['true', 'false', 'nullish'].map((way) => [way, second[way] + (goOn.includes(way) ? 0 : first[way])])
    return Object.fromEntries(ways)
  }
  const holderOf = ({ parent }) => (unwrap(parent) === parent ? parent : holderOf(parent))
  return nodes.flatMap((node) => {
    if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') {
      const ways = follow(node.test)
      return `${node.type === 'IfStatement' ? 'if' : 'cond-expr'} ${ways.true},${ways.false + ways.nullish}`
    }
    if (isLogical(node) && !isLogical(holderOf(node))) {
      const reached = []
      follow(node, reached)
      return `binary-expr ${reached.join()}`
    }
    if (node.type === 'SwitchStatement')
      return `switch ${node.cases.map(({ start }) => lines.get(lineOf(start))?.[0]).join()}`
    if (node.type !== 'AssignmentPattern') return []
    const index = left.findIndex(({ kind, line }) => kind === 'default' && line === lineOf(node.start))
    return `default-arg ${left.splice(index, 1)[0].outcomes[0].count}`
  })
}

/** The items of one list that the other lacks, counting repeats. */
function lacking(items, others) {
  const left = [...others]
  return items.filter((item) => !left.includes(item) || !left.splice(left.indexOf(item), 1))
}

/** What Istanbul counts inside a function and we do not, or count otherwise. `compared` says how much there was. */
export function againstIstanbul({ targets }, coverage, project) {
  const differences = []
  const compared = { functions: 0, lines: 0, branches: 0 }
  for (const file of new Set<string>(targets.map(({ id }) => id.split('#')[0]))) {
    const theirs = coverage[project.path(file)]
    if (!theirs) continue
    const text = project.read(file)
    const lineStarts = [...text.matchAll(/^/gm)].map(({ index }) => index)
    const lineOf = (offset) => lineStarts.findLastIndex((start) => start <= offset) + 1
    const nodes = nodesInFunctions(parseSync(file, text).program)
    const functions = nodes.filter(isFunction)
    const isInFunction = ({ line, column }) =>
      functions.some(({ start, end }) => start < lineStarts[line - 1] + column && lineStarts[line - 1] + column < end)

    const own = targets.filter(({ id }) => id.startsWith(`${file}#`))
    const nested = new Map(own.flatMap((target) => target.nested ?? []).map(({ id, runs }) => [id, runs]))
    const outermost = own.filter(({ id }) => !nested.has(id))
    const runs = [...outermost.map(({ calls }) => calls), ...nested.values()]
    // A compiler makes a function of an enum or a namespace.
    const isWritten = ({ decl }) => !/\b(?:enum|namespace) /.test(text.split('\n')[decl.start.line - 1])
    const theirRuns = Object.keys(theirs.f).flatMap((key) => (isWritten(theirs.fnMap[key]) ? theirs.f[key] : []))
    for (const count of lacking(theirRuns, runs)) differences.push(`${file}: a function that ran ${count} times`)
    compared.functions += theirRuns.length

    const lines = new Map()
    for (const { line, count, exact } of own.flatMap(({ paths }) => paths.lines)) {
      if (exact) lines.set(line, [...(lines.get(line) ?? []), count])
    }
    // Its source map may put the body of an arrow at the `=>` on the line before.
    const lineOfStatement = ({ line, column }) => {
      const offset = lineStarts[line - 1] + column
      const arrow = functions.find(({ start, body, expression }) => expression && start < offset && offset < body.start)
      return arrow ? lineOf(unwrap(arrow.body).start) : line
    }
    const statements = Object.entries<any>(theirs.statementMap)
      .filter(([, { start }]) => isInFunction(start))
      .sort(([, a], [, b]) => b.start.column - a.start.column)
    for (const [line, count] of new Map(
      statements.map(([key, { start }]) => [lineOfStatement(start), theirs.s[key]]),
    )) {
      if (!lines.get(line)?.includes(count))
        differences.push(`${file}:${line} ran ${count} times, not ${lines.get(line)}`)
      compared.lines++
    }

    const arms = armsOf(
      text,
      nodes,
      outermost.flatMap(({ paths }) => paths.branches),
      lines,
      lineOf,
    )
    const theirArms = Object.entries<any>(theirs.branchMap)
      .filter(([, { loc }]) => isInFunction(loc.start))
      .map(([key, { type }]) => `${type} ${theirs.b[key].slice(type === 'binary-expr' ? 1 : 0).join()}`)
    for (const branch of lacking(theirArms, arms)) differences.push(`${file}: ${branch}`)
    compared.branches += theirArms.length
  }
  return { differences, compared }
}

/**
 * The calls that one target lists and the other does not confirm, line by line. The other way round there may be more:
 * a getter, or a function that is handed to `map`, has a caller and no call.
 */
export function unconfirmedCalls({ targets, functions }) {
  const arrivals = new Map()
  for (const { id, callers, recursion } of targets) {
    for (const caller of [...callers, ...recursion.through]) {
      for (const { line, calls } of caller.sites) {
        const key = `${caller.id} → ${id} on line ${line}`
        arrivals.set(key, (arrivals.get(key) ?? 0) + calls)
      }
    }
  }
  // A generator counts when its body starts, which may be elsewhere, or never.
  const generators = new Set(functions.filter(({ generator }) => generator).map(({ id }) => id))
  const ids = new Set(targets.map(({ id }) => id).filter((id) => !generators.has(id)))
  const listed = targets
    .flatMap((target) => [
      target,
      ...(target.nested ?? []).map(({ id, lateCallees }) => ({ id, callees: lateCallees })),
    ])
    .flatMap(({ id, callees }) =>
      callees
        .filter((callee) => ids.has(callee.id))
        .flatMap((callee) => callee.sites.map(({ line, calls }) => [`${id} → ${callee.id} on line ${line}`, calls])),
    )
  return { unconfirmed: listed.filter(([key, calls]) => !(arrivals.get(key) >= calls)), listed: listed.length }
}
