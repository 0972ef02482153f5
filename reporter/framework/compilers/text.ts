import { styleText } from 'node:util'
import { arcsAsTable } from '../charts/arcs.ts'
import { unicodeBar, unicodeChart } from '../charts/unicode.ts'
import { type Content, isDocument, toBlocks } from '../document/content.ts'
import { dialogsIn } from '../document/search.ts'
import type { Block, Color, Column, Document, Inline, Table } from '../document/tree.ts'
import { GLUE, grid, hang, wrap } from './columns.ts'
import { listingWithMargin } from './listing-lines.ts'
import { oneLine, printable } from '../../../common/safe-text.ts'

export interface TextOptions {
  /** In terminal columns, 80 unless set. */
  width?: number
  /** Off unless set. */
  color?: boolean
  /** Whether what a dialog holds follows its paragraph. On unless set to false. */
  details?: boolean
}

type Settings = Required<TextOptions> & { inTable?: boolean }
type Style = Color | 'cyan' | 'bold' | 'dim' | 'italic'

/** Wrapped text for a terminal, in which no text can send a control character. */
export function toText(input: Document | Content, options: TextOptions = {}): string {
  const { width = 80, color = false, details = true } = options
  const settings = { width, color, details }
  const text = isDocument(input) ? `${whole(input, settings)}\n` : blocks(toBlocks(input), settings)
  return text.replaceAll(GLUE, ' ')
}

/** Word by word, so that a style never runs over the end of a line. */
function paint(style: Style, text: string, { color }: Settings): string {
  return color ? text.replace(/[^ ]+/g, (word) => styleText(style, word, { validateStream: false })) : text
}

function heading(title: string, rule: string, settings: Settings): string {
  const text = oneLine(title)
  const underline = paint('dim', rule.repeat(Math.min(text.length, settings.width)), settings)
  return [...wrap(paint('bold', text, settings), settings.width), underline].join('\n')
}

function whole({ title, subtitle, header, sections }: Document, settings: Settings): string {
  return [
    `${heading(title, '═', settings)}\n${blocks(toBlocks(subtitle), settings)}`.trimEnd(),
    blocks(header, settings),
    ...sections.map((section) => `${heading(section.title, '─', settings)}\n${blocks(section.blocks, settings)}`),
  ]
    .filter((part) => part !== '')
    .join('\n\n')
}

function blocks(nodes: Block[], settings: Settings): string {
  return nodes
    .flatMap((node) => [
      block(node, settings),
      ...(settings.details ? dialogsIn(node) : []).map(({ title, content }) =>
        titled([title], blocks(content, settings), settings),
      ),
    ])
    .join('\n\n')
}

function titled(title: Inline[], body: string, settings: Settings): string {
  return `${hang('', paint('bold', inlines(title, settings), settings), settings.width)}\n${body}`
}

function block(node: Block, settings: Settings): string {
  switch (node.type) {
    case 'prose':
      return hang('', inlines(node.children, settings), settings.width)
    case 'table':
      return table(node, settings)
    case 'arc-diagram':
      return table(arcsAsTable(node), settings)
    case 'list':
      return items(node.items, node.ordered, settings)
    case 'notice': {
      const gutter = node.tone === 'warning' ? paint('yellow', '!', settings) : paint('dim', '│', settings)
      return blocks(node.children, { ...settings, width: settings.width - 2 }).replace(/^/gm, `${gutter} `)
    }
    case 'findings':
      return titled([node.title], items(node.items, false, settings), settings)
    case 'command':
      // Never wrapped, or it would not work when pasted.
      return `  ${printable(node.text)}`
    case 'folded':
      return titled(node.summary, blocks(node.children, settings), settings)
    case 'listing':
      return listingWithMargin(node)
        .map(({ margin, text }) => `${paint('dim', margin, settings)} ${text}`.trimEnd())
        .join('\n')
  }
}

function items(entries: Inline[][], ordered: boolean, settings: Settings): string {
  return entries
    .map((entry, index) => hang(ordered ? `${index + 1}. ` : '• ', inlines(entry, settings), settings.width))
    .join('\n')
}

/** What is aligned right is a figure, and stays on one line. */
function inCellOf({ align }: Column, text: string): string {
  return align === 'right' ? text.replaceAll(' ', GLUE) : text
}

function table({ columns, rows }: Table, settings: Settings): string {
  const inCell = { ...settings, inTable: true }
  const cells = [
    columns.map(({ title }) => paint('dim', oneLine(title), settings)),
    ...rows.map((row) => row.cells.map((cell, index) => inCellOf(columns[index], inlines(cell, inCell)))),
  ]
  const alignRight = columns.map(({ align }) => align === 'right')
  return grid(cells, alignRight, settings.width - 2)
    .join('\n')
    .replace(/^/gm, '  ')
}

function inlines(nodes: Inline[], settings: Settings): string {
  return nodes.map((node) => inline(node, settings)).join('')
}

function inline(node: Inline, settings: Settings): string {
  if (typeof node === 'string') return oneLine(node)
  switch (node.type) {
    case 'code':
      return settings.color || settings.inTable
        ? paint('cyan', oneLine(node.text), settings)
        : `\`${oneLine(node.text)}\``
    case 'link':
    case 'at-lines':
      return inlines(node.children, settings)
    case 'emphasis':
      return paint('italic', inlines(node.children, settings), settings)
    case 'strong':
      return paint('bold', inlines(node.children, settings), settings)
    case 'highlight':
      return inlines(node.text, settings)
    case 'bar-chart':
      return `${inlines(node.text, settings)} ${paint(node.colors[0], unicodeChart(node), settings)}`.trim()
    case 'progress-bar': {
      const { bar, percent } = unicodeBar(node, settings.inTable ? 10 : 5)
      const figure = paint(node.color, bar, settings) + GLUE + percent.padStart(settings.inTable ? 5 : 0, GLUE)
      return `${inlines(node.text, settings)} ${settings.inTable ? figure : `(${figure})`}`.trim()
    }
  }
}
