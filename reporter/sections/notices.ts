// What the reader must know before trusting a number.
import type { TargetFacts } from '../analysis/facts.ts'
import { isByChoice } from '../analysis/lookup.ts'
import { code, given, notice, paragraph, type Phrase, say, strong, when, words } from '../framework/index.ts'
import type { Gap } from '../profile/model.ts'
import { aFew, quotedSource } from './phrases/mentions.ts'
import { plural } from './wording.ts'

const EXPLANATIONS: Record<Gap['kind'], (subjects: Phrase, count: number) => Phrase> = {
  'worker-died': (files) => words`A worker died while running ${files}.`,
  'not-run': (files, count) => words`The test ${plural(count, 'file')} ${files} did not run in full.`,
  'no-data': (files) => words`No data came from ${files}.`,
  'no-plugin': (projects, count) =>
    words`The ${plural(count, 'project')} ${projects} ${plural(count, 'lacks', 'lack')} the plugin.`,
  shard: (shards, count) => words`It holds only ${plural(count, 'shard')} ${shards}.`,
  filtered: (filters) => words`It was narrowed by ${filters}.`,
  'cut-short': () => 'It was cut short.',
}

/** `test name` is words, and `.only` is code. */
function filter(subject: string): Phrase {
  return /^[a-z ]+$/.test(subject) ? subject : quotedSource(subject)
}

export function explainGaps(gaps: readonly Gap[]): Phrase {
  return Object.entries(EXPLANATIONS).map(([kind, explanation]) => {
    const subjects = [...new Set(gaps.filter((gap) => gap.kind === kind).map((gap) => gap.subject))]
    const named = aFew(subjects, (subject) =>
      subject === '' ? 'without a name' : kind === 'filtered' ? filter(subject) : code(subject),
    )
    return subjects.length > 0 && [' ', explanation(named, subjects.length)]
  })
}

export const incompleteRun = paragraph<readonly Gap[]>('incomplete run', [
  when(
    'has gaps',
    (gaps) => gaps.length > 0,
    say((gaps) => {
      const upshot = gaps.every(isByChoice)
        ? 'All that is said here is about these tests alone.'
        : 'The numbers cover only what was recorded, so what seems not to have run may have been missed.'
      return notice(words`${strong('This run is incomplete.')}${explainGaps(gaps)} ${upshot}`)
    }),
  ),
])

export const notRecorded = paragraph<TargetFacts>('not recorded', [
  given(
    'has a reason',
    (facts: TargetFacts) => (facts.target.notRecorded === undefined ? undefined : facts.target),
    say(({ calls, notRecorded: reason = '' }) => {
      const what = calls > 0 ? 'Some of its calls may be missing:' : 'Its calls were not recorded:'
      return notice(words`${strong(what)} ${reason.replace(/\.?$/, '.')}`)
    }),
  ),
])
