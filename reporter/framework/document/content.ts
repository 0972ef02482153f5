import type { Block, Document, Inline } from './tree.ts'

/** Left out wherever it stands, so that `condition && words` works. */
type Nothing = false | null | undefined

/** Words and charts, nested in arrays at will. */
export type Phrase = Inline | Nothing | readonly Phrase[]

/** Phrases and blocks, nested in arrays at will. */
export type Content = Inline | Block | Nothing | readonly Content[]

const blockTypes: Record<Block['type'], true> = {
  'arc-diagram': true,
  prose: true,
  table: true,
  list: true,
  notice: true,
  findings: true,
  command: true,
  folded: true,
  listing: true,
}

function isBlock(node: Inline | Block): node is Block {
  return typeof node !== 'string' && node.type in blockTypes
}

/** One flat list, with nothing empty in it and neighbouring strings joined. */
export function flatten(content: Phrase): Inline[]
export function flatten(content: Content): (Inline | Block)[]
export function flatten(content: Content): (Inline | Block)[] {
  const nodes: (Inline | Block)[] = []
  const add = (part: Content): void => {
    if (!part) return
    const last = nodes.at(-1)
    if (Array.isArray(part)) part.forEach(add)
    else if (typeof part === 'string' && typeof last === 'string') nodes[nodes.length - 1] = last + part
    else nodes.push(part as Inline | Block)
  }
  add(content)
  return nodes
}

/** Each run of inline nodes becomes a block of prose, unless it is only white space. */
export function toBlocks(content: Content): Block[] {
  const blocks: Block[] = []
  let run: Inline[] = []
  const endRun = (): void => {
    const children = trim(run)
    if (children.length > 0) blocks.push({ type: 'prose', children })
    run = []
  }
  for (const node of flatten(content)) {
    if (isBlock(node)) {
      endRun()
      blocks.push(node)
    } else run.push(node)
  }
  endRun()
  return blocks
}

function trim(run: Inline[]): Inline[] {
  return flatten(
    run.map((node, index) => {
      if (typeof node !== 'string') return node
      const text = index === 0 ? node.trimStart() : node
      return index === run.length - 1 ? text.trimEnd() : text
    }),
  )
}

/** The words alone, without charts or details. */
export function plainText(phrase: Phrase): string {
  return flatten(phrase)
    .map((node) => {
      if (typeof node === 'string') return node
      return plainText('children' in node ? node.children : node.text)
    })
    .join('')
}

export function isDocument(input: Document | Content): input is Document {
  return typeof input === 'object' && input !== null && 'type' in input && input.type === 'document'
}
