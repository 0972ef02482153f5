// What the tree and the focus both make their rows of.
import { digits } from '../sections/wording.ts'
import { callText } from './call-text.ts'
import type { Call, ObservedFunction } from './model.ts'
import { countRows, type Note, type Row } from './rows.ts'

/** Of a longer chain of calls that only lead to one another, both ends show. */
const LONGEST_CHAIN = 9
const CHAIN_END = 3

export function callRow(call: Call, note: Note | undefined, rows: Row[]): Row {
  const parts: Row['parts'] = (room) => {
    const { head, outcome } = callText(call, room)
    return [
      [head, 'plain'],
      [outcome && ` ${outcome}`, call.ending === 'returned' || call.yielded ? 'value' : 'error'],
    ]
  }
  return { parts, note, rows }
}

export function placeNote({ file, line }: ObservedFunction): Note {
  return { text: `${file}:${line}`, brief: `${file.split('/').at(-1)}:${line}`, tone: 'faint' }
}

export function foldRow(text: string, howToOpen: string, rows: Row[] = []): Row {
  return { parts: () => [[`⋯ ${text}`, 'faint']], note: { text: howToOpen, tone: 'faint' }, rows }
}

/** The longest start of a list whose rows fit, or else its first item alone. */
export function fitRows<Item>(items: Item[], mostLines: number, layOut: (shown: Item[]) => Row[]): Row[] {
  let count = Math.min(items.length, mostLines)
  let rows = layOut(items.slice(0, count))
  while (count > 1 && countRows(rows) > mostLines) rows = layOut(items.slice(0, --count))
  return rows
}

/** Folds the middle of a long chain of rows that each hold only the next. */
export function foldChain(rows: Row[], links: Set<Row>, howToOpen: string): void {
  for (const row of rows) {
    const chain = [row]
    for (let next; links.has(chain.at(-1)!) && (next = chain.at(-1)!.rows.find((each) => each.isOpen));)
      chain.push(next)
    if (chain.length > LONGEST_CHAIN) {
      const { rows: outer } = chain[CHAIN_END - 1]
      const fold = foldRow(`${digits(chain.length - 2 * CHAIN_END)} levels`, howToOpen, [chain.at(-CHAIN_END)!])
      outer[outer.indexOf(chain[CHAIN_END])] = fold
    }
    foldChain(chain.at(-1)!.rows, links, howToOpen)
  }
}
