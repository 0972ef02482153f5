/** The document tree: plain data that says what a report holds, and nothing of how it looks. */

export type Color = 'blue' | 'green' | 'red' | 'magenta' | 'yellow' | 'gray'

export interface Code {
  type: 'code'
  text: string
  /** A longer form of the text, shown on hover or focus. */
  popover?: string
  href?: string
}

export interface Link {
  type: 'link'
  href: string
  children: Inline[]
}

export interface Emphasis {
  type: 'emphasis' | 'strong'
  children: Inline[]
}

/** Words that are about some lines of the page's source listing. */
export interface AtLines {
  type: 'at-lines'
  lines: number[]
  children: Inline[]
}

export interface ProgressBar {
  type: 'progress-bar'
  text: Inline[]
  value: number
  total: number
  color: Color
  details: boolean
  /** Replaces "value of total" in the popover, for values that have a unit. */
  caption?: string
}

export interface Bar {
  category: string
  value: number
}

export interface BarChart {
  type: 'bar-chart'
  text: Inline[]
  title: string
  bars: Bar[]
  colors: [Color, Color]
  details: boolean
  /** What the categories are, such as "Depth". */
  categoryLabel?: string
  /** What the values count, such as "Calls". */
  valueLabel?: string
}

export interface Highlight {
  type: 'highlight'
  text: Inline[]
  title: string
  opens: 'popover' | 'dialog'
  content: Block[]
  color: Color
}

export type Inline = string | Code | Link | Emphasis | AtLines | ProgressBar | BarChart | Highlight

export interface Prose {
  type: 'prose'
  children: Inline[]
}

export interface Column {
  title: string
  align: 'left' | 'right'
}

export interface Row {
  cells: Inline[][]
  /** The source lines that the row is about. */
  lines?: number[]
  /** Per cell, the number that it sorts by. A cell without one sorts by its text. */
  sortBy?: (number | undefined)[]
  /** The filters of an index that keep the row. */
  tags?: string[]
  /** What the search of an index finds the row by, besides its cells. */
  keywords?: string
}

export interface Table {
  type: 'table'
  /** An index can be sorted and searched. In a side-by-side table, each row starts with its label. */
  layout: 'plain' | 'index' | 'side-by-side'
  columns: Column[]
  rows: Row[]
  /** For an index: the tags that the reader can filter by, in order. */
  filters?: string[]
}

export interface List {
  type: 'list'
  ordered: boolean
  items: Inline[][]
}

export interface Notice {
  type: 'notice'
  tone: 'note' | 'warning'
  children: Block[]
}

export interface Findings {
  type: 'findings'
  title: string
  items: Inline[][]
}

export interface Command {
  type: 'command'
  text: string
}

export interface Folded {
  type: 'folded'
  summary: Inline[]
  children: Block[]
}

/** How often a line ran. */
export interface LineCount {
  line: number
  count: number
  atLeast?: boolean
}

export interface Listing {
  type: 'listing'
  source: string
  firstLine: number
  jsx: boolean
  counts: LineCount[]
  /** Stands for an exact count of 0: "never ran" unless set. */
  zeroText?: string
}

/** From one node to another, by their indexes. */
export interface Arc {
  from: number
  to: number
  weight: number
  /** It shows only when the reader points at one of its ends, so that the picture is no tangle. */
  isMinor?: boolean
}

export interface ArcDiagram {
  type: 'arc-diagram'
  title: string
  /** What the weights count, such as "calls". */
  unit: string
  nodes: { label: Inline[]; note: Inline[]; bar?: { value: number; text: string; color: Color } }[]
  arcs: Arc[]
}

export type Block = ArcDiagram | Prose | Table | List | Notice | Findings | Command | Folded | Listing

export interface DocumentSection {
  title: string
  blocks: Block[]
}

export interface Document {
  type: 'document'
  title: string
  /** Sets the title in the type of code, for a title that is a name from a program. */
  titleIsCode: boolean
  /** The line under the title. */
  subtitle: Inline[]
  /** What stands before the first section: notices, findings, an introduction. */
  header: Block[]
  /** Links to other pages. The navigation bar shows them before the sections. */
  links: Link[]
  sections: DocumentSection[]
}
