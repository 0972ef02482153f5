import type { Callees } from './callees.ts'
import type { Frame } from './frame.ts'
import { append } from './intrinsics.ts'
import { Messages } from './messages.ts'
import type { ModuleRecording } from './recording.ts'
import { Site } from './site.ts'
import type { ModuleTable, TargetTable } from './table.ts'
import { Target } from './target.ts'

const NO_FUNCTION: TargetTable = {
  async: false,
  generator: false,
  takesMarks: false,
  variables: 0,
  relations: 0,
  loops: 0,
  paths: 0,
}

/** The recorder's side of one edited module. A module that is loaded again gets the same one. */
export class Module {
  readonly targets: Target[] = []
  readonly sites: Site[] = []
  /** The frame for functions that are no targets: it marks their calls and counts nothing. */
  readonly bystander: Frame
  readonly messages: Messages
  readonly #table: ModuleTable

  constructor(table: ModuleTable, importList: unknown, callees: Callees) {
    this.#table = table
    this.messages = new Messages(table.sites, table.imports, importList)
    for (let index = 0; index < table.targets.length; index++) {
      append(this.targets, new Target(table.targets[index], this))
    }
    for (let index = 0; index < table.sites.length; index++) {
      const site = table.sites[index]
      append(
        this.sites,
        new Site(index, site, site.owner === undefined ? undefined : this.targets[site.owner], callees),
      )
    }
    this.bystander = new Target(NO_FUNCTION, this).top
    this.bystander.counts = 0
  }

  reset(): void {
    for (const target of this.targets) target.reset()
    for (const site of this.sites) site.reset()
  }

  snapshot(): ModuleRecording {
    return {
      key: this.#table.key,
      file: this.#table.file,
      targets: this.targets.flatMap(({ tally }, index) => (tally.depths.some(Boolean) ? tally.snapshot(index) : [])),
      edges: this.sites.flatMap((site) => site.snapshot()),
    }
  }
}
