/** `vitest-cer/report`: write a report once, as paragraph graphs, and compile it to HTML, Markdown or terminal text. */

export { compose, composeParagraph, composePhrase, type Report, section, type Section } from './compositor.ts'
export * from './document/blocks.ts'
export { type Content, type Phrase, plainText } from './document/content.ts'
export * from './document/inlines.ts'
export type * from './document/tree.ts'
export type { Paragraph } from './graph/nodes.ts'
export { paragraph } from './graph/paragraph.ts'
export { type Route, routeOf, routes } from './graph/routes.ts'
export { about, choose, given, goTo, say, type Step, type Steps, stop, when } from './graph/steps.ts'
export { formatNumber, formatPercent } from './numbers.ts'
