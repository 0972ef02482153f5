import { BARS_IN_VIEW, barPaths, packBars, plot } from '../../charts/bars.ts'
import { plainText } from '../../document/content.ts'
import type { BarChart, Highlight, Inline, ProgressBar } from '../../document/tree.ts'
import { formatNumber, formatPercent, share } from '../../numbers.ts'
import { unbrokenIfShort } from './breaks.ts'
import { showsDetails, withDetails } from './details.ts'
import type { Scope } from './scope.ts'
import { render } from './templates.ts'

/** In percent of the bar: a sliver stays filled, or empty, for a share that is neither none nor all. */
const SLIVER = 4

function label(nodes: Inline[], hasDetails: boolean, scope: Scope): string {
  return scope.inlines(nodes, hasDetails ? { ...scope, allows: 'nothing' } : scope)
}

export function progressBar(node: ProgressBar, scope: Scope): string {
  const { value, total, color } = node
  const part = share(value, total)
  const fill = part % 1 === 0 ? part * 100 : Math.min(Math.max(Math.round(part * 100), SLIVER), 100 - SLIVER)
  const hasDetails = node.details && showsDetails(scope)
  const text = label(node.text, hasDetails, scope)
  const inner = unbrokenIfShort(
    render('progress-bar', {
      text,
      gap: scope.inTable ? ' ' : '\u00a0',
      color,
      fill,
      percent: formatPercent(value, total),
    }),
    plainText(node.text),
    scope,
  )
  if (!hasDetails) return inner
  const caption = node.caption ?? `${formatNumber(value)} of ${formatNumber(total)}`
  const popover = render('progress-popover', { fill, caption, percent: formatPercent(value, total, 2) })
  return withDetails(inner, { color, popover }, scope)
}

export function barChart(node: BarChart, scope: Scope): string {
  const { title, bars, colors, categoryLabel = '', valueLabel = '' } = node
  const hasDetails = node.details && bars.length > 0 && showsDetails(scope)
  const text = label(node.text, hasDetails, scope)
  if (bars.length === 0) return text
  const shown = bars.slice(0, BARS_IN_VIEW)
  const more = bars.length > shown.length
  const chart = {
    title,
    more,
    count: shown.length,
    total: formatNumber(bars.length),
    palette: `${colors[0]} ${colors[0] === colors[1] ? 'then-paler' : `then-${colors[1]}`}`,
  }
  const [even, odd] = barPaths(shown)
  const svg = `<svg class="${chart.palette}" viewBox="0 0 ${shown.length * 4 - 1} 100" preserveAspectRatio="none" aria-hidden="true"><path d="${even}"/><path d="${odd}"/></svg>`
  const inner = unbrokenIfShort(render('bar-chart', { ...chart, text, svg }), plainText(node.text), scope)
  if (!hasDetails) return inner
  const popover = render('bar-popover', { ...chart, svg, first: shown[0], last: shown.at(-1) })
  const packed = more && JSON.stringify(packBars(bars))
  const content = render('bar-plot', { ...chart, ...plot(bars), categoryLabel, valueLabel, packed })
  return withDetails(inner, { color: colors[0], popover, dialog: { title, content } }, scope)
}

export function highlight({ text, title, opens, content, color }: Highlight, scope: Scope): string {
  if (!showsDetails(scope)) return scope.inlines(text, scope)
  const inner = label(text, true, scope)
  const inDialog = opens === 'dialog'
  const html = scope.blocks(content, { ...scope, allows: inDialog ? 'all' : 'nothing' })
  const popover = render('highlight-popover', { title, inDialog, content: html })
  const details = inDialog ? { dialog: { title, content: html } } : { keep: true }
  return withDetails(inner, { color, popover, ...details }, scope)
}
