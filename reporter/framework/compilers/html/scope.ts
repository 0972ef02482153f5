import type { Block, Inline, Listing } from '../../document/tree.ts'
import { escapeHtml, printable } from '../../../../common/safe-text.ts'

/** A block that few pages have, and whose style and script the others need not carry. */
export type Extra = 'arcs' | 'index-table' | 'explorer'

/** What a node needs to know of the page around it. */
export interface Scope {
  overlays: Overlays
  extras: Set<Extra>
  /** The listing that `atLines` refers to. */
  source?: { listing: Listing; first: number; last: number }
  /**
   * What a node may do here. Controls cannot nest, so inside a link only hovering is left. In an index there are only
   * links, to keep it light. In a popover or a chart's text, all is inert.
   */
  allows: 'all' | 'hover' | 'links' | 'nothing'
  inTable?: boolean
  inlines: (nodes: Inline[], scope: Scope) => string
  blocks: (nodes: Block[], scope: Scope) => string
}

export function text(value: string): string {
  return escapeHtml(printable(value))
}

/** A page's popovers and dialogs. They stand after the text, since a paragraph cannot hold a table. */
export class Overlays {
  readonly #ids = new Map<string, string>()

  /** Takes one element and returns its id. Equal elements are written once. */
  add(element: string): string {
    const id = this.#ids.get(element) ?? `o${this.#ids.size + 1}`
    this.#ids.set(element, id)
    return id
  }

  toHtml(): string {
    return Array.from(this.#ids, ([element, id]) => element.replace(' ', ` id="${id}" `)).join('\n')
  }
}
