import { append, SafeMap } from '../../common/intrinsics.ts'
import type { ModuleHooks, PlainCopy, Probes } from '../protocol/hooks.ts'
import type { ModuleRecording } from '../protocol/recording.ts'
import type { BodyTable, ModuleTable } from '../protocol/table.ts'
import type { Callees } from './calls/callees.ts'
import { HeaderSite } from './calls/header-site.ts'
import { Messages } from './calls/messages.ts'
import { Site } from './calls/site.ts'
import { observer } from './executions/observer.ts'
import type { Execution } from './executions/observer.ts'
import { Counters } from './paths/counters.ts'
import { ProbeHolder } from './probes.ts'
import { state } from './state.ts'
import { Target } from './target.ts'
import { aside } from './timing/clock.ts'
import { Pace } from './timing/pace.ts'

/** The runtime's side of one edited module. A module that is loaded again gets the same one. */
export class Module implements ModuleHooks {
  readonly #messages: Messages
  readonly #table: ModuleTable
  readonly #callees: Callees
  readonly #counters: Counters
  /** By the index of their body. */
  readonly #probes = new SafeMap<number, ProbeHolder>()
  #targets = new SafeMap<number, Target>()
  #sites: Site[] = []

  constructor(table: ModuleTable, plainCopy: PlainCopy, callees: Callees) {
    this.#table = table
    this.#callees = callees
    this.#counters = new Counters(table.counters)
    this.#messages = new Messages(table.sites, plainCopy)
  }

  /** Starts afresh. What still runs from an earlier test file keeps its old targets and sites, which nobody reads. */
  reset(): void {
    this.#targets = new SafeMap()
    for (let index = 0; index < this.#sites.length; index++) this.#sites[index].retire()
    this.#sites = []
    this.#counters.reset()
    this.#probes.forEach((holder) => holder.reset())
  }

  link(body: number): () => Probes {
    const fill = (fields: Partial<Probes>): void => aside(() => this.#fill(fields, this.#table.bodies[body]))
    return this.#probes.obtain(body, () => new ProbeHolder(fill)).link
  }

  labelledTarget(label: number): Target | undefined {
    return this.#target(this.#table.labelledTargets[label])
  }

  /** A test file calls few of the targets that it loads, so each is set up when it is first needed. */
  #target(index: number | undefined): Target | undefined {
    if (index === undefined) return undefined
    return this.#targets.obtain(index, () => new Target(this.#table.targets[index], this.#messages))
  }

  #fill(fields: Partial<Probes>, body: BodyTable): void {
    for (let index = body.firstSite; index < body.firstSite + body.sites; index++) {
      const table = this.#table.sites[index]
      if (table.kind === 'subject') continue
      const setting = { index, table, owner: this.#target(table.owner), callees: this.#callees, isLate: false }
      const site = table.header
        ? (fields[`h${index}`] = new HeaderSite(setting, this.#messages))
        : (fields[`s${index}`] = new Site(setting))
      append(this.#sites, site)
    }
    const { observed } = body
    if (observed)
      fields.observe = (receiver, args, scheduler) => observer.enter(observed, receiver, args, scheduler as Execution)
    fields.messages = this.#messages
    fields.totals = state
    fields.counters = this.#counters
    fields.counts = this.#counters.counts
    const target = this.#target(body.target)
    if (target === undefined) return
    const { variables, relations, paths } = target.tally
    for (let index = 0; index < variables.length; index++) fields[`v${index}`] = variables[index]
    for (let index = 0; index < relations.length; index++) fields[`r${index}`] = relations[index]
    fields.paths = paths
    fields.exits = target.exits
    fields.target = target
    fields.pace = new Pace()
  }

  snapshot(): ModuleRecording {
    return {
      key: this.#table.key,
      counts: this.#counters.snapshot(),
      targets: [...this.#targets].flatMap(([index, { calls, tally }]) =>
        calls + tally.connections.length > 0 ? tally.snapshot(index) : [],
      ),
      connections: this.#sites.flatMap((site) => site.snapshot()),
    }
  }
}
