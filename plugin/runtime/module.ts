import type { Callees } from './calls/callees.ts'
import { aside } from './timing/clock.ts'
import { append, SafeMap } from '../../common/intrinsics.ts'
import { Messages } from './calls/messages.ts'
import { nameEach, Probes } from './probes.ts'
import type { Fields } from './probes.ts'
import type { ModuleRecording } from '../protocol/recording.ts'
import { Site } from './calls/site.ts'
import { probeName } from '../protocol/table.ts'
import type { ModuleTable } from '../protocol/table.ts'
import { Target } from './target.ts'
import { edgeOf } from './watcher.ts'
import type { Step } from './watcher.ts'

/** The recorder's side of one edited module. A module that is loaded again gets the same one. */
export class Module {
  readonly #messages: Messages
  readonly #table: ModuleTable
  readonly #callees: Callees
  /** By the index of their target. The bystanders share those without one. */
  readonly #probes = new SafeMap<number | undefined, Probes>()
  #targets = new SafeMap<number, Target>()
  #sites: Site[] = []

  constructor(table: ModuleTable, importList: unknown, callees: Callees) {
    this.#table = table
    this.#callees = callees
    this.#messages = new Messages(table.sites, table.imports, importList)
  }

  /** Starts afresh. What still runs from an earlier test file keeps the old counters, which nobody reads. */
  reset(): void {
    this.#targets = new SafeMap()
    for (let index = 0; index < this.#sites.length; index++) this.#sites[index].retire()
    this.#sites = []
    this.#probes.forEach((probes) => probes.reset())
  }

  /** Called by an edited function when it first runs. */
  link(owner?: number): () => Fields {
    return this.#probes.obtain(owner, () => new Probes((fields) => aside(() => this.#fill(fields, owner)))).link
  }

  /** A test file calls few of the targets that it loads, so each is set up when it is first needed. */
  target(index: number): Target {
    return this.#targets.obtain(index, () => new Target(this.#table.targets[index], this))
  }

  /** An exception leaves edited code, or reaches a `catch` in it. */
  threw(error: unknown, step: Step): void {
    // The callee may have failed before its body could take the mark.
    edgeOf(step)?.unmark()
    aside(() => this.#messages.restore(error))
  }

  #fill(fields: Fields, owner: number | undefined): void {
    const { sites, firstBystanderSite } = this.#table
    const target = owner === undefined ? undefined : this.target(owner)
    for (let index = target?.table.firstSite ?? firstBystanderSite; index < sites.length; index++) {
      if (sites[index].owner !== owner) break
      append(this.#sites, (fields[probeName('site', index)] = new Site(index, sites[index], target, this.#callees)))
    }
    fields.module = this
    if (target === undefined) return
    nameEach(fields, 'variable', target.tally.variables)
    nameEach(fields, 'relation', target.tally.relations)
    fields.paths = target.tally.paths
    fields.exits = target.exits
    fields.target = target
  }

  snapshot(): ModuleRecording {
    return {
      key: this.#table.key,
      file: this.#table.file,
      targets: [...this.#targets].flatMap(([index, target]) => (target.calls ? target.tally.snapshot(index) : [])),
      edges: this.#sites.flatMap((site) => site.snapshot()),
    }
  }
}
