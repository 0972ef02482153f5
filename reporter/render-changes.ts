// From a comparison to text, a page or a comment.
import { breachesOf } from './analysis/changes/budgets.ts'
import type { Judgement } from './analysis/changes/judgement.ts'
import { workloadOf } from './analysis/changes/workload.ts'
import { analyseTarget } from './analysis/facts.ts'
import { Lookup } from './analysis/lookup.ts'
import {
  compose,
  composeParagraph,
  composePhrase,
  type Content,
  type Document,
  prose,
  strong,
  toHtml,
  toMarkdown,
  toText,
} from './framework/index.ts'
import type { Draft } from './github/draft.ts'
import type { Profile, Target } from './profile/model.ts'
import type { Sides } from './profile/pairing.ts'
import { withoutSamples } from './profile/without-samples.ts'
import { brokenBudget } from './sections/changes/budgets.ts'
import { closing, commentTitle, summaryItem } from './sections/changes/comment.ts'
import type { LinkTo } from './sections/changes/phrases.ts'
import { changesReport, functionItems, warnings } from './sections/changes/report.ts'
import type { Telling } from './sections/changes/review/mentions.ts'
import {
  commitsOf,
  questions,
  reviewPage,
  reviewReport,
  reviewVerdict,
  smallPrint,
  warningsOf,
} from './sections/changes/review/report.ts'
import { sideBySideReport } from './sections/changes/side-by-side.ts'
import { brokenBudgets, verdict } from './sections/changes/verdict.ts'
import { tally } from './sections/index-page.ts'
import { incompleteRun } from './sections/notices.ts'

export const changeFormats = ['text', 'markdown', 'html', 'json'] as const

export interface ChangeOptions {
  format: (typeof changeFormats)[number]
  color?: boolean
  /** For a page: where the reports of each side are, from it. Each ends in a slash. */
  pageFolders?: Sides<string>
}

function render(document: () => Document, data: object, { format, color }: ChangeOptions): string {
  if (format === 'json') return `${JSON.stringify(data, undefined, 2)}\n`
  if (format === 'text') return toText(document(), { color })
  return format === 'html' ? toHtml(document()) : toMarkdown(document())
}

/** No page lies beside a comment or a printed comparison, so a link to one would be dead. */
function lookupWithoutPages(profile: Profile): Lookup {
  return new Lookup({ ...profile, targets: [] })
}

export function renderChanges(judgement: Judgement, options: ChangeOptions): string {
  if (judgement.judgedBy === 'counts') return render(() => compose(changesReport, judgement), judgement, options)
  const telling = { review: judgement, linkTo: () => undefined, pageFolders: options.pageFolders }
  return render(() => compose(options.format === 'html' ? reviewPage : reviewReport, telling), judgement, options)
}

export function renderSideBySide(
  { base, head }: Sides<{ profile: Profile; target: Target }>,
  options: ChangeOptions,
): string {
  const [left, right] = [base, head].map(({ profile, target }) => analyseTarget(target, lookupWithoutPages(profile)))
  const gaps = [...new Set([...base.profile.gaps, ...head.profile.gaps])]
  const [leftData, rightData] = [left, right].map(({ target, invariants }) => {
    const { id, callers, callees, time } = target
    return { id, ...workloadOf(target), callers, callees, totalMs: time.totalMs, invariants }
  })
  return render(() => compose(sideBySideReport, { left, right, gaps }), { left: leftData, right: rightData }, options)
}

/** One sentence for each budget that a run breaks. */
export function renderBrokenBudgets(profile: Profile): string[] {
  return breachesOf(profile).map((breach) => toText(composeParagraph(brokenBudget, breach), { width: Infinity }).trim())
}

export interface CommentOptions {
  name: string | undefined
  linkTo: LinkTo
  pagesUrl: string | undefined
}

function draft(opening: Content, items: Content[], { name, pagesUrl }: CommentOptions): Draft {
  return {
    opening: toMarkdown([commentTitle(name), opening]),
    items: items.map((item) => toMarkdown(item, { details: false })).filter((text) => text !== ''),
    closing: (dropped) => toMarkdown(composeParagraph(closing, { dropped, pagesUrl })),
  }
}

function draftReview(telling: Telling, options: CommentOptions): Draft {
  const answers = questions.map(([question, answer]) => {
    const content = answer(telling)
    return content && [prose(strong(question)), content]
  })
  const items = [warningsOf(telling), ...answers, prose([commitsOf(telling), smallPrint(telling)])]
  return draft(composePhrase(reviewVerdict, telling), items, options)
}

export function draftChanges(comparison: Judgement, options: CommentOptions): Draft {
  if (comparison.judgedBy === 'outcomes') return draftReview({ review: comparison, linkTo: options.linkTo }, options)
  const notices = warnings.flatMap((paragraph) => composeParagraph(paragraph, comparison))
  return draft(composePhrase(verdict, comparison), [...notices, ...functionItems(comparison, options.linkTo)], options)
}

/** For a run with no base to compare with. */
export function draftSummaries(recorded: Profile, options: CommentOptions): Draft {
  const profile = withoutSamples(recorded)
  const lookup = lookupWithoutPages(profile)
  const targets = profile.targets.map((target) => analyseTarget(target, lookup))
  const items = [
    composeParagraph(brokenBudgets, { brokenBudgets: breachesOf(profile) }),
    composeParagraph(incompleteRun, profile.gaps),
    ...targets.map((facts) => summaryItem(facts, options.linkTo)),
  ]
  return draft(composePhrase(tally, { gaps: profile.gaps, targets }), items, options)
}
