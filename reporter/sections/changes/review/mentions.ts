// How a review names functions, tests and lines.
import type { Review, ReviewedFunction } from '../../../analysis/changes/review.ts'
import { code, link, type Phrase, words } from '../../../framework/index.ts'
import type { TestRef } from '../../../profile/model.ts'
import { aFew, testName } from '../../phrases/mentions.ts'
import { plural, shortened } from '../../wording.ts'
import { type LinkTo, named } from '../phrases.ts'

const LONGEST_PATH = 200

export interface Telling {
  review: Review
  linkTo: LinkTo
  /** Where the pages of each side are, from this one. */
  pageFolders?: { base: string; head: string }
}

export function fileMention(file: string, line: number | undefined, { linkTo }: Telling): Phrase {
  const href = line === undefined ? undefined : linkTo({ file, firstLine: line, lastLine: line })
  return code(shortened(file, LONGEST_PATH) + (line === undefined ? '' : `:${line}`), { href })
}

/** A function that was removed has no lines to link to. */
export function functionName(each: ReviewedFunction, { linkTo }: Telling): Phrase {
  return named(each, each.why === 'removed' ? undefined : linkTo({ ...each, firstLine: each.line }))
}

export function functionMention(each: ReviewedFunction, telling: Telling): Phrase {
  const place = fileMention(each.file, each.why === 'removed' ? undefined : each.line, {
    ...telling,
    linkTo: () => undefined,
  })
  return words`${functionName(each, telling)} (${place})`
}

export function testMention({ name, file, line, ofBase }: TestRef, telling: Telling): Phrase {
  const version = ofBase && ' as the base has it'
  if (name === undefined) return [fileMention(file, undefined, telling), version]
  const href = line && !ofBase ? telling.linkTo({ file, firstLine: line, lastLine: line }) : undefined
  return [href ? link(testName({ name }), href) : testName({ name }), version]
}

/** `in “adds up”`, or for top-level code, hooks and work that a test left behind `outside the tests of a.test.ts`. */
export function inTest(test: TestRef, telling: Telling): Phrase {
  return [test.name === undefined ? 'outside the tests of ' : 'in ', testMention(test, telling)]
}

/** `line 3`, `lines 3–5 and 9`. */
export function lineRanges(file: string, lines: number[], linkTo: LinkTo): Phrase {
  const ranges: { file: string; firstLine: number; lastLine: number }[] = []
  for (const line of lines) {
    if (ranges.at(-1)?.lastLine === line - 1) ranges.at(-1)!.lastLine = line
    else ranges.push({ file, firstLine: line, lastLine: line })
  }
  const each = (range: (typeof ranges)[number]): Phrase => {
    const text = range.firstLine === range.lastLine ? String(range.firstLine) : `${range.firstLine}–${range.lastLine}`
    const href = linkTo(range)
    return href ? link(text, href) : text
  }
  return [plural(lines.length, 'line'), ' ', aFew(ranges, each)]
}
