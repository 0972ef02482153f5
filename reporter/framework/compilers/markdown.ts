import { arcsAsTable } from '../charts/arcs.ts'
import { unicodeBar, unicodeChart } from '../charts/unicode.ts'
import { type Content, isDocument, toBlocks } from '../document/content.ts'
import { dialogsIn } from '../document/search.ts'
import type { Block, Document, Inline, Table } from '../document/tree.ts'
import { listingWithMargin } from './listing-lines.ts'
import {
  atLineStart,
  codeBlock,
  inCell,
  inParagraph,
  inSummary,
  type Spelling,
  ZERO_WIDTH_SPACE,
} from './markdown-text.ts'
import { printable, safeHref } from '../../../common/safe-text.ts'

export interface MarkdownOptions {
  /** Whether what a dialog holds follows its paragraph, folded. On unless set to false. */
  details?: boolean
  /** The level of the title's heading, 1 unless set. Sections are one deeper. */
  headingLevel?: number
}

/** Markdown for GitHub, in which no text can add markup, mention someone or refer to an issue. */
export function toMarkdown(input: Document | Content, options: MarkdownOptions = {}): string {
  if (!isDocument(input)) return blocks(toBlocks(input), options)
  const heading = '#'.repeat(options.headingLevel ?? 1)
  const parts = [
    `${heading} ${input.titleIsCode ? inParagraph.code(input.title) : inParagraph.text(input.title)}`,
    line(input.subtitle),
    blocks(input.header, options),
    ...input.sections.flatMap((section) => [
      `${heading}# ${inParagraph.text(section.title)}`,
      blocks(section.blocks, options),
    ]),
  ]
  return `${paragraphs(parts)}\n`
}

function paragraphs(parts: string[]): string {
  return parts.filter((part) => part !== '').join('\n\n')
}

function blocks(nodes: Block[], options: MarkdownOptions): string {
  return paragraphs(
    nodes.flatMap((node) => [
      block(node, options),
      ...(options.details === false ? [] : dialogsIn(node)).map(({ title, content }) =>
        fold([title], content, options),
      ),
    ]),
  )
}

function block(node: Block, options: MarkdownOptions): string {
  switch (node.type) {
    case 'prose':
      return line(node.children)
    case 'table':
      return table(node)
    case 'arc-diagram':
      return table(arcsAsTable(node))
    case 'list':
      return items(node.items, node.ordered)
    case 'notice':
      return `[!${node.tone.toUpperCase()}]\n${blocks(node.children, options)}`.replace(/^/gm, '> ')
    case 'findings':
      return paragraphs([line([{ type: 'strong', children: [node.title] }]), items(node.items, false)])
    case 'command':
      return codeBlock(printable(node.text), 'sh')
    case 'folded':
      return fold(node.summary, node.children, options)
    case 'listing':
      return codeBlock(
        listingWithMargin(node)
          .map(({ margin, text }) => `${margin} ${text}`.trimEnd())
          .join('\n'),
        'text',
      )
  }
}

function items(entries: Inline[][], ordered: boolean): string {
  return entries.map((entry, index) => `${ordered ? `${index + 1}.` : '-'} ${line(entry)}`).join('\n')
}

function fold(summary: Inline[], content: Block[], options: MarkdownOptions): string {
  return paragraphs([
    `<details>\n<summary>${inlines(summary, inSummary)}</summary>`,
    blocks(content, options),
    '</details>',
  ])
}

function table({ columns, rows }: Table): string {
  return [
    columns.map(({ title }) => inCell.text(title)),
    columns.map(({ align }) => (align === 'right' ? '--:' : '---')),
    ...rows.map(({ cells }) => cells.map((cell) => inlines(cell, inCell))),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n')
}

function line(nodes: Inline[]): string {
  return atLineStart(inlines(nodes, inParagraph))
}

function inlines(nodes: Inline[], spelling: Spelling): string {
  let text = ''
  let lastCharacter = ''
  for (const node of nodes) {
    const next = inline(node, spelling)
    // Two marks that touch would be read as one longer mark, and let what is inside them out.
    if (/[`*]/.test(lastCharacter) && next.startsWith(lastCharacter)) text += ZERO_WIDTH_SPACE
    text += next
    lastCharacter = next.at(-1) ?? lastCharacter
  }
  return text
}

function inline(node: Inline, spelling: Spelling): string {
  if (typeof node === 'string') return spelling.text(node)
  switch (node.type) {
    case 'code':
      return linked(spelling.code(node.text), node.href, spelling)
    case 'link':
      return linked(inlines(node.children, spelling), node.href, spelling)
    case 'emphasis':
    case 'strong':
      return spelling[node.type](inlines(node.children, spelling))
    case 'at-lines':
      return inlines(node.children, spelling)
    case 'highlight':
      return inlines(node.text, spelling)
    case 'bar-chart':
      return `${inlines(node.text, spelling)} ${unicodeChart(node)}`.trim()
    case 'progress-bar': {
      const { bar, percent } = unicodeBar(node, spelling === inCell ? 10 : 5)
      const figure = `${bar} ${spelling.text(percent)}`
      return `${inlines(node.text, spelling)} ${spelling === inCell ? figure : `(${figure})`}`.trim()
    }
  }
}

function linked(inner: string, address: string | undefined, spelling: Spelling): string {
  const href = safeHref(address)
  // In a comment, a relative address leads nowhere.
  return href && URL.canParse(href) ? spelling.link(inner, href) : inner
}
