// One function's part of a comparison.
import type { ComparedFunction, LoneFunction } from '../../analysis/changes/comparison.ts'
import { workDiffers } from '../../analysis/changes/difference.ts'
import {
  type Block,
  choose,
  code,
  composeParagraph,
  composePhrase,
  type Inline,
  type Paragraph,
  paragraph,
  type Phrase,
  prose,
  say,
  stop,
  when,
  words,
} from '../../framework/index.ts'
import { aFew } from '../phrases/mentions.ts'
import { counted, times } from '../wording.ts'
import {
  allCounts,
  branchChange,
  calleesChange,
  callersChange,
  invariantsChange,
  pathsChange,
  soleTest,
  throwsElsewhere,
  untested,
} from './details.ts'
import { heading, type LinkTo, named, onSameTests } from './phrases.ts'
import { workChanges } from './work.ts'

function sentences<Data>(paragraphs: Paragraph<Data>[], data: Data): Inline[][] {
  return paragraphs.map((each) => composePhrase(each, data)).filter((sentence) => sentence.length > 0)
}

function spaced(phrases: Inline[][]): Inline[] {
  return phrases.flatMap((phrase, index) => (index > 0 ? [' ', ...phrase] : phrase))
}

export const history = paragraph<ComparedFunction>('what became of its source', [
  choose(
    'source',
    ({ name, formerly, edited }) => {
      if (formerly && formerly.name !== name) return 'renamed'
      return formerly ? 'moved' : edited ? 'edited' : 'not edited'
    },
    {
      renamed: say(({ formerly }) => words`renamed from ${named(formerly!)}`),
      moved: say(({ formerly, edited }) => words`${edited && 'edited, and '}moved from ${code(formerly!.file)}`),
      edited: say('edited'),
      'not edited': say('not itself edited'),
    },
  ),
])

/** For a sentence that follows an opening clause. All of ours start with a word, never with a name. */
function continued([first, ...rest]: Inline[]): Phrase {
  return [typeof first === 'string' ? first[0].toLowerCase() + first.slice(1) : first, rest]
}

function whatChanged(compared: ComparedFunction): Inline[] {
  const told = [
    ...sentences(workChanges, compared.onSameTests),
    ...sentences([calleesChange, callersChange, invariantsChange], compared),
  ]
  return told.length > 0 ? spaced(told) : sentences([pathsChange, branchChange], compared)[0]
}

export const codeChange = paragraph<ComparedFunction>('change in the code', [
  when(
    'other tests reach it',
    ({ otherTests }) => otherTests !== 'none',
    say((compared) => words`${onSameTests(compared.sameTests)} ${continued(whatChanged(compared))}`),
    say(whatChanged),
  ),
])

export const testChange = paragraph<ComparedFunction>('change in the tests', [
  choose(
    'same tests',
    (compared) => (compared.sameTests === 0 ? 'none' : compared.differingTests === 0 ? 'as before' : 'unsteady'),
    {
      none: say('No unchanged test reaches it, so its code cannot be judged.'),
      'as before': say((compared) => `${onSameTests(compared.sameTests)} its counts are as before.`),
      unsteady: say('No source differs, so its code is not the cause.'),
    },
  ),
  when(
    'totals differ',
    ({ onAllTests }) => workDiffers(onAllTests),
    say(({ onAllTests }) => words`Over all tests, ${continued(spaced(sentences(workChanges, onAllTests)))}`),
    say('Over all tests, its totals are the same and only details differ.'),
  ),
])

export const newFunction = paragraph<LoneFunction>('new function', [
  when('called', ({ work }) => work.calls > 0, [], [say('No call to it was recorded.'), stop]),
  say(({ work }) => `It was called ${times(work.calls)}`),
  when(
    'in tests',
    ({ tests }) => tests > 0,
    say(({ tests }) => `, in ${counted(tests, 'test')},`),
  ),
  say(({ work }) => `and made ${work.estimated ? 'about ' : ''}${counted(work.outgoing, 'call')}.`),
  when(
    'recursed',
    ({ work }) => work.deepest > 0,
    say(({ work }) => `It recursed ${counted(work.deepest, 'level')} deep.`),
  ),
  when(
    'threw',
    ({ work }) => work.throws.length > 0,
    say(({ work }) => words`It threw ${aFew(work.throws, ({ type }) => named({ name: type }))}.`),
  ),
])

export function storyOf(compared: ComparedFunction): Inline[] {
  const story = compared.status === 'changed' ? [codeChange, soleTest, throwsElsewhere] : [testChange]
  return spaced(sentences([...story, untested], compared))
}

export function describeCompared(compared: ComparedFunction, linkTo: LinkTo): Block[] {
  return [
    heading(compared, linkTo, composePhrase(history, compared)),
    prose(storyOf(compared)),
    ...composeParagraph(allCounts, compared),
  ]
}

export function describeAdded(added: LoneFunction, linkTo: LinkTo): Block[] {
  return [heading(added, linkTo, 'new'), ...composeParagraph(newFunction, added)]
}
