// From a profile to pages and text. The same profile always gives the same bytes.
import { analyseTarget, type TargetFacts } from './analysis/facts.ts'
import { Lookup } from './analysis/lookup.ts'
import { compose, composeParagraph, link, type Section, toHtml, toMarkdown, toText } from './framework/index.ts'
import type { Profile } from './profile/model.ts'
import { INDEX_PAGE, indexPage, type RunFacts } from './sections/index-page.ts'
import { targetReport } from './sections/target-report.ts'
import { terminalSummary } from './sections/terminal-summary.ts'

export type { TargetFacts }

/** A section of the user's own, written with `vitest-cer/report`. It is given the facts on each target in turn. */
export type TargetSection = Section<TargetFacts>

export interface PageOptions {
  sections?: readonly TargetSection[]
}

export interface TextOptions extends PageOptions {
  format: 'text' | 'markdown'
  color?: boolean
}

export interface SummaryOptions {
  /** As it should be printed. */
  outDir: string
  color?: boolean
}

function analyseRun(profile: Profile): RunFacts {
  const lookup = new Lookup(profile)
  return { gaps: profile.gaps, targets: profile.targets.map((target) => analyseTarget(target, lookup)) }
}

/** Each page is made as it is asked for, so that only one is in memory. The index comes last. */
export function* renderPages(
  profile: Profile,
  { sections = [] }: PageOptions = {},
): Iterable<[name: string, html: string]> {
  const run = analyseRun(profile)
  const report = { ...targetReport(run.gaps, sections), links: [link('All functions', INDEX_PAGE)] }
  for (const facts of run.targets) yield [facts.target.report, toHtml(compose(report, facts))]
  yield [INDEX_PAGE, toHtml(compose(indexPage, run))]
}

/** The whole report on every target, one after another. */
export function renderText(profile: Profile, { format, sections = [], color }: TextOptions): string {
  const run = analyseRun(profile)
  const report = targetReport(run.gaps, sections)
  const documents =
    run.targets.length > 0 ? run.targets.map((facts) => compose(report, facts)) : [compose(indexPage, run)]
  return documents
    .map((document) => (format === 'markdown' ? toMarkdown(document) : toText(document, { color })))
    .join('\n')
}

export function renderTerminalSummary(profile: Profile, { outDir, color }: SummaryOptions): string {
  return `${toText(composeParagraph(terminalSummary, { ...analyseRun(profile), outDir }), { color, details: false })}\n`
}
