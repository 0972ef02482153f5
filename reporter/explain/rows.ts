// Draws a tree as lines of text, with notes in a margin on the right.
import { createColors } from 'tinyrainbow'
import { oneLine } from '../../common/safe-text.ts'

export type Tone = 'plain' | 'faint' | 'value' | 'error' | 'notice'

export interface Note {
  text: string
  /** Takes its place where the row needs the room. */
  brief?: string
  tone: Tone
}

export interface Row {
  /** Made for the room that its place in the tree leaves. */
  parts: (room: number) => [text: string, tone: Tone][]
  note?: Note
  rows: Row[]
  /** Whether it is a call that was chosen to be shown, and no fold or line of a call. */
  isOpen?: boolean
}

const GAP = 2
const LEAST_ROOM = 50

export function countRows(rows: Row[]): number {
  return rows.reduce((count, row) => count + 1 + countRows(row.rows), 0)
}

export function drawRows(rows: Row[], width: number, color: boolean): string {
  const { dim, cyan, red, yellow } = createColors({ force: true })
  const styles = { plain: String, faint: dim, value: cyan, error: red, notice: yellow }
  const paint = ([text, tone]: [string, Tone]): string => (color ? styles[tone](text) : text)
  const lines: { text: string; length: number; note?: [string, Tone] }[] = []

  function draw({ parts, note, rows: inner }: Row, lead: string, indent: string): void {
    const roomBeside = (text = ''): number =>
      Math.max(width - lead.length - (text === '' ? 0 : text.length + GAP), LEAST_ROOM)
    const isTight = parts(Infinity).reduce((sum, [text]) => sum + text.length, 0) > roomBeside(note?.text)
    const said = (isTight && note?.brief) || note?.text
    const safe = parts(roomBeside(said)).map(([text, tone]): [string, Tone] => [oneLine(text), tone])
    const length = safe.reduce((sum, [text]) => sum + text.length, lead.length)
    lines.push({
      text: paint([lead, 'faint']) + safe.map(paint).join(''),
      length,
      note: note && [oneLine(said!), note.tone],
    })
    inner.forEach((row, index) => {
      const isLast = index === inner.length - 1
      draw(row, indent + (isLast ? '└ ' : '├ '), indent + (isLast ? '  ' : '│ '))
    })
  }

  for (const row of rows) draw(row, '', '')
  // Notes start in one column where they fit, and otherwise end in one.
  const margin = lines.reduce((most, { length, note }) => Math.max(most, note ? length + GAP : 0), 0)
  return lines
    .map(({ text, length, note }) => {
      if (!note) return text
      return text + ' '.repeat(Math.max(Math.min(margin, width - note[0].length) - length, GAP)) + paint(note)
    })
    .join('\n')
}
