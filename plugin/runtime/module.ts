import { Bystander } from './bystander.ts'
import type { Callees } from './callees.ts'
import { aside } from './clock.ts'
import { append, createObject, SafeMap } from './intrinsics.ts'
import { Messages } from './messages.ts'
import { nameEach, Probes } from './probes.ts'
import type { ModuleRecording } from './recording.ts'
import { Site } from './site.ts'
import type { ModuleTable } from './table.ts'
import { Target } from './target.ts'

/** The recorder's side of one edited module. A module that is loaded again gets the same one. */
export class Module {
  readonly messages: Messages
  readonly bystander = new Bystander(this)
  readonly #table: ModuleTable
  readonly #callees: Callees
  /** By the index of their target. The bystanders share those without one. */
  readonly #probes = new SafeMap<number | undefined, Probes>()
  #targets = new SafeMap<number, Target>()
  #sites: Site[] = []

  constructor(table: ModuleTable, importList: unknown, callees: Callees) {
    this.#table = table
    this.#callees = callees
    this.messages = new Messages(table.sites, table.imports, importList)
  }

  /** Starts afresh. What still runs from an earlier test file keeps the old counters, which nobody reads. */
  reset(): void {
    this.#targets = new SafeMap()
    this.#sites = []
    this.#probes.forEach((probes) => probes.reset())
  }

  /** Called by an edited function when it first runs. */
  link(owner?: number): () => object {
    return this.#probes.obtain(owner, () => new Probes(() => aside(() => this.#gather(owner)))).link
  }

  /** A test file calls few of the targets that it loads, so each is set up when it is first needed. */
  target(index: number): Target {
    return this.#targets.obtain(index, () => new Target(this.#table.targets[index], this))
  }

  #gather(owner: number | undefined): object {
    const target = owner === undefined ? undefined : this.target(owner)
    const fields = createObject<Record<string, unknown>>(null)
    const first = target?.table.firstSite ?? this.#table.firstBystanderSite
    nameEach(fields, 'site', this.#addSites(first, owner, target), first)
    fields.bystander = this.bystander
    if (target === undefined) return fields
    nameEach(fields, 'variable', target.tally.variables)
    nameEach(fields, 'relation', target.tally.relations)
    fields.paths = target.tally.paths
    fields.target = target
    target.probes = fields
    return fields
  }

  #addSites(first: number, owner: number | undefined, target: Target | undefined): Site[] {
    const tables = this.#table.sites
    const sites: Site[] = []
    for (let index = first; index < tables.length && tables[index].owner === owner; index++) {
      append(sites, new Site(index, tables[index], target, this.#callees))
    }
    for (let index = 0; index < sites.length; index++) append(this.#sites, sites[index])
    return sites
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
