import { formatNumber } from '../numbers.ts'
import { type Content, flatten, type Phrase, toBlocks } from './content.ts'
import type { Bar, BarChart, Code, Color, Emphasis, Highlight, Inline, Link, ProgressBar } from './tree.ts'

/** A template tag for sentences with nodes in them. Numbers get grouped digits, and a line break is one space. */
export function words(strings: TemplateStringsArray, ...values: (Phrase | number)[]): Inline[] {
  return flatten(
    strings.map((text, index) => {
      const value = values[index]
      return [text.replace(/\s*\n\s*/g, ' '), typeof value === 'number' ? formatNumber(value) : value]
    }),
  )
}

export function code(text: string, options: Pick<Code, 'popover' | 'href'> = {}): Code {
  return { type: 'code', text, ...options }
}

export function link(text: Phrase, href: string): Link {
  return { type: 'link', href, children: flatten(text) }
}

export function emphasis(text: Phrase): Emphasis {
  return { type: 'emphasis', children: flatten(text) }
}

export function strong(text: Phrase): Emphasis {
  return { type: 'strong', children: flatten(text) }
}

/** Ties any phrase to lines of the page's listing: pointing at either lights the other. */
export function atLines(lines: Iterable<number>, text: Phrase): Inline {
  return { type: 'at-lines', lines: [...lines], children: flatten(text) }
}

export interface ProgressBarSettings {
  value: number
  total: number
  text?: Phrase
  color?: Color
  /** On unless set to false. */
  details?: boolean
  caption?: string
}

export function progressBar({ text, color = 'blue', details = true, ...rest }: ProgressBarSettings): ProgressBar {
  return { type: 'progress-bar', text: flatten(text), color, details, ...rest }
}

export interface BarChartSettings {
  title: string
  bars: Bar[]
  text?: Phrase
  /** The same colour twice gives two shades of it. */
  colors?: [Color, Color]
  /** On unless set to false. */
  details?: boolean
  categoryLabel?: string
  valueLabel?: string
}

export function barChart({ text, colors = ['blue', 'blue'], details = true, ...rest }: BarChartSettings): BarChart {
  return { type: 'bar-chart', text: flatten(text), colors, details, ...rest }
}

export interface HighlightSettings {
  text: Phrase
  title: string
  content: Content
  /** A popover unless set. */
  opens?: Highlight['opens']
  color?: Color
}

export function highlight({ text, title, content, opens = 'popover', color = 'gray' }: HighlightSettings): Highlight {
  return { type: 'highlight', text: flatten(text), title, opens, content: toBlocks(content), color }
}
