import { withDescendants } from '../../document/search.ts'
import type { AtLines, Code, Inline } from '../../document/tree.ts'
import { safeHref } from '../../../../common/safe-text.ts'
import { breakable, unbrokenIfShort } from './breaks.ts'
import { barChart, highlight, progressBar } from './charts.ts'
import { showsDetails, withDetails } from './details.ts'
import { linesInSource } from './listing.ts'
import { type Scope, text } from './scope.ts'

export function inlines(nodes: Inline[], scope: Scope): string {
  let html = ''
  for (const node of nodes) html += inline(node, scope)
  return html
}

function inline(node: Inline, scope: Scope): string {
  if (typeof node === 'string') return breakable(node, scope)
  switch (node.type) {
    case 'code':
      return code(node, scope)
    case 'link': {
      const href = allowedHref(node.href, scope)
      return href
        ? `<a href="${text(href)}">${inlines(node.children, insideLink(scope))}</a>`
        : inlines(node.children, scope)
    }
    case 'emphasis':
      return `<em>${inlines(node.children, scope)}</em>`
    case 'strong':
      return `<strong>${inlines(node.children, scope)}</strong>`
    case 'at-lines':
      return atLines(node, scope)
    case 'progress-bar':
      return progressBar(node, scope)
    case 'bar-chart':
      return barChart(node, scope)
    case 'highlight':
      return highlight(node, scope)
  }
}

function allowedHref(href: string | undefined, { allows }: Scope): string | undefined {
  return allows === 'all' || allows === 'links' ? safeHref(href) : undefined
}

function insideLink(scope: Scope): Scope {
  return { ...scope, allows: scope.allows === 'all' ? 'hover' : 'nothing' }
}

function code(node: Code, scope: Scope): string {
  const href = allowedHref(node.href, scope)
  // An expression such as `low > high` is read as one word.
  const escaped = breakable(node.text, scope)
  const inner = /[ -]/.test(node.text) ? unbrokenIfShort(escaped, node.text, scope) : escaped
  if (node.popover && showsDetails(scope)) {
    return withDetails(`<code>${inner}</code>`, { popover: `<code>${text(node.popover)}</code>`, href }, scope)
  }
  const html = `<code${node.popover ? ` title="${text(node.popover)}"` : ''}>${inner}</code>`
  return href ? `<a href="${text(href)}">${html}</a>` : html
}

function atLines(node: AtLines, scope: Scope): string {
  const lines = linesInSource(node.lines, scope)
  if (lines.length === 0) return inlines(node.children, scope)
  const attribute = `data-lines="${lines.join(' ')}"`
  if (scope.allows !== 'all' || withDescendants(node.children).some(takesClicks)) {
    return `<span ${attribute}>${inlines(node.children, scope)}</span>`
  }
  return `<a ${attribute} href="#L${lines[0]}">${inlines(node.children, insideLink(scope))}</a>`
}

function takesClicks(node: Exclude<Inline, string>): boolean {
  if (node.type === 'highlight') return node.opens === 'dialog'
  if (node.type === 'bar-chart') return node.details
  return 'href' in node && node.href !== undefined
}
