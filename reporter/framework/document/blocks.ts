import { type Content, flatten, type Phrase, toBlocks } from './content.ts'
import type {
  ArcDiagram,
  Column,
  Command,
  Findings,
  Folded,
  Inline,
  LineCount,
  List,
  Listing,
  Notice,
  Prose,
  Row,
  Table,
} from './tree.ts'

/** A paragraph of its own. Loose phrases become one anyway; this keeps two of them apart. */
export function prose(text: Phrase): Prose {
  return { type: 'prose', children: flatten(text) }
}

export interface TableSettings {
  /** A bare title is aligned left, or right if its cells are progress bars, so that those line up. */
  columns: (string | Column)[]
  rows: (Phrase[] | ({ cells: Phrase[] } & Omit<Row, 'cells'>))[]
}

export function table({ columns, rows: given }: TableSettings): Table {
  const rows = given.map((entry): Row => {
    const row = Array.isArray(entry) ? { cells: entry } : entry
    if (row.cells.length !== columns.length) {
      throw new Error(`A table has ${columns.length} columns, but one of its rows has ${row.cells.length} cells.`)
    }
    return { ...row, cells: row.cells.map((cell) => flatten(cell)) }
  })
  const alignOf = (index: number): Column['align'] => (rows.some(({ cells }) => isBar(cells[index])) ? 'right' : 'left')
  return {
    type: 'table',
    layout: 'plain',
    columns: columns.map((title, index) => (typeof title === 'string' ? { title, align: alignOf(index) } : title)),
    rows,
  }
}

function isBar([node, ...rest]: Inline[]): boolean {
  return typeof node === 'object' && node.type === 'progress-bar' && rest.length === 0
}

/** A table that the reader can sort, search and filter, for thousands of rows. */
export function indexTable({ filters, ...settings }: TableSettings & Pick<Table, 'filters'>): Table {
  return { ...table(settings), layout: 'index', ...(filters && { filters }) }
}

export interface SideBySideSettings {
  left: string
  right: string
  rows: { label: Phrase; left: Phrase; right: Phrase }[]
}

/** Two things compared row by row. The page marks the rows whose two sides differ. */
export function sideBySide({ left, right, rows }: SideBySideSettings): Table {
  const cells = rows.map((row) => [row.label, row.left, row.right])
  return { ...table({ columns: ['', left, right], rows: cells }), layout: 'side-by-side' }
}

export function list(items: Phrase[], { ordered = false }: { ordered?: boolean } = {}): List {
  return { type: 'list', ordered, items: items.map((item) => flatten(item)) }
}

export function notice(content: Content, tone: Notice['tone'] = 'warning'): Notice {
  return { type: 'notice', tone, children: toBlocks(content) }
}

export function findings(items: Phrase[], title: string = 'Findings'): Findings {
  return { type: 'findings', title, items: list(items).items }
}

/** A command to paste into a shell. The caller quotes it. */
export function command(text: string): Command {
  return { type: 'command', text }
}

export function folded(summary: Phrase, content: Content): Folded {
  return { type: 'folded', summary: flatten(summary), children: toBlocks(content) }
}

export interface ListingSettings {
  /** JavaScript or TypeScript. */
  source: string
  /** The number of its first line in the file. `counts` and `atLines` use the file's numbers. */
  firstLine?: number
  jsx?: boolean
  counts?: LineCount[]
  zeroText?: Listing['zeroText']
}

export function listing({ source, firstLine = 1, jsx = false, counts = [], ...rest }: ListingSettings): Listing {
  return { type: 'listing', source, firstLine, jsx, counts, ...rest }
}

export interface ArcDiagramSettings extends Pick<ArcDiagram, 'title' | 'unit' | 'arcs'> {
  nodes: { label: Phrase; note?: Phrase; bar?: ArcDiagram['nodes'][number]['bar'] }[]
}

/** A picture of a graph: a row for each node, and arcs between the rows. It suits up to about 25 nodes. */
export function arcDiagram({ nodes, ...rest }: ArcDiagramSettings): ArcDiagram {
  const stray = rest.arcs.find(({ from, to }) => !nodes[from] || !nodes[to])
  if (stray) throw new Error(`A diagram has ${nodes.length} nodes, but an arc from ${stray.from} to ${stray.to}.`)
  return {
    type: 'arc-diagram',
    nodes: nodes.map(({ label, note, bar }) => ({ label: flatten(label), note: flatten(note), bar })),
    ...rest,
  }
}
