import { stripVTControlCharacters } from 'node:util'
import { max, sum } from 'd3-array'

/** Stands for a space at which no line may break. Control characters in real text are spelled out, so it is ours alone. */
export const GLUE = '\0'

const NARROWEST_COLUMN = 12
const doubleWidth = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]|\p{Emoji_Presentation}/gu

/** How many terminal columns a text takes. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length
  return stripVTControlCharacters(text)
    .replace(/\p{Mn}/gu, '')
    .replace(doubleWidth, '  ').length
}

/** Breaks at spaces only, so that a long name or path can still be copied in one piece. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = []
  let used = 0
  for (const word of text.trim().split(' ')) {
    const size = widthOf(word)
    if (lines.length > 0 && used + 1 + size <= width) {
      lines[lines.length - 1] += ` ${word}`
      used += 1 + size
    } else {
      lines.push(word)
      used = size
    }
  }
  return lines
}

/** Wraps a text behind a lead-in such as a bullet. */
export function hang(leadIn: string, text: string, width: number): string {
  const indent = widthOf(leadIn)
  return leadIn + wrap(text, width - indent).join(`\n${' '.repeat(indent)}`)
}

/** Lays out rows of cells. The widest columns are wrapped until the whole fits, if it can. */
export function grid(rows: string[][], alignRight: boolean[], width: number): string[] {
  const natural = alignRight.map((_, column) => max(rows, (row) => widthOf(row[column])) ?? 0)
  const longestWord = alignRight.map((_, column) => max(rows, (row) => max(row[column].split(' '), widthOf)) ?? 0)
  const widthsUpTo = (limit: number): number[] =>
    natural.map((size, column) => Math.max(Math.min(size, limit), longestWord[column]))
  let limit = Math.min(max(natural) ?? 0, width)
  while (limit > NARROWEST_COLUMN && sum(widthsUpTo(limit)) + 2 * (natural.length - 1) > width) limit--
  const widths = widthsUpTo(limit)

  return rows.map((row) => {
    const cells = row.map((cell, column) => wrap(cell, widths[column]))
    return Array.from({ length: max(cells, (cell) => cell.length) ?? 0 }, (_, index) =>
      cells
        .map((cell, column) => {
          const text = cell[index] ?? ''
          const padding = ' '.repeat(widths[column] - widthOf(text))
          return alignRight[column] ? padding + text : text + padding
        })
        .join('  ')
        .trimEnd(),
    ).join('\n')
  })
}
