import type { Block, Listing } from '../../document/tree.ts'
import { listingLines, marginText, neverRan } from '../listing-lines.ts'
import type { Scope } from './scope.ts'
import { highlightLines } from './syntax.ts'

/** The first listing is the page's source: only its lines have ids and can be lit. */
export function findSource(blocks: Block[]): Scope['source'] {
  for (const block of blocks) {
    if (block.type === 'listing') {
      return { listing: block, first: block.firstLine, last: block.firstLine + listingLines(block).length - 1 }
    }
    const source = block.type === 'folded' && findSource(block.children)
    if (source) return source
  }
  return undefined
}

/** Those of some lines that the page shows, in order. */
export function linesInSource(lines: number[] | undefined, { source }: Scope): number[] {
  if (!source) return []
  return [...new Set(lines)].filter((line) => line >= source.first && line <= source.last).sort((a, b) => a - b)
}

export function listing(node: Listing, scope: Scope): string {
  const lines = listingLines(node)
  const highlighted = highlightLines(lines.map((line) => line.text).join('\n'), node.jsx)
  const most = node.counts.reduce((top, { count }) => Math.max(top, count), 1)
  const rows = lines.map(({ number, text, count }, index) => {
    const id = node === scope.source?.listing ? ` id="L${number}"` : ''
    const heat = count?.count ? ` style="--heat:${Math.ceil((count.count / most) * 100)}%"` : ''
    const title = count?.atLeast ? ' title="at least"' : ''
    // A line that wraps goes on below its own indentation.
    const indent = text.replaceAll('\t', '  ').search(/\S/)
    return (
      `<div${id}${neverRan(count) ? ' class="never"' : ''}><b>${number}</b><i${heat}${title}>${marginText(count, node)}</i>` +
      `<code${indent > 0 ? ` style="--in:${indent}"` : ''}>${highlighted[index]}</code></div>`
    )
  })
  return `<div class="listing">${rows.join('\n')}</div>`
}
