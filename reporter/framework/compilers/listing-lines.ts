import { min } from 'd3-array'
import type { LineCount, Listing } from '../document/tree.ts'
import { formatNumber } from '../numbers.ts'
import { printable } from '../../../common/safe-text.ts'

export interface ListingLine {
  number: number
  text: string
  count?: LineCount
}

/** The lines of a listing, without the indentation that they all share. */
export function listingLines({ source, firstLine, counts }: Listing): ListingLine[] {
  const lines = source.trimEnd().split(/\r\n?|\n/)
  const indent = min(lines, (line) => (line.trim() === '' ? undefined : line.search(/\S/))) ?? 0
  const countAt = new Map(counts.map((count) => [count.line, count]))
  return lines.map((line, index) => ({
    number: firstLine + index,
    text: printable(line.slice(indent)),
    count: countAt.get(firstLine + index),
  }))
}

export function neverRan(count: LineCount | undefined): boolean {
  return count?.count === 0 && !count.atLeast
}

/** "At least 0" says nothing, so it is left out. */
export function marginText(count: LineCount | undefined, { zeroText = 'never ran' }: Listing): string {
  if (neverRan(count)) return zeroText
  return count?.count ? `${count.atLeast ? '≥' : ''}${formatNumber(count.count)}×` : ''
}

/** Each line behind its number and count, in aligned columns. */
export function listingWithMargin(listing: Listing): { margin: string; text: string }[] {
  const lines = listingLines(listing)
  const numberWidth = String(lines.at(-1)?.number).length
  const countWidth = lines.reduce((width, { count }) => Math.max(width, marginText(count, listing).length), 0)
  return lines.map(({ number, text, count }) => ({
    margin: `${String(number).padStart(numberWidth)} ${marginText(count, listing).padStart(countWidth)} │`,
    text,
  }))
}
