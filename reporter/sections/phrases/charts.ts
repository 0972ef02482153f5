// Bars and tables with the limits that all sections share.
import {
  type Color,
  type Content,
  folded,
  highlight,
  list,
  type Phrase,
  progressBar,
  type ProgressBarSettings,
  table,
  type TableSettings,
} from '../../framework/index.ts'
import { digits } from '../wording.ts'

const MOST_ROWS = 30
const MOST_ITEMS = 6

/** A progress bar, or its text alone where the bar could only read 100%. */
export function share(settings: ProgressBarSettings): Phrase {
  return settings.value < settings.total ? progressBar(settings) : settings.text
}

export interface ShortTable<Item> {
  columns: TableSettings['columns']
  /** The most telling first. */
  items: readonly Item[]
  row: (item: Item) => TableSettings['rows'][number]
  mostRows?: number
}

export function shortTable<Item>({ columns, items, row, mostRows = MOST_ROWS }: ShortTable<Item>): Content {
  return [table({ columns, rows: items.slice(0, mostRows).map(row) }), restInData(items.length, mostRows)]
}

/** The first few, and the rest folded away. One alone is not worth a fold. */
export function shortList<Item>(items: readonly Item[], describe: (item: Item) => Phrase): Content {
  if (items.length <= MOST_ITEMS + 1) return list(items.map(describe))
  const rest = [list(items.slice(MOST_ITEMS, MOST_ROWS).map(describe)), restInData(items.length, MOST_ROWS)]
  return [list(items.slice(0, MOST_ITEMS).map(describe)), folded(`${digits(items.length - MOST_ITEMS)} more`, rest)]
}

function restInData(count: number, shown: number): Phrase {
  return count > shown && `These are the first ${shown} of ${digits(count)}. The profile has them all.`
}

/** Words that open a table. */
export function opensTable<Item>(text: Phrase, title: string, color: Color, content: ShortTable<Item>): Phrase {
  return highlight({ text, title, color, opens: 'dialog', content: shortTable(content) })
}
