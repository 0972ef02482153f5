// From a profile to pages and text. The same profile always gives the same bytes.
import type { TargetFacts } from './analysis/facts.ts'
import { analyseRun, type RunFacts } from './analysis/run/facts.ts'
import { compose, composeParagraph, link, type Section, toHtml, toMarkdown, toText } from './framework/index.ts'
import type { Profile } from './profile/model.ts'
import { explainOffer } from './sections/explain-offer.ts'
import { INDEX_PAGE, indexPage, runNotice } from './sections/index-page.ts'
import type { RunView } from './sections/run/mentions.ts'
import { targetReport } from './sections/target-report.ts'
import { inBrief, MOST_TOLD_SINGLY, terminalSummary } from './sections/terminal-summary.ts'

export type { TargetFacts }
export { MOST_TOLD_SINGLY }

const MOST_ROWS_ON_PAGE = 8
const MOST_ROWS_IN_TERMINAL = 5
/** For the summary of many targets. Of the 40 that fit a screen, it leaves some for the hint on failed tests. */
const MOST_LINES = 36

/** A section of the user's own, written with `vitest-cer/report`. It is given the facts on each target in turn. */
export type TargetSection = Section<TargetFacts>

export interface PageOptions {
  sections?: readonly TargetSection[]
}

export interface TextOptions extends PageOptions {
  /** `brief` is text, with about ten lines on each target. */
  format: 'text' | 'markdown' | 'brief'
  color?: boolean
}

export interface SummaryOptions {
  /** As it should be printed. */
  outDir?: string
  color?: boolean
}

const onPage = (run: RunFacts): RunView => ({ ...run, medium: 'page', mostRows: MOST_ROWS_ON_PAGE })

/** Each page is made as it is asked for, so that only one is in memory. The index comes last. */
export function* renderPages(
  profile: Profile,
  { sections = [] }: PageOptions = {},
): Iterable<[name: string, html: string]> {
  const run = analyseRun(profile)
  const report = { ...targetReport(run.gaps, sections), links: [link('The whole run', INDEX_PAGE)] }
  for (const facts of run.targets) yield [facts.target.report, toHtml(compose(report, facts))]
  yield [INDEX_PAGE, toHtml(compose(indexPage, onPage(run)))]
}

/** The whole report on every target, one after another. */
export function renderText(profile: Profile, { format, sections = [], color }: TextOptions): string {
  const run = analyseRun(profile)
  if (format === 'brief') {
    return `${toText([composeParagraph(runNotice, run), run.targets.map(inBrief)], { color, details: false })}\n`
  }
  const report = targetReport(run.gaps, sections)
  const documents =
    run.targets.length > 0 ? run.targets.map((facts) => compose(report, facts)) : [compose(indexPage, onPage(run))]
  return documents
    .map((document) => (format === 'markdown' ? toMarkdown(document) : toText(document, { color })))
    .join('\n')
}

/** Long names wrap, so the summary of many targets gives up rows until it fits. */
export function renderTerminalSummary(profile: Profile, { outDir, color }: SummaryOptions): string {
  const run = analyseRun(profile)
  const offer = renderExplainOffer(profile)
  for (let mostRows = MOST_ROWS_IN_TERMINAL; ; mostRows--) {
    const blocks = composeParagraph(terminalSummary, { ...run, medium: 'terminal', mostRows, outDir })
    // With one row each, the lines are left for the terminal to wrap.
    const text = `${toText(blocks, { color, details: false, width: mostRows > 1 ? undefined : Infinity })}\n${offer}`
    if (mostRows === 1 || run.targets.length <= MOST_TOLD_SINGLY || text.split('\n').length <= MOST_LINES) return text
  }
}

/** Empty unless a test failed. */
export function renderExplainOffer(profile: Profile): string {
  const offer = toText(composeParagraph(explainOffer, profile))
  return offer && `\n${offer}\n`
}
