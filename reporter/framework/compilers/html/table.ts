import type { Row, Table } from '../../document/tree.ts'
import { formatNumber } from '../../numbers.ts'
import { linesInSource } from './listing.ts'
import { type Scope, text } from './scope.ts'
import { render } from './templates.ts'

interface Filter {
  name: string
  count: number
}

export function table(node: Table, scope: Scope): string {
  const isIndex = node.layout === 'index'
  if (isIndex) scope.extras.add('index-table')
  const inside: Scope = { ...scope, inTable: true, allows: isIndex && scope.allows === 'all' ? 'links' : scope.allows }
  const head = node.columns.map(({ title, align }) => {
    if (title === '') return '<td></td>'
    return `<th scope="col" class="${align}">${isIndex ? `<button>${text(title)}</button>` : text(title)}</th>`
  })
  const filters = usefulFilters(node)
  const body = node.rows.map((entry) => row(entry, node, filters, inside))
  const html = `<table class="${node.layout}"><thead><tr>${head.join('')}</tr></thead><tbody>${body.join('')}</tbody></table>`
  return isIndex
    ? render('index-table', {
        table: html,
        filters: filters.map(({ name, count }) => ({ name, count: formatNumber(count) })),
      })
    : html
}

/** A filter that keeps every row, or none, is of no use. */
function usefulFilters({ rows, filters = [] }: Table): Filter[] {
  return filters
    .map((name) => ({ name, count: rows.filter(({ tags }) => tags?.includes(name)).length }))
    .filter(({ count }) => count > 0 && count < rows.length)
}

function row(
  { cells, lines, sortBy, tags, keywords }: Row,
  { layout, columns }: Table,
  filters: Filter[],
  scope: Scope,
): string {
  const contents = cells.map((cell) => scope.inlines(cell, scope))
  const html = contents.map((content, index) => {
    if (layout === 'side-by-side' && index === 0) return `<th scope="row">${content}</th>`
    const { align, title } = columns[index]
    let attributes = align === 'right' ? ' class="right"' : ''
    // A phone stacks the cells of an index, so its numbers need their labels beside them.
    if (layout === 'index' && align === 'right') attributes += ` data-label="${text(title)}"`
    if (sortBy?.[index] !== undefined) attributes += ` data-sort="${sortBy[index]}"`
    return `<td${attributes}>${content}</td>`
  })
  const shown = linesInSource(lines, scope)
  let attributes = shown.length > 0 ? ` data-lines="${shown.join(' ')}"` : ''
  if (shown.length > 0 && scope.allows === 'all') attributes += ' tabindex="0"'
  const kept = filters.flatMap(({ name }, index) => (tags?.includes(name) ? index : []))
  if (kept.length > 0) attributes += ` data-tags="${kept.join(' ')}"`
  if (keywords) attributes += ` data-keywords="${text(keywords)}"`
  if (layout === 'side-by-side' && contents[1] !== contents[2]) attributes += ' class="differs"'
  return `<tr${attributes}>${html.join('')}</tr>`
}
