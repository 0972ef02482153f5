import type { Block, Highlight, Inline } from './tree.ts'

/** The nodes and all that stand in their text. What a highlight opens is not part of its text. */
export function withDescendants(nodes: Inline[]): Exclude<Inline, string>[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return []
    if (node.type === 'code') return [node]
    return [node, ...withDescendants('children' in node ? node.children : node.text)]
  })
}

/** The highlights that open a dialog, in a block's own words. */
export function dialogsIn(block: Block): Highlight[] {
  return withDescendants(ownWords(block)).filter(
    (node): node is Highlight => node.type === 'highlight' && node.opens === 'dialog',
  )
}

function ownWords(block: Block): Inline[] {
  if (block.type === 'prose') return block.children
  if (block.type === 'table') return block.rows.flatMap((row) => row.cells.flat())
  if (block.type === 'folded') return block.summary
  return 'items' in block ? block.items.flat() : []
}
