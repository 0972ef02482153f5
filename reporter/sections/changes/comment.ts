// What a pull-request comment has beyond the comparison itself.
import { placeOf } from '../../analysis/changes/place.ts'
import type { TargetFacts } from '../../analysis/facts.ts'
import {
  composeParagraph,
  type Content,
  given,
  link,
  paragraph,
  type Phrase,
  say,
  when,
} from '../../framework/index.ts'
import { overview } from '../summary.ts'
import { capitalised, counted } from '../wording.ts'
import { heading, type LinkTo, named } from './phrases.ts'

export interface Ending {
  dropped: number
  pagesUrl: string | undefined
}

export function commentTitle(name: string | undefined): Phrase {
  return name !== undefined && [named({ name }), ': ']
}

export function summaryItem(facts: TargetFacts, linkTo: LinkTo): Content {
  return [heading(placeOf(facts.info, facts.target), linkTo), composeParagraph(overview, facts)]
}

export const closing = paragraph<Ending>('closing', [
  when(
    'too long',
    ({ dropped }) => dropped > 0,
    say(({ dropped }) => `${capitalised(counted(dropped, 'more item'))} did not fit here.`),
  ),
  given(
    'pages',
    ({ pagesUrl }: Ending) => pagesUrl,
    say((url) => [link('Open the full reports', url), '.']),
  ),
])
