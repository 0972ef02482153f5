import { Bystander } from './bystander.ts'
import type { Callees } from './callees.ts'
import { aside } from './clock.ts'
import { append } from './intrinsics.ts'
import { Messages } from './messages.ts'
import type { ModuleRecording } from './recording.ts'
import { Site } from './site.ts'
import type { ModuleTable } from './table.ts'
import { Target } from './target.ts'

/** The recorder's side of one edited module. A module that is loaded again gets the same one. */
export class Module {
  /** A site is there from when its function first runs. */
  sites: Site[] = []
  bystander!: Bystander
  readonly messages: Messages
  private targets: (Target | undefined)[] = []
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
    this.targets = emptyList(targets.length)
    this.sites = emptyList(sites.length) as never[]
    this.bystander = new Bystander(this)
    for (let index = sites.length - 1; index >= 0 && sites[index].owner === undefined; index--) this.#addSite(index)
  }

  /** A test file calls few of the targets that it loads, so each is set up when it is first needed. */
  target(index: number): Target {
    return this.targets[index] ?? this.#addTarget(index)
  }

  #addTarget(index: number): Target {
    return aside(() => {
      const { targets, sites } = this.#table
      const target = new Target(targets[index], this)
      for (let site = targets[index].firstSite; sites[site]?.owner === index; site++) this.#addSite(site, target)
      return (this.targets[index] = target)
    })
  }

  #addSite(index: number, owner?: Target): void {
    this.sites[index] = new Site(index, this.#table.sites[index], owner, this.#callees)
  }

  snapshot(): ModuleRecording {
    return {
      key: this.#table.key,
      file: this.#table.file,
      targets: this.targets.flatMap((target, index) => (target?.calls ? target.tally.snapshot(index) : [])),
      edges: this.sites.filter(Boolean).flatMap((site) => site.snapshot()),
    }
  }
}

/** Without holes, which would slow every read. */
function emptyList(length: number): undefined[] {
  const list: undefined[] = []
  while (list.length < length) append(list, undefined)
  return list
}
