// A connection is an outgoing call of the target that it leaves, and an arrival at the target that it marks.
import { obtain } from '../../../common/maps.ts'
import type { TargetOutline } from '../../instrument/analyse/outline.ts'
import type { ModulePlan } from '../../instrument/index.ts'
import type { ConnectionRecording, ModuleRecording } from '../../protocol/recording.ts'
import type { SourceFunction } from '../../targets/functions.ts'
import { callerIn, UNKNOWN_CALLER, workerOf } from '../names/callers.ts'
import type { CallerArrivals } from '../names/callers.ts'
import type { Context } from '../names/context.ts'
import { siteOffset } from './site-offset.ts'

/** One test file's calls to and from one target of one module. */
export interface TargetCalls {
  marked: CallerArrivals[]
  outgoing: ConnectionRecording[]
  /** Those of its callbacks that are targets too. Their time is in the callee that ran the callback. */
  borrowed: ConnectionRecording[]
  /** Those that its callbacks made after it had ended. */
  late: { connection: ConnectionRecording; callback: SourceFunction }[]
}

export class Connections {
  readonly #calls = new Map<ModulePlan, Map<TargetOutline, TargetCalls>>()

  constructor(context: Context, modules: ModuleRecording[]) {
    for (const { key, connections } of modules) {
      const plan = context.planOf(key)
      if (plan) for (const connection of connections) this.#add(context, plan, connection)
    }
  }

  of(plan: ModulePlan, target: TargetOutline): TargetCalls {
    const byTarget = obtain(this.#calls, plan, () => new Map())
    return obtain(byTarget, target, () => ({ marked: [], outgoing: [], borrowed: [], late: [] }))
  }

  #add(context: Context, plan: ModulePlan, connection: ConnectionRecording): void {
    const { callee, late, calls, fresh, recursive, route, traceId } = connection
    const { table, call, lead } = plan.sites[connection.site]
    const { source, targets } = plan.outline
    const worker = workerOf(call?.within, { lead, late })
    if (call?.owner && calls > 0) {
      const { owner } = call
      if (late && !table.ownsLateCalls) this.of(plan, owner).late.push({ connection, callback: worker! })
      else this.of(plan, owner).outgoing.push(connection)
      const outer = late || worker === owner.entry ? undefined : targets.get(worker!)
      if (outer) this.of(plan, outer).borrowed.push(connection)
    }

    const calleePlan = callee.kind === 'labelled' ? context.planOf(callee.module) : undefined
    const entered = callee.kind === 'labelled' && calleePlan?.outline.targets.get(calleePlan.labelled[callee.label]!)
    if (!entered || fresh + recursive === 0) return
    const caller = call ? callerIn(context, source, call.within, worker, siteOffset(call.node)) : UNKNOWN_CALLER
    this.of(calleePlan!, entered).marked.push({ caller, fresh, recursive, route, traceId })
  }
}
