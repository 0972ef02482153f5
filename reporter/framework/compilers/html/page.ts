import type { Document } from '../../document/tree.ts'
import { blocks } from './blocks.ts'
import { breakable } from './breaks.ts'
import { inlines } from './inlines.ts'
import { findSource } from './listing.ts'
import { Overlays, type Scope, text } from './scope.ts'
import { assets, render } from './templates.ts'

/** One whole page that fetches nothing. The same document always gives the same bytes. */
export function toHtml(document: Document): string {
  return toHtmlWithExplorers(document, undefined)
}

/** Each explorer is the HTML that ends the section of the same index. */
export function toHtmlWithExplorers(document: Document, explorers: string[] | undefined): string {
  const body = [...document.header, ...document.sections.flatMap((section) => section.blocks)]
  const scope: Scope = {
    overlays: new Overlays(),
    extras: new Set(explorers && ['explorer']),
    source: findSource(body),
    allows: 'all',
    inlines,
    blocks,
  }
  const idFor = distinctIds()
  const subtitle = inlines(document.subtitle, scope)
  const header = blocks(document.header, scope)
  const sections = document.sections.map((section, index) => ({
    id: idFor(section.title),
    title: section.title,
    isSource: section.blocks.some((block) => block === scope.source?.listing),
    content: blocks(section.blocks, scope) + (explorers?.[index] ?? ''),
  }))
  const hasSourceBeside = sections.length > 1 && sections.some((section) => section.isSource)
  const layout = hasSourceBeside ? 'with-source' : scope.extras.has('index-table') ? 'wide' : 'article'
  return render('page', {
    ...assets(scope.extras),
    title: document.title,
    heading: document.titleIsCode ? `<code>${breakable(document.title, scope)}</code>` : text(document.title),
    layout: explorers ? 'explanation' : layout,
    links: document.links.map((link) => inlines([link], scope)),
    subtitle,
    header,
    sections,
    overlays: scope.overlays.toHtml(),
  })
}

/** The prefix keeps them apart from the ids of lines and overlays. */
function distinctIds(): (title: string) => string {
  const taken = new Set<string>()
  return (title) => {
    const stem = `s-${title.toLowerCase().replace(/[^a-z\d]+/g, '-')}`
    let id = stem
    for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`
    taken.add(id)
    return id
  }
}
