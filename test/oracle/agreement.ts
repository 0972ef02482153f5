// Holds a target's entry in a profile against the oracle's record of its executions.
import { expect } from 'vitest'
import { inferInvariants } from '../../reporter/analysis/invariants.ts'

/** How many numbers of each sort were compared, so that a test can tell that it was not idle. */
export const compared = {
  calls: 0,
  recursive: 0,
  throws: 0,
  paths: 0,
  counts: 0,
  callbacks: 0,
  lateCalls: 0,
  idleCallbacks: 0,
  invariants: 0,
}

function counts(rows, label, amount = (row) => row.calls) {
  const totals = {}
  for (const row of rows) totals[label(row)] = (totals[label(row)] ?? 0) + amount(row)
  return totals
}

const occurrences = (rows, label) => counts(rows, label, () => 1)
const bySite = (rows) =>
  rows.flatMap((row) => (row.sites.length > 0 ? row.sites.map((site) => ({ ...row, ...site })) : row))
const tooMany = (found, truth) =>
  Object.keys(found).reduce((sum, key) => sum + Math.max(found[key] - (truth[key] ?? 0), 0), 0)
const origin = ({ caller, line }) => `${caller}:${line}`
const place = ({ name, line }) => `${name}:${line}`

/** `first.store` is the callback that `first` hands to `store`. */
const hostOf = (row) => ({ ...row, name: row.name.replace(/(?:\.(?:store|resolved\.then|map|forEach))+$/, '') })

export function expectAgreement(target, name, { executions, fieldLines }) {
  const own = executions.filter((x) => x.name === name)
  const covered = executions.filter((x) => x.name === name || x.name === `${name}.inner`)
  expect(target.notRecorded).toBeUndefined()
  expectCalls(target, name, own)
  expectCallbacks(target, own, covered)
  const stepOf = expectCounts(target.paths, covered, name === 'Crate.constructor' ? fieldLines : [])
  if (target.paths.possible > 0) expectPaths(target.paths, own, stepOf)
  expectValues(target, own)
}

function expectCalls(target, name, executions) {
  const { callers, callees, recursion, throws, estimatedCalls } = target
  const thrown = executions.filter((x) => x.thrown)
  const fresh = bySite(callers).map(hostOf)
  const recursive = [...recursion.sites.map((site) => ({ name, ...site })), ...bySite(recursion.through).map(hostOf)]
  expect({
    name,
    calls: target.calls,
    unfinished: target.unfinished,
    callees: counts(bySite(callees), place),
    throws: counts(throws, ({ type }) => type),
  }).toEqual({
    name,
    calls: executions.length,
    unfinished: executions.filter((x) => !x.finished).length,
    callees: occurrences(
      executions.flatMap((x) => x.calls).filter((call) => call.name !== name),
      place,
    ),
    throws: occurrences(thrown, (x) => x.thrown),
  })

  // Only calls that were shared out from a sample may have the wrong caller.
  const [found, truth] = [counts([...fresh, ...recursive], place), occurrences(executions, origin)]
  if (estimatedCalls === 0) expect(found, `callers of ${name}`).toEqual(truth)
  expect(tooMany(found, truth), `callers of ${name}`).toBeLessThanOrEqual(estimatedCalls)

  // A call that is said to be unsure may have too low a depth, and no other.
  const depths = occurrences(executions, (x) => x.depth)
  const outermost = executions.filter((x) => x.depth === 0)
  expect(tooMany(recursion.depths, depths), `depths of ${name}`).toBeLessThanOrEqual(recursion.unsure)
  expect(tooMany(counts(fresh, place), occurrences(outermost, origin))).toBeLessThanOrEqual(
    recursion.unsure + estimatedCalls,
  )
  expect(tooMany(occurrences(outermost, origin), counts(fresh, place)), 'said to be recursive').toBeLessThanOrEqual(
    estimatedCalls,
  )
  compared.calls += executions.length
  compared.recursive += executions.length - outermost.length
  compared.throws += thrown.length
}

function expectCallbacks({ nested = [] }: any, own, covered) {
  const callbacks = nested.filter(({ name }) => name !== 'inner')
  const ran = (rows, amount) => counts(rows.filter(amount), ({ line }) => line, amount)
  const runs = covered.flatMap((x) => x.callbackRuns)
  const lateRuns = own.flatMap((x) => x.callbackRuns).filter(({ late }) => late)
  expect(ran(callbacks, (row) => row.runs)).toEqual(occurrences(runs, ({ line }) => line))
  const lateCalls = own.flatMap((x) => x.lateCalls)
  expect(counts(bySite(callbacks.flatMap((row) => row.lateCallees)), place)).toEqual(occurrences(lateCalls, place))
  const ofOwn = callbacks.filter(({ id, name }) => !id.includes('.inner.') && /store|then/.test(name))
  const lines = new Set(ofOwn.map(({ line }) => line))
  expect(ran(ofOwn, (row) => row.lateRuns)).toEqual(
    occurrences(
      lateRuns.filter(({ line }) => lines.has(line)),
      ({ line }) => line,
    ),
  )
  compared.callbacks += runs.length
  compared.lateCalls += lateCalls.length
  compared.idleCallbacks += callbacks.filter((row) => row.runs === 0).length
}

function expectCount({ count, exact }, truth, what) {
  expect([count, exact], what).toEqual([truth, true])
  compared.counts++
}

