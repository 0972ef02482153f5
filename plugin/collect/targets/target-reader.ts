import type { Callee, Nested, Target, TestShare, Thrown } from '../../../reporter/profile/model.ts'
import { sum } from '../../../reporter/profile/rows.ts'
import type { TargetOutline } from '../../instrument/analyse/outline.ts'
import type { ModulePlan } from '../../instrument/index.ts'
import type { ConnectionRecording, TargetRecording, ThrowRecording } from '../../protocol/recording.ts'
import { UNKNOWN_TEST } from '../../protocol/settings.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import { identifyCallee } from '../names/callees.ts'
import { callerRow, routeOf, stackArrivals } from '../names/callers.ts'
import type { Context } from '../names/context.ts'
import { blankEntry } from './blank-entry.ts'
import type { TargetCalls } from './connections.ts'
import { NO_COUNTS } from './counts.ts'
import type { ReadCount } from './counts.ts'
import { PathReader } from './paths.ts'
import { siteOffset } from './site-offset.ts'
import type { TracePart } from './trace-part.ts'

export type TestIdentity = Pick<TestShare, 'name' | 'file' | 'project'>

/** One test file's data on one target of one module. */
export interface Observations extends TargetCalls {
  plan: ModulePlan
  counts: ReadCount
  /** Missing where only a function that is written in it ran. */
  recording: TargetRecording | undefined
  testOf: (id: string) => TestIdentity | undefined
  trace: TracePart | undefined
}

/** Turns a target's raw counters into its entry in a profile. */
export class TargetReader {
  readonly source: SourceFile
  readonly outline: TargetOutline
  /** The entry of a target that no test called. */
  readonly uncalled: Target
  readonly #paths: PathReader

  constructor(source: SourceFile, outline: TargetOutline) {
    this.source = source
    this.outline = outline
    this.#paths = new PathReader(source, outline)
    this.uncalled = {
      ...blankEntry(source, outline),
      paths: this.#paths.read(NO_COUNTS),
      nested: this.#nested(NO_COUNTS, () => []),
    }
  }

  read(context: Context, observations: Observations): Target {
    const { plan, counts, recording, late } = observations
    const uncounted = plan.uncounted.filter(({ owner }) => owner === this.outline)
    const counted = {
      ...this.uncalled,
      uncountedLines: uncounted.map(({ node }) => lineAt(this.source, siteOffset(node))),
      paths: this.#paths.read(counts, recording?.paths, plan.followsPaths.has(this.outline)),
      nested: this.#nested(counts, (id) =>
        late.flatMap(({ connection, callback }) =>
          callback.id === id ? this.#callee(context, plan, connection, 0) : [],
        ),
      ),
    }
    return recording ? { ...counted, ...this.#executions(context, observations, recording) } : counted
  }

  #nested(counts: ReadCount, lateCalleesOf: (id: string) => Callee[]): Nested[] | undefined {
    const nested = this.outline.functions.slice(1).map(({ entry: { id, bareName, start }, runs, lateRuns }) => {
      const { count, exact } = counts({ counter: runs })
      const late = counts({ counter: lateRuns }).count
      const lateCallees = lateCalleesOf(id)
      return { id, name: bareName, line: lineAt(this.source, start), runs: count, exact, lateRuns: late, lateCallees }
    })
    return nested.length > 0 ? nested : undefined
  }

  #executions(context: Context, observations: Observations, recording: TargetRecording): Partial<Target> {
    const { uncalled } = this
    const { plan, marked, outgoing, borrowed, testOf, trace } = observations
    const { depths, depthCapped, unfinished, unsure, unread } = recording
    const arrivals = [...marked, ...stackArrivals(context, recording)]
    const recursive = arrivals.filter((row) => row.recursive > 0)
    const direct = recursive.filter(({ caller }) => caller.id === uncalled.id)
    const indirect = recursive.filter(({ caller }) => caller.id !== uncalled.id)

    // An estimate from a sample must not exceed the time that really passed.
    const estimatedMs = sum(outgoing, 'timeMs') + recording.time.selfMs
    const scale = estimatedMs > recording.time.atMostMs ? recording.time.atMostMs / estimatedMs : 1
    // A bound function hides what it calls. If a line's calls to one are just its unmarked recursive calls, that is known.
    const isBoundSelf = (connection: ConnectionRecording, { sites }: Callee): boolean =>
      connection.callee.kind === 'unknown' &&
      connection.calls ===
        sum(
          direct.filter((row) => !marked.includes(row) && row.caller.site!.line === sites[0].line),
          'recursive',
        )
    const called = outgoing.map((connection): Callee => {
      const callee = this.#callee(context, plan, connection, scale)
      return isBoundSelf(connection, callee)
        ? { ...callee, kind: 'function', name: this.outline.entry.name, id: uncalled.id }
        : callee
    })
    const callees = [...called, ...borrowed.map((connection) => this.#callee(context, plan, connection, 0))].filter(
      ({ id }) => id !== uncalled.id,
    )
    const nameType = <Row extends { type: string }>(row: Row): Row => ({
      ...row,
      type: context.code.nameClass(row.type),
    })
    const throws = recording.throws.map((row) => this.#thrown(context, plan, nameType(row)))
    if (trace) {
      trace.nameTarget(recording, uncalled.id, arrivals)
      outgoing.forEach((connection, index) => trace.nameCallee(connection, called[index]))
      recording.throws.forEach((row, index) => trace.nameThrow(row, throws[index]))
    }

    return {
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
        return test
          ? { ...test, ...share, totalMs: Math.max(share.totalMs * scale, 0), throws: share.throws.map(nameType) }
          : []
      }),
      callsInUnknownTests: recording.tests.find(({ id }) => id === UNKNOWN_TEST)?.calls,
      growth: recording.growth.flatMap(({ variable, ...measured }) => {
        const { name, role } = uncalled.values.variables[variable]
        return role === 'parameter' ? { name, ...measured } : []
      }),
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

  #callee(
    context: Context,
    plan: ModulePlan,
    { site, callee, calls, timeMs }: ConnectionRecording,
    scale: number,
  ): Callee {
    const { node } = plan.sites[site].call!
    const identity = identifyCallee(context, this.source, node, callee)
    return {
      ...identity,
      calls,
      timeMs: timeMs * scale,
      sites: [{ line: lineAt(this.source, siteOffset(node)), calls }],
    }
  }

  #thrown(context: Context, plan: ModulePlan, { type, site: index, callee, calls, errors }: ThrowRecording): Thrown {
    if (errors === 0) return { type, calls, errors, origins: [] }
    const { table, written, call } = plan.sites[index ?? -1] ?? {}
    if (!written) return { type, calls, errors, origins: [{ kind: 'own', errors }] }
    const line = lineAt(this.source, siteOffset(written))
    if (callee && call) {
      const { name } = identifyCallee(context, this.source, call.node, callee)
      return { type, calls, errors, origins: [{ kind: 'callee', line, callee: name, errors }] }
    }
    const kind = table.kind === 'throw' || table.kind === 'await' ? table.kind : 'own'
    return { type, calls, errors, origins: [{ kind, line, errors }] }
  }
}
