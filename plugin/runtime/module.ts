import { Bystander } from './bystander.ts'
import type { Callees } from './callees.ts'
import { append } from './intrinsics.ts'
import { Messages } from './messages.ts'
import type { ModuleRecording } from './recording.ts'
import { Site } from './site.ts'
import type { ModuleTable } from './table.ts'
import { Target } from './target.ts'

/** The recorder's side of one edited module. A module that is loaded again gets the same one. */
export class Module {
  targets: Target[] = []
  sites: Site[] = []
  bystander!: Bystander
  readonly messages: Messages
  readonly #table: ModuleTable
  readonly #callees: Callees

  constructor(table: ModuleTable, importList: unknown, callees: Callees) {
    this.#table = table
    this.#callees = callees
    this.messages = new Messages(table.sites, table.imports, importList)
    this.reset()
  }

  /** Starts afresh. What still runs from an earlier test file keeps the old counters, which nobody reads. */
  reset(): void {
    const { targets, sites } = this.#table
    this.targets = []
    this.sites = []
    for (let index = 0; index < targets.length; index++) append(this.targets, new Target(targets[index], this))
    for (let index = 0; index < sites.length; index++) {
      const { owner } = sites[index]
      append(
        this.sites,
        new Site(index, sites[index], owner === undefined ? undefined : this.targets[owner], this.#callees),
      )
    }
    this.bystander = new Bystander(this)
  }

  snapshot(): ModuleRecording {
    return {
      key: this.#table.key,
      file: this.#table.file,
      targets: this.targets.flatMap(({ calls, tally }, index) => (calls > 0 ? tally.snapshot(index) : [])),
      edges: this.sites.flatMap((site) => site.snapshot()),
    }
  }
}
