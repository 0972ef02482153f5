import type { Block, Inline } from '../../document/tree.ts'
import { arcDiagram } from './arc-diagram.ts'
import { listing } from './listing.ts'
import { type Scope, text } from './scope.ts'
import { table } from './table.ts'

export function blocks(nodes: Block[], scope: Scope): string {
  return nodes.map((node) => block(node, scope)).join('')
}

function block(node: Block, scope: Scope): string {
  switch (node.type) {
    case 'prose':
      return `<p>${scope.inlines(node.children, scope)}</p>`
    case 'table':
      return table(node, scope)
    case 'arc-diagram':
      return arcDiagram(node, scope)
    case 'list':
      return items(node.ordered ? 'ol' : 'ul', node.items, scope)
    case 'notice':
      return `<div class="notice ${node.tone}" role="note">${blocks(node.children, scope)}</div>`
    case 'findings':
      return `<div class="findings"><h2>${text(node.title)}</h2>${items('ol', node.items, scope)}</div>`
    case 'command': {
      const button = scope.allows === 'all' ? '<button class="scripted" aria-live="polite">Copy</button>' : ''
      return `<div class="command"><pre><code>${text(node.text)}</code></pre>${button}</div>`
    }
    case 'folded': {
      const summary = scope.inlines(node.summary, { ...scope, allows: 'nothing' })
      return `<details><summary>${summary}</summary>${blocks(node.children, scope)}</details>`
    }
    case 'listing':
      return listing(node, scope)
  }
}

function items(tag: 'ol' | 'ul', entries: Inline[][], scope: Scope): string {
  return `<${tag}>${entries.map((entry) => `<li>${scope.inlines(entry, scope)}</li>`).join('')}</${tag}>`
}
