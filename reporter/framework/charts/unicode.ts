import type { BarChart, ProgressBar } from '../document/tree.ts'
import { formatPercent, share } from '../numbers.ts'
import { BARS_IN_VIEW, tallest } from './bars.ts'

/** A share that is neither none nor all never looks empty or full. */
export function unicodeBar({ value, total }: ProgressBar, width: number): { bar: string; percent: string } {
  const part = share(value, total)
  const filled = part % 1 === 0 ? part * width : Math.min(Math.max(Math.round(part * width), 1), width - 1)
  return { bar: '█'.repeat(filled) + '░'.repeat(width - filled), percent: formatPercent(value, total) }
}

export function unicodeChart({ bars }: BarChart): string {
  const shown = bars.slice(0, BARS_IN_VIEW)
  const top = tallest(shown)
  const steps = shown.map(({ value }) => '·▁▂▃▄▅▆▇█'[Math.ceil(share(value, top) * 8)])
  return steps.join('') + (bars.length > shown.length ? '→' : '')
}
