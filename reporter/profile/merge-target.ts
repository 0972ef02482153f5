import { strictestBudget } from './budget.ts'
import { CerError } from '../../common/error.ts'
import { mergeGrowth } from './merge-growth.ts'
import { mergePaths } from './merge-paths.ts'
import { mergeValues } from './merge-values.ts'
import type { Callee, Caller, Recursion, Target, TestShare, Thrown, Time } from './model.ts'
import { pageName } from './page-name.ts'
import { examples, group, most, mostFirst, mostMs, sum, sumKnownMs, sumMs, testKey } from './rows.ts'

/** Counts are tied to lines, so a function that only moved cannot be added up either. */
export function hasSameSource(left: Target, right: Target): boolean {
  return left.source.text === right.source.text && left.source.firstLine === right.source.firstLine
}

export function mergeTarget(parts: Target[]): Target {
  const [first] = parts
  if (!parts.every((part) => hasSameSource(first, part))) {
    throw new CerError(`The profiles cannot be merged: they hold different source text for ${first.id}.`)
  }
  return {
    id: first.id,
    report: pageName(first.id),
    source: { text: first.source.text, firstLine: first.source.firstLine },
    fields: parts.find(({ fields }) => fields?.length)?.fields,
    fingerprint: first.fingerprint,
    notRecorded: parts.flatMap((part) => part.notRecorded ?? []).sort()[0],
    calls: sum(parts, 'calls'),
    unfinished: sum(parts, 'unfinished'),
    callers: mostFirst(group(parts, 'callers', functionKey).map(mergeCaller), 'calls'),
    estimatedCalls: sum(parts, 'estimatedCalls'),
    callees: mostFirst(group(parts, 'callees', functionKey).map(mergeCallee), 'calls'),
    nested: mergeNested(parts),
    uncountedLines: group(parts, 'uncountedLines', (line) => line).map(([line]) => line),
    recursion: mergeRecursion(parts.map((part) => part.recursion)),
    time: mergeTime(parts.map((part) => part.time)),
    throws: mostFirst(group(parts, 'throws', ({ type }) => type).map(mergeThrown), 'calls'),
    tests: mostFirst(group(parts, 'tests', testKey).map(mergeTestShare), 'calls'),
    callsInUnknownTests: parts.reduce((total, part) => total + (part.callsInUnknownTests ?? 0), 0) || undefined,
    paths: mergePaths(parts.map((part) => part.paths)),
    values: mergeValues(parts.map((part) => part.values)),
    growth: mergeGrowth(parts),
    budget: strictestBudget(parts.flatMap((part) => part.budget ?? [])),
  }
}

function functionKey(row: { name: string; kind: string; id?: string; package?: string }): string {
  return `${row.name}\0${row.kind}\0${row.id}\0${row.package}`
}

function mergeCaller(rows: Caller[]): Caller {
  const [{ kind, name, id }] = rows
  const sites = group(rows, 'sites', ({ file, line }) => `${file}\0${String(line).padStart(9)}`).map((same) => ({
    file: same[0].file,
    line: same[0].line,
    calls: sum(same, 'calls'),
  }))
  return { kind, name, id, calls: sum(rows, 'calls'), sites: mostFirst(sites, 'calls') }
}

function mergeLineSites(parts: Pick<Callee, 'sites'>[]): Callee['sites'] {
  const sites = group(parts, 'sites', ({ line }) => line).map((same) => ({
    line: same[0].line,
    calls: sum(same, 'calls'),
  }))
  return mostFirst(sites, 'calls')
}

function mergeCallee(rows: Callee[]): Callee {
  const [first] = rows
  return {
    kind: first.kind,
    name: first.name,
    id: first.id,
    package: first.package,
    calls: sum(rows, 'calls'),
    timeMs: sumMs(rows, 'timeMs'),
    sites: mergeLineSites(rows),
  }
}

function mergeNested(parts: Target[]): Target['nested'] {
  const lists = parts.map(({ nested = [] }) => ({ nested }))
  const rows = group(lists, 'nested', ({ line, id }) => `${String(line).padStart(9)}\0${id}`).map((same) => ({
    id: same[0].id,
    name: same[0].name,
    line: same[0].line,
    runs: sum(same, 'runs'),
    exact: same.every(({ exact }) => exact),
    lateRuns: sum(same, 'lateRuns'),
    lateCallees: mostFirst(group(same, 'lateCallees', functionKey).map(mergeCallee), 'calls'),
  }))
  return rows.length > 0 ? rows : undefined
}

function mergeRecursion(parts: Recursion[]): Recursion {
  return {
    direct: sum(parts, 'direct'),
    indirect: sum(parts, 'indirect'),
    depths: mergeDepths(parts),
    depthCapped: parts.some((part) => part.depthCapped),
    sites: mergeLineSites(parts),
    through: mostFirst(group(parts, 'through', functionKey).map(mergeCaller), 'calls'),
    routes: examples(parts, 'routes', ({ names }) => names.join('\0')),
    unsure: sum(parts, 'unsure'),
  }
}

function mergeDepths(parts: Recursion[]): number[] {
  // Past the lowest cap, the split among depths is not known.
  const cap = parts.reduce((low, part) => (part.depthCapped ? Math.min(low, part.depths.length - 1) : low), Infinity)
  const totals: number[] = []
  for (const { depths } of parts) {
    depths.forEach((calls, depth) => {
      const place = Math.min(depth, cap)
      totals[place] = (totals[place] ?? 0) + calls
    })
  }
  return cap === Infinity ? totals.slice(0, totals.findLastIndex((calls) => calls > 0) + 1) : totals
}

function mergeTime(parts: Time[]): Time {
  return {
    totalMs: sumMs(parts, 'totalMs'),
    selfMs: sumMs(parts, 'selfMs'),
    waitingMs: sumMs(parts, 'waitingMs'),
    splitEstimated: parts.some((part) => part.splitEstimated) || undefined,
    timedCalls: sum(parts, 'timedCalls'),
    atMostMs: sumMs(parts, 'atMostMs'),
    noiseMs: sumMs(parts, 'noiseMs'),
    slowestMs: mostMs(parts, 'slowestMs'),
    histogram: group(parts, 'histogram', ({ bucket }) => bucket).map((same) => ({
      bucket: same[0].bucket,
      calls: sum(same, 'calls'),
    })),
  }
}

function mergeThrown(rows: Thrown[]): Thrown {
  const origins = group(rows, 'origins', ({ kind, line, callee }) => `${kind}\0${line}\0${callee}`).map((same) => ({
    kind: same[0].kind,
    line: same[0].line,
    callee: same[0].callee,
    errors: sum(same, 'errors'),
  }))
  return {
    type: rows[0].type,
    calls: sum(rows, 'calls'),
    errors: sum(rows, 'errors'),
    origins: mostFirst(origins, 'errors'),
  }
}

function mergeTestShare(rows: TestShare[]): TestShare {
  const [{ name, file, project }] = rows
  const throws = group(rows, 'throws', ({ type }) => type).map((same) => ({
    type: same[0].type,
    calls: sum(same, 'calls'),
  }))
  return {
    name,
    file,
    project,
    calls: sum(rows, 'calls'),
    recursive: sum(rows, 'recursive'),
    deepest: most(rows, 'deepest'),
    outgoing: sum(rows, 'outgoing'),
    slowestMs: mostMs(rows, 'slowestMs'),
    totalMs: sumKnownMs(rows, 'totalMs'),
    throws: mostFirst(throws, 'calls'),
  }
}
