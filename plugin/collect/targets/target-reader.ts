import { blankTarget } from '../../../reporter/profile/blank.ts'
import type { Callee, Target, TestShare, Thrown } from '../../../reporter/profile/model.ts'
import { sum } from '../../../reporter/profile/rows.ts'
import type { Call } from '../../instrument/call-shapes.ts'
import type { PlannedSite } from '../../instrument/module-plan.ts'
import type { TargetPlan } from '../../instrument/target.ts'
import type { EdgeRecording, TargetRecording, ThrowRecording } from '../../protocol/recording.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { UNKNOWN_TEST } from '../../protocol/settings.ts'
import { identifyCallee } from '../names/callees.ts'
import { callerRow, routeOf, stackArrivals } from '../names/callers.ts'
import type { CallerArrivals } from '../names/callers.ts'
import type { Context } from '../names/context.ts'
import { PathReader } from './paths.ts'
import type { TracePart } from './trace-part.ts'

export type TestIdentity = Pick<TestShare, 'name' | 'file' | 'project'>

/** One test file's data on one target. */
export interface Observations {
  recording: TargetRecording
  /** The calls that sites marked. */
  marked: CallerArrivals[]
  outgoing: EdgeRecording[]
  testOf: (id: string) => TestIdentity | undefined
  trace: TracePart | undefined
}

const NO_PATHS = { taken: [], interrupted: [], untracked: 0, mostTrips: [] }

/** Turns a target's raw counters into its entry in a profile. */
export class TargetReader {
  readonly source: SourceFile
  readonly function: SourceFunction
  /** The entry of a target that no test called. */
  readonly uncalled: Target
  readonly #plan: TargetPlan | undefined
  readonly #sites: PlannedSite[]
  readonly #paths: PathReader | undefined

  constructor(source: SourceFile, entry: SourceFunction, plan: TargetPlan | undefined, sites: PlannedSite[]) {
    this.source = source
    this.function = entry
    this.#plan = plan
    this.#sites = sites
    this.#paths = plan?.graph && new PathReader(source, plan.graph)
    this.uncalled = this.#describe()
  }