const textOf = ({ kind, line, text }) => (kind === 'try' ? `try ${line}` : text)

/** Returns how a decision of the oracle's reads as a choice of ours. */
function expectCounts({ lines, branches, loops }, executions, fieldLines) {
  const all = (key) => executions.flatMap((x) => x[key])
  const begun = occurrences([...all('lines'), ...fieldLines], (line) => line)
  for (const row of lines) expectCount(row, begun[row.line] ?? 0, `line ${row.line}`)
  expect(lines.map(({ line }) => `${line}`)).toEqual(expect.arrayContaining(Object.keys(begun)))

  // The oracle knows every operand and tells nullish from false. A branch does so only where that decides something.
  const stepOf = ({ text, outcome }) => {
    const flat = text.replace(/\s+/g, ' ')
    const branch = branches.find((each) => textOf(each) === (flat.length > 80 ? `${flat.slice(0, 79)}…` : flat))
    const fitting = { nullish: ['false'], true: ['not nullish'], false: ['not nullish'] }[outcome] ?? []
    const label = [outcome, ...fitting].find((each) => branch?.outcomes.some((way) => way.label === each))
    return branch ? `${textOf(branch)} → ${label}` : []
  }
  const decided = occurrences(all('decisions').flatMap(stepOf), (step) => step)
  for (const { line, caught } of all('attempts')) {
    const step = `try ${line} → ${caught ? 'caught' : 'completed'}`
    decided[step] = (decided[step] ?? 0) + 1
  }
  for (const branch of branches) {
    for (const outcome of branch.outcomes) {
      const step = `${textOf(branch)} → ${outcome.label}`
      expectCount(outcome, decided[step] ?? 0, `line ${branch.line}: ${step}`)
    }
  }

  for (const { line, entries, trips, mostTrips, exact } of loops) {
    const runs = all('loops').flatMap((loop) => (loop.line === line ? loop.trips : []))
    const allTrips = runs.reduce((a, b) => a + b, 0)
    expectCount({ count: entries, exact }, runs.length, `entries on line ${line}`)
    expectCount({ count: trips, exact }, allTrips, `trips on line ${line}`)
    expect(mostTrips, `most trips on line ${line}`).toBe(Math.max(0, ...runs))
  }
  return stepOf
}

function expectPaths({ branches, taken, untracked }, executions, stepOf) {
  const route = ({ start, end }, steps) => [start, ...steps, end].join('; ')
  const stepsOf = ({ steps }) =>
    steps
      .map(({ branch, outcome }) => `${textOf(branches[branch])} → ${branches[branch].outcomes[outcome].label}`)
      .filter((step) => !step.endsWith('completed'))
  const routes = occurrences(
    executions.flatMap((x) => x.paths),
    (path) => route(path, path.steps.flatMap(stepOf)),
  )
  const recorded = counts(taken, (path) => route(path, stepsOf(path)))
  if (untracked === 0) expect(recorded).toEqual(routes)
  else expect([taken.length, routes]).toMatchObject([128, recorded])
  compared.paths += taken.length
}

const typeOf = (value) => (value === null ? 'null' : typeof value)
const COMPARE = { '<': (a, b) => a < b, '≤': (a, b) => a <= b, '>': (a, b) => a > b, '≥': (a, b) => a >= b }
const SIGNS = { positive: '>', 'non-negative': '≥', negative: '<', 'non-positive': '≤' }
const isSequence = (value, of) => (of === 'string' ? typeof value === 'string' : Array.isArray(value))

const HOLDS = {
  equal: (value, { others }, call) => others.every((other) => !(other in call) || call[other] === value),
  constant: (value, claim, _, first) =>
    Object.is(value, first) && [undefined, `${value}` || "''"].includes(claim.value),
  order: (value, { comparison, other }, call) => !(other in call) || COMPARE[comparison](value, call[other]),
  never: (value, { values }) => !values.includes(typeOf(value)),
  type: (value, { type }) => typeOf(value) === type,
  class: (value, { name }) => value.constructor.name === name,
  integer: (value) => Number.isInteger(value),
  sign: (value, { sign }) => typeof value === 'number' && COMPARE[SIGNS[sign]](value, 0),
  length: (value, { of, length }) => isSequence(value, of) && value.length === length,
  'non-empty': (value, { of }) => isSequence(value, of) && value.length > 0,
}

function expectValues(target, executions) {
  const calls = executions.map((x) => ({
    ...x.parameters,
    ...(x.finished && !x.thrown && { return: x.ending?.value }),
  }))
  const callsWith = (variable) => calls.filter((call) => variable in call)
  for (const { name, role, kinds } of target.values.variables) {
    const variable = role === 'result' ? 'return' : name
    const kindOf = ({ [variable]: value }) => {
      if (typeof value === 'number') return Number.isInteger(value) ? 'integer' : 'fraction'
      return typeof value === 'boolean' ? `${value}` : typeOf(value)
    }
    const recorded = Object.fromEntries(kinds.map(({ kind, count }) => [kind, count]))
    expect(recorded, `kinds of ${name}`).toEqual(occurrences(callsWith(variable), kindOf))
  }
  for (const invariant of inferInvariants(target)) {
    const { kind, variable } = invariant
    const seen = callsWith(variable)
    const exceptions = seen.filter((call) => !HOLDS[kind](call[variable], invariant as any, call, seen[0][variable]))
    expect(exceptions, JSON.stringify(invariant)).toEqual([])
    compared.invariants++
  }
}
