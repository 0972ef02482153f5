import type { TargetFacts } from '../analysis/facts.ts'
import { type Content, listing, paragraph, say, section, when } from '../framework/index.ts'
import type { Target } from '../profile/model.ts'
import { inTheseTests } from './phrases/directions.ts'

const hasCounts = ({ target }: TargetFacts): boolean => target.calls > 0 && target.paths.lines.length > 0

function withCounts({ text, firstLine }: Target['source'], facts: TargetFacts): Content {
  const lastLine = firstLine + text.split('\n').length - 1
  const lines = hasCounts(facts) ? facts.target.paths.lines : []
  return listing({
    source: text,
    firstLine,
    jsx: !/\.[cm]?ts$/.test(facts.info.file),
    // Where calls or runs of the line may be missing, 0 says nothing.
    counts: lines
      .filter(
        ({ line, count, exact }) => firstLine <= line && line <= lastLine && (count > 0 || (exact && facts.exact)),
      )
      .map(({ line, count, exact }) => ({ line, count, atLeast: !exact })),
    zeroText: facts.complete ? 'never ran' : 'not run',
  })
}

const annotated = paragraph<TargetFacts>('source', [
  when('has counts', hasCounts, [
    say((facts) => `The margin shows how often each line ran${inTheseTests(facts)}.`),
    when(
      'some lines are unknown',
      ({ target }) => target.paths.lines.some(({ count, exact }) => count === 0 && !exact),
      say('It is blank where that is not known, as for code that a compiler rewrote.'),
    ),
  ]),
  say((facts) => withCounts(facts.target.source, facts)),
])

const fields = paragraph<TargetFacts>('fields', [
  when(
    'has fields',
    ({ target }) => (target.fields?.length ?? 0) > 0,
    say((facts) => [
      "The values of the class's fields are worked out as part of it.",
      facts.target.fields!.map((each) => withCounts(each, facts)),
    ]),
  ),
])

export const source = section('Source', [annotated, fields])
