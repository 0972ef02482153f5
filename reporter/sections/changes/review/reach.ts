// Did any test run the edit?
import { addTo } from '../../../../common/maps.ts'
import type { NewlyCovered } from '../../../analysis/changes/coverage.ts'
import type { ReviewedFunction, Unrun } from '../../../analysis/changes/review.ts'
import { type Phrase, words } from '../../../framework/index.ts'
import type { Unwatched } from '../../../profile/model.ts'
import { aFew, quotedSource } from '../../phrases/mentions.ts'
import { counted, plural } from '../../wording.ts'
import { named } from '../phrases.ts'
import { fileMention, functionMention, lineRanges, type Telling } from './mentions.ts'

const UNWATCHED: Record<Unwatched['reason'], (files: Phrase, count: number) => Phrase> = {
  syntax: (files, count) =>
    words`${files} ${plural(count, 'does', 'do')} not parse, so no function there was compared.`,
  'not-imported': (files) => words`No test imports ${files}.`,
  'top-level': (files) => words`The change affects top-level code in ${files}, which has no outcome to compare.`,
  markup: (files) => words`The markup of ${files} differs, and has no outcome to compare.`,
  data: (files, count) => words`${files} ${plural(count, 'differs', 'differ')}, and what that changes was not watched.`,
  config: (files) => words`The configuration differs in ${files}, and what that changes was not watched.`,
  dependencies: (files) => words`The dependencies differ in ${files}, and their code was not watched.`,
  excluded: (files) => words`The config or the command line excludes functions that differ in ${files}.`,
}

/** In a run that left tests out, the others may well do what these did not. */
const noTest = ({ review }: Telling): string => (review.complete ? 'No test' : 'None of the tests that ran')

function condition(
  { text = '', outcome = '', line }: { text?: string; outcome?: string; line: number },
  file: string,
  telling: Telling,
): Phrase {
  const place = words`${quotedSource(text)} (${lineRanges(file, [line], telling.linkTo)})`
  return words`${place} ${/^(?:true|false|nullish|not nullish)$/.test(outcome) ? outcome : ['at ', quotedSource(outcome)]}`
}

function unrunItem({ function: each, lines, isPartly, removedLines, branches }: Unrun, telling: Telling): Phrase {
  const parts = [
    lines.length > 0 &&
      words`reached ${isPartly && 'part of '}the edit on ${lineRanges(each.file, lines, telling.linkTo)}`,
    removedLines.length > 0 &&
      words`reached the code that was taken from ${lineRanges(each.file, removedLines, () => undefined)} of the base`,
    branches.length > 0 && words`found ${aFew(branches, (branch) => condition(branch, each.file, telling))}`,
  ].filter((part) => part !== false)
  return words`${functionMention(each, telling)}: ${each.mayRunUnseen ? 'no recorded call' : noTest(telling).toLowerCase()} ${parts.map((part, index) => [index > 0 && ', or ', part])}.`
}

function unjudgedItems(telling: Telling): Phrase[] {
  const { unjudged } = telling.review
  const item = (count: (each: ReviewedFunction) => number, rest: (calls: number) => string): Phrase[] => {
    const some = unjudged.filter((each) => count(each) > 0)
    const calls = some.reduce((total, each) => total + count(each), 0)
    const names = aFew(some, (each) => functionMention(each, telling))
    return calls > 0 ? [words`In ${counted(calls, 'call')} to ${names}, ${rest(calls)}.`] : []
  }
  return [
    ...item(
      ({ unpaired }) => unpaired,
      () => 'the other side made no call to compare with',
    ),
    ...item(
      ({ unread }) => unread,
      () => 'a value was private or too large to be read in full',
    ),
    ...item(
      ({ varying, compared }) => (compared === 0 ? varying : 0),
      () => 'the outcome varies from run to run',
    ),
  ]
}

export function reachItems(telling: Telling): Phrase[] {
  const { unrun, unreadBindings, unwatched, verdict } = telling.review
  const uncalled = unrun.map((each) => each.function).filter(({ calls }) => calls === 0)
  const unseen = uncalled.filter(({ mayRunUnseen }) => mayRunUnseen)
  const [removed, present] = [true, false].map((is) =>
    uncalled.filter(({ why, mayRunUnseen }) => !mayRunUnseen && (why === 'removed') === is),
  )
  const mentions = (some: ReviewedFunction[]): Phrase => aFew(some, (each) => functionMention(each, telling))
  const bindings = aFew(
    unreadBindings,
    ({ text = '', file, line }) => words`${named({ name: text })} (${fileMention(file, line, telling)})`,
  )
  const byReason = new Map<Unwatched['reason'], Unwatched[]>()
  for (const each of unwatched) addTo(byReason, each.reason, each)
  return [
    present.length > 0 && words`${noTest(telling)} called ${mentions(present)}.`,
    unseen.length > 0 &&
      words`No call to ${mentions(unseen)} was recorded, though one may have run unseen. The reports say why.`,
    // In a rewrite, most of the base's lines were taken away.
    ...unrun
      .filter(
        (each) => each.function.calls > 0 && (verdict !== 'changed' || each.lines.length + each.branches.length > 0),
      )
      .map((each) => unrunItem(each, telling)),
    removed.length > 0 && words`${noTest(telling)} called ${mentions(removed)}, which the change removes.`,
    unreadBindings.length > 0 && words`No watched function read ${bindings} in the tests that ran.`,
    ...[...byReason].map(([reason, rows]) =>
      UNWATCHED[reason](
        aFew(rows, ({ file, line }) => fileMention(file, line, telling)),
        rows.length,
      ),
    ),
    // Beside a difference that was found, they would only distract.
    ...(verdict === 'unproven' ? unjudgedItems(telling) : []),
  ].filter((item) => item !== false)
}

export function coverageItems(telling: Telling): Phrase[] {
  const { newlyCovered } = telling.review
  const name = (each: NewlyCovered): Phrase => named(each, telling.linkTo(each))
  const first = newlyCovered.filter(({ isFirstCall }) => isFirstCall)
  return [
    ...(first.length > 0 ? [words`They are the first to call ${aFew(first, name)}.`] : []),
    ...newlyCovered
      .filter(({ isFirstCall }) => !isFirstCall)
      .map(
        (each) =>
          words`In ${name(each)} they are the first to find ${aFew(each.branches, (branch) => condition(branch, each.file, telling))}.`,
      ),
  ]
}
