// The functions that a comparison watches, as each side knows them.
import type { Node } from 'oxc-parser'
import { addTo } from '../../common/maps.ts'
import type { Version } from '../../plugin/changed/changed-functions.ts'
import type { SourceFile } from '../../plugin/targets/source-file.ts'
import type { Sides } from '../../reporter/profile/pairing.ts'
import { encloses, type Watched } from './plan/watching.ts'
import type { Order } from './side/messages.ts'

type Side = keyof Sides<unknown>

export interface Entry extends Watched {
  /** The head's, unless it was removed. */
  id: string
  /** A callback that is handed to other code. Its work is that of the function around it, and only an outermost call has an outcome of its own. */
  isHanded: boolean
}

export class Watchlist {
  readonly entries: Entry[]
  readonly #byId: Sides<Map<string, Entry>> = { base: new Map(), head: new Map() }
  readonly #byFile: Sides<Map<string, Version[]>> = { base: new Map(), head: new Map() }
  readonly #headIds: Map<string, string>

  /** @param pairs Functions that both sides have, watched or not, whose ids may differ. */
  constructor(watched: Watched[], pairs: Sides<Version>[]) {
    this.#headIds = new Map(pairs.map(({ base, head }) => [base.id, head.id]))
    this.entries = watched.map((each) => ({ ...each, id: (each.head ?? each.base)!.id, isHanded: false }))
    for (const side of ['base', 'head'] as const) {
      for (const entry of this.entries) {
        const version = entry[side]
        if (!version) continue
        this.#byId[side].set(version.id, entry)
        addTo(this.#byFile[side], version.file, version)
      }
      for (const versions of this.#byFile[side].values())
        versions.sort((a, b) => a.definition.node.start - b.definition.node.start)
    }
    for (const entry of this.entries)
      entry.isHanded = (entry.head ?? entry.base)!.definition.role === 'handed' && this.#outer(entry).length > 0
  }

  get(side: Side, id: string): Entry | undefined {
    return this.#byId[side].get(id)
  }

  headId(side: Side, id: string): string {
    return (side === 'base' && this.#headIds.get(id)) || id
  }

  /** The watched functions that a node is written in, the outermost first. */
  around(side: Side, { file }: SourceFile, node: Node): Version[] {
    return this.#byFile[side].get(file)?.filter(({ definition }) => encloses(definition.node, node)) ?? []
  }

  /** The function that a reader would say that it belongs to: itself, unless it is a handed callback. */
  ownerOf(entry: Entry): Entry {
    return entry.isHanded ? this.ownerOf(this.#outer(entry).at(-1)!) : entry
  }

  /** Whether it is written in a function that is edited or new. */
  isInside(entry: Entry): boolean {
    return this.#outer(entry).some(({ why }) => why === 'edited' || why === 'added' || why === 'removed')
  }

  /** What to tell the process of one side. */
  orderFor(side: Side): Pick<Order, 'functions' | 'outcomes'> {
    const present = this.entries.filter((entry) => entry[side])
    const ids = (fits: (entry: Entry) => boolean): string[] => present.filter(fits).map((entry) => entry[side]!.id)
    const isShared = ({ base, head }: Entry): boolean => base !== undefined && head !== undefined
    return {
      functions: present.map((entry) => ({ id: entry[side]!.id, file: entry[side]!.file })),
      outcomes: {
        own: ids((entry) => !isShared(entry)),
        edited: ids((entry) => isShared(entry) && (entry.why === 'edited' || entry.why === 'reader')),
      },
    }
  }

  #outer(entry: Entry): Entry[] {
    const side = entry.head ? 'head' : 'base'
    const { source, definition, id } = entry[side]!
    return this.around(side, source, definition.node).flatMap((each) =>
      each.id === id ? [] : this.get(side, each.id)!,
    )
  }
}
