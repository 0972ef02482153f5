// What a reviewer reads first.
import type { Comparison } from '../../analysis/changes/comparison.ts'
import {
  choose,
  composePhrase,
  notice,
  paragraph,
  type Phrase,
  say,
  type Step,
  strong,
  when,
  words,
} from '../../framework/index.ts'
import { explainGaps } from '../notices.ts'
import { shortList } from '../phrases/charts.ts'
import { capitalised, counted, plural, series } from '../wording.ts'
import { brokenBudget } from './budgets.ts'

/** More than this were seldom edited one by one, and the number needs explaining. */
const MOST_EDITED_BY_HAND = 20

function tally(parts: [count: number, one: string, many: string][]): string {
  return series(parts.filter(([count]) => count > 0).map((part) => counted(...part))).join('')
}

/** How many functions the unchanged tests reach. */
function judged({ functions }: Comparison): number {
  return functions.filter(({ onSameTests }) => onSameTests.head.calls + onSameTests.base.calls > 0).length
}

export const verdict = paragraph<Comparison>('verdict', [
  choose('verdict', ({ verdict }: Comparison) => verdict, {
    changed: say(({ functions, added, removed }) => {
      const changed = functions.filter(({ status }) => status === 'changed').length
      const parts = tally([
        [changed, 'function runs differently on the same tests', 'functions run differently on the same tests'],
        [added.length, 'function is new', 'functions are new'],
        [removed.length, 'function was removed', 'functions were removed'],
      ])
      return words`${strong(changed > 0 ? 'Behaviour changed.' : 'The functions changed.')} ${capitalised(parts)}.`
    }),
    'tests-changed': [
      say(strong('Changed tests explain the differences.')),
      when(
        'some tests are the same',
        (comparison) => judged(comparison) > 0,
        say('The unchanged tests show no change in the code.'),
        say('No unchanged test reaches these functions, so the code cannot be judged.'),
      ),
    ],
    unchanged: choose(
      'grounds',
      (comparison: Comparison) => {
        const { complete, functions, notCompared } = comparison
        if (!complete) return 'incomplete'
        if (functions.length === 0) return notCompared.length > 0 ? 'nothing in common' : 'no functions'
        if (!comparison.sourceDiffers) return 'same source'
        return judged(comparison) > 0 ? 'same counts' : 'not judged'
      },
      {
        incomplete: say(strong('No change was found, but the comparison is incomplete.')),
        'nothing in common': say(words`${strong('Nothing to compare.')} No function was recorded on both sides.`),
        'no functions': say(words`${strong('Nothing to compare.')} Neither side has a target.`),
        'same source': say(words`${strong('No change in behaviour.')} The source that the tests loaded is the same.`),
        'not judged': say(words`${strong('No change was found.')} But no unchanged test reaches these functions.`),
        'same counts': say((comparison) => {
          const count = capitalised(counted(judged(comparison), 'function'))
          return words`${strong('No change was found.')} ${count} had the same counts on the unchanged tests.`
        }),
      },
    ),
  }),
  when(
    'tests differ',
    ({ tests }) => tests.added + tests.removed + tests.edited > 0,
    say(({ tests }) => {
      const parts = (['added', 'edited', 'removed'] as const).map((how): [number, string, string] => [
        tests[how],
        `test was ${how}`,
        `tests were ${how}`,
      ])
      const why =
        tests.edited > MOST_EDITED_BY_HAND &&
        ' An edit to a helper or to shared code counts for every test that relies on it.'
      return [capitalised(tally(parts)), '.', why]
    }),
  ),
])

function gapsOf(side: 'base' | 'head', subject: string = `The ${side} run is incomplete.`): Step<Comparison> {
  return say(({ gaps }) =>
    notice(words`${strong(subject)}${explainGaps(gaps[side])} What it lacks is not counted as a change.`),
  )
}

function sidesWithGaps({ gaps: { base, head } }: Comparison): 'neither' | 'base' | 'head' | 'both' | 'both alike' {
  if (base.length === 0) return head.length === 0 ? 'neither' : 'head'
  if (head.length === 0) return 'base'
  return JSON.stringify(base) === JSON.stringify(head) ? 'both alike' : 'both'
}

export const caveats = paragraph<Comparison>('caveats', [
  say('These profiles hold no outcomes, so they were judged by their counts alone.'),
  choose('gaps', sidesWithGaps, {
    neither: [],
    base: gapsOf('base'),
    head: gapsOf('head'),
    both: [gapsOf('base'), gapsOf('head')],
    'both alike': gapsOf('head', 'The run is incomplete, on both sides alike.'),
  }),
  when(
    'random tests',
    ({ tests }) => tests.random > 0,
    say(
      ({ tests }) =>
        `${capitalised(counted(tests.random, 'test was', 'tests were'))} set aside, for using random input without a seed.`,
    ),
  ),
  when(
    'tests ended differently',
    ({ tests }) => tests.newlyFailing + tests.newlyPassing > 0,
    say(({ tests }) => {
      const parts = tally([
        [tests.newlyFailing, 'test fails only on the head', 'tests fail only on the head'],
        [tests.newlyPassing, 'test fails only on the base', 'tests fail only on the base'],
      ])
      return notice(`${capitalised(parts)}. A test that fails stops early, which changes its counts.`, 'note')
    }),
  ),
])

export const brokenBudgets = paragraph<Pick<Comparison, 'brokenBudgets'>>('broken budgets', [
  when(
    'has some',
    ({ brokenBudgets: breaches }) => breaches.length > 0,
    say(({ brokenBudgets: breaches }) =>
      notice([
        strong(`${capitalised(counted(breaches.length, 'budget'))} ${plural(breaches.length, 'is', 'are')} broken.`),
        shortList(breaches, (breach): Phrase => composePhrase(brokenBudget, breach)),
      ]),
    ),
  ),
])
