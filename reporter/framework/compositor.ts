import { type Content, flatten, type Phrase, toBlocks } from './document/content.ts'
import type { Block, Document, DocumentSection, Inline, Link } from './document/tree.ts'
import type { Paragraph } from './graph/nodes.ts'
import { walk } from './graph/routes.ts'

export interface Section<Data> {
  title: string
  paragraphs: Paragraph<Data>[]
}

type FromData<Data, Value> = Value | ((data: Data) => Value)

export interface Report<Data> {
  title: FromData<Data, string>
  /** Sets the title in the type of code. */
  titleIsCode?: boolean
  subtitle?: FromData<Data, Phrase>
  /** What stands before the first section: notices, findings, an introduction. */
  header?: Paragraph<Data>[]
  /** Links to other pages, for the navigation bar. */
  links?: FromData<Data, Link[]>
  sections: Section<Data>[]
}

export function section<Data>(title: string, paragraphs: Paragraph<Data>[]): Section<Data> {
  return { title, paragraphs }
}

/** Walks every graph of a report. A paragraph or section that says nothing is left out. */
export function compose<Data>(report: Report<Data>, data: Data): Document {
  const read = <Value>(source: FromData<Data, Value>): Value =>
    typeof source === 'function' ? (source as (data: Data) => Value)(data) : source
  return {
    type: 'document',
    title: read(report.title),
    titleIsCode: report.titleIsCode ?? false,
    subtitle: flatten(read<Phrase>(report.subtitle)),
    header: composeParagraphs(report.header ?? [], data),
    links: read(report.links ?? []),
    sections: report.sections
      .map(({ title, paragraphs }): DocumentSection => ({ title, blocks: composeParagraphs(paragraphs, data) }))
      .filter(({ blocks }) => blocks.length > 0),
  }
}

function composeParagraphs<Data>(paragraphs: Paragraph<Data>[], data: Data): Block[] {
  return paragraphs.flatMap((paragraph) => composeParagraph(paragraph, data))
}

/** What one paragraph says: usually one block of prose, and none if it is silent. */
export function composeParagraph<Data>(paragraph: Paragraph<Data>, data: Data): Block[] {
  return toBlocks(gather(paragraph, data))
}

/** What a paragraph says as a phrase, for use in a sentence, list or cell. Blocks other than prose are left out. */
export function composePhrase<Data>(paragraph: Paragraph<Data>, data: Data): Inline[] {
  const runs = composeParagraph(paragraph, data).filter((block) => block.type === 'prose')
  return flatten(runs.map((run, index) => [index > 0 && ' ', run.children]))
}

function gather<Data>(paragraph: Paragraph<Data>, data: Data): Content {
  const said: (Inline | Block)[] = []
  for (const { node } of walk(paragraph, data)) {
    if (node.kind !== 'process') continue
    const nodes = flatten(node.content(data))
    if (nodes.length > 0 && needsSpace(said.at(-1), nodes[0])) said.push(' ')
    for (const next of nodes) said.push(next)
  }
  return said
}

function needsSpace(before: Inline | Block | undefined, after: Inline | Block): boolean {
  if (typeof before === 'string' && /[\s([“‘]$/.test(before)) return false
  return typeof after !== 'string' || !/^[\s.,;:!?)\]”’]/.test(after)
}
