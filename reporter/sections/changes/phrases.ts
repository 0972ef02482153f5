// Wording that the paragraphs of a comparison share.
import type { FunctionLocation } from '../../analysis/changes/place.ts'
import {
  barChart,
  type Block,
  code,
  type Color,
  formatNumber,
  type Phrase,
  prose,
  strong,
  words,
} from '../../framework/index.ts'
import type { Sides } from '../../analysis/changes/sides.ts'
import { counted, digits, shortened } from '../wording.ts'

const LONGEST_NAME = 100

/** Where a function's lines can be read, if anywhere. */
export type LinkTo = (place: Pick<FunctionLocation, 'file' | 'firstLine' | 'lastLine'>) => string | undefined

export function named({ name }: { name: string }, href?: string): Phrase {
  return code(shortened(name, LONGEST_NAME), { href })
}

export function located({ file, firstLine }: FunctionLocation): Phrase {
  return code(`${file}:${firstLine}`)
}

export function heading(place: FunctionLocation, linkTo: LinkTo, note?: Phrase): Block {
  return prose(words`${strong(named(place, linkTo(place)))} in ${located(place)}${note && [', ', note]}`)
}

/** Two bars closer than this look the same. */
const CLOSEST_BARS = 7 / 8

/** The text, and then a bar for each side. */
export function withBars(text: Phrase, title: string, color: Color, { base, head }: Sides<number>): Phrase {
  if (Math.min(base, head) > CLOSEST_BARS * Math.max(base, head)) return text
  const bars = [
    { category: 'Base', value: base },
    { category: 'Head', value: head },
  ]
  return barChart({ text, title, bars, colors: ['gray', color] })
}

/** `instead of 12`, where the sentence has just given the head's count. */
export function insteadOf(count: number): string {
  return `instead of ${count === 0 ? 'none' : digits(count)}`
}

/** `3 times as many`, `25% more`, `40% fewer`. Both counts are above 0. */
export function ratio({ base, head }: Sides<number>): string {
  const about = (exact: number, rounded: number): string =>
    `${Math.abs(exact - rounded) < 1e-9 ? '' : 'about '}${formatNumber(rounded)}`
  const factor = head / base
  const rounded = Number(factor.toFixed(factor < 10 ? 1 : 0))
  if (rounded === 2) return `${factor === 2 ? '' : 'about '}twice as many`
  if (rounded > 2) return `${about(factor, rounded)} times as many`
  const change = (100 * Math.abs(head - base)) / base
  const amount = change < 1 ? 'under 1' : head < base && change > 99 ? 'over 99' : about(change, Math.round(change))
  return `${amount}% ${head > base ? 'more' : 'fewer'}`
}

/** `2.5`, `about 1.33`. */
export function average(total: number, calls: number): string {
  const text = formatNumber(total / calls)
  return Number(text.replaceAll(',', '')) === total / calls ? text : `about ${text}`
}

/** Whether a count grew or shrank with the calls, give or take 3%. */
export function keptInStep(count: Sides<number>, calls: Sides<number>): boolean {
  return Math.abs((count.head * calls.base) / (count.base * calls.head) - 1) <= 0.03
}

export function onSameTests(count: number): string {
  return `On the ${counted(count, 'unchanged test that reaches it', 'unchanged tests that reach it')},`
}