  read(context: Context, { recording, marked, outgoing, testOf, trace }: Observations): Target {
    const { uncalled } = this
    const { depths, depthCapped, unfinished, unsure, unread } = recording
    const arrivals = [...marked, ...stackArrivals(context, recording)]
    const recursive = arrivals.filter((row) => row.recursive > 0)
    const direct = recursive.filter(({ caller }) => caller.id === uncalled.id)
    const indirect = recursive.filter(({ caller }) => caller.id !== uncalled.id)

    // An estimate from a sample must not exceed the time that really passed.
    const estimatedMs = sum(outgoing, 'timeMs') + recording.time.selfMs
    const scale = estimatedMs > recording.time.atMostMs ? recording.time.atMostMs / estimatedMs : 1
    // A bound function hides what it calls. If a line's calls to one are just its unmarked recursive calls, that is known.
    const isBoundSelf = (edge: EdgeRecording, { sites }: Callee): boolean =>
      edge.callee.kind === 'unknown' &&
      direct.some(
        (row) => !marked.includes(row) && row.recursive === edge.calls && row.caller.site!.line === sites[0].line,
      )
    const called = outgoing.map((edge): Callee => {
      const callee = this.#callee(context, edge, scale)
      return isBoundSelf(edge, callee)
        ? { ...callee, kind: 'function', name: this.function.name, id: uncalled.id }
        : callee
    })
    const callees = called.filter(({ id }) => id !== uncalled.id)
    const nameType = <Row extends { type: string }>(row: Row): Row => ({
      ...row,
      type: context.code.nameClass(row.type),
    })
    const throws = recording.throws.map((row) => this.#thrown(context, nameType(row)))
    if (trace) {
      trace.nameTarget(recording, uncalled.id, arrivals)
      outgoing.forEach((edge, index) => trace.nameCallee(edge, called[index]))
      recording.throws.forEach((row, index) => trace.nameThrow(row, throws[index]))
    }

    return {
      ...uncalled,
      calls: depths.reduce((total, calls) => total + calls, 0),
      unfinished,
      callers: arrivals.flatMap(({ caller, fresh }) => (fresh > 0 ? callerRow(caller, fresh) : [])),
      estimatedCalls: unread.fresh + unread.recursive,
      callees,
      recursion: {
        direct: sum(direct, 'recursive'),
        indirect: sum(indirect, 'recursive'),
        depths,
        depthCapped,
        sites: direct.map(({ caller, recursive: calls }) => ({ line: caller.site!.line, calls })),
        through: indirect.map(({ caller, recursive: calls }) => callerRow(caller, calls)),
        routes: indirect
          .map((row) => ({ names: routeOf(context, row, uncalled.id) }))
          .filter(({ names }) => names.length > 0),
        unsure,
      },
      time: {
        ...recording.time,
        totalMs: estimatedMs * scale,
        selfMs: Math.max(estimatedMs * scale - sum(callees, 'timeMs'), 0),
      },
      throws,
      tests: recording.tests.flatMap(({ id, ...share }) => {
        const test = testOf(id)
        return test ? { ...test, ...share, throws: share.throws.map(nameType) } : []
      }),
      callsInUnknownTests: recording.tests.find(({ id }) => id === UNKNOWN_TEST)?.calls,
      paths: { ...uncalled.paths, ...this.#paths?.read(recording.paths, unfinished) },
      values: {
        variables: recording.variables.map((seen, index) => ({
          ...uncalled.values.variables[index],
          ...seen,
          classes: seen.classes.map(({ name, count }) => ({ name: context.code.nameClass(name), count })),
          seen: sum(seen.kinds, 'count'),
        })),
        relations: recording.relations.map((counts, index) => ({ ...uncalled.values.relations[index], ...counts })),
      },
    }
  }

  #callee(context: Context, { site, callee, calls, timeMs }: EdgeRecording, scale: number): Callee {
    const { node, at } = this.#sites[site]
    const identity = identifyCallee(context, this.source, node as Call, callee)
    return { ...identity, calls, timeMs: timeMs * scale, sites: [{ line: lineAt(this.source, at), calls }] }
  }

  #thrown(context: Context, { type, site: index, callee, calls, errors }: ThrowRecording): Thrown {
    if (errors === 0) return { type, calls, errors, origins: [] }
    if (index === undefined) return { type, calls, errors, origins: [{ kind: 'own', errors }] }
    const { kind, node, at } = this.#sites[index]
    const line = lineAt(this.source, at)
    if (callee) {
      const { name } = identifyCallee(context, this.source, node as Call, callee)
      return { type, calls, errors, origins: [{ kind: 'callee', line, callee: name, errors }] }
    }
    return {
      type,
      calls,
      errors,
      origins: [{ kind: kind === 'throw' || kind === 'await' ? kind : 'own', line, errors }],
    }
  }

  #describe(): Target {
    const { source } = this
    const { id, start, end, fingerprint } = this.function
    const firstLine = lineAt(source, start)
    const indent = /^[ \t]*/.exec(source.text.slice(source.lineStarts[firstLine - 1], start))![0]
    const plan = this.#plan
    const blank = blankTarget({
      id,
      source: { text: indent + source.text.slice(start, end).replaceAll('\r\n', '\n'), firstLine },
      fingerprint,
      uncountedLines: [...new Set(plan?.uncounted.map((offset) => lineAt(source, offset)))],
    })
    return {
      ...blank,
      paths: {
        ...blank.paths,
        ...this.#paths?.read(NO_PATHS, 0),
        unfollowed: plan?.unfollowed ?? 0,
      },
      values: {
        variables: (plan?.variables ?? []).map((variable) => ({
          ...variable,
          seen: 0,
          kinds: [],
          constant: false,
          classes: [],
          samples: [],
        })),
        relations: (plan?.relations ?? []).map((pair) => ({ ...pair, less: 0, equal: 0, greater: 0, other: 0 })),
      },
    }
  }
}
