import type { TargetFacts } from '../analysis/facts.ts'
import { listing, paragraph, say, section, when } from '../framework/index.ts'
import { inTheseTests } from './phrases/directions.ts'

const hasCounts = ({ target }: TargetFacts): boolean => target.calls > 0 && target.paths.lines.length > 0

const annotated = paragraph<TargetFacts>('source', [
  when(
    'has counts',
    hasCounts,
    say((facts) => `The margin shows how often each line ran${inTheseTests(facts)}.`),
  ),
  say((facts) => {
    const { target, info, complete } = facts
    const lines = hasCounts(facts) ? target.paths.lines : []
    return listing({
      source: target.source.text,
      firstLine: target.source.firstLine,
      jsx: !/\.[cm]?ts$/.test(info.file),
      // Where calls or runs of the line may be missing, 0 says nothing.
      counts: lines
        .filter(({ count, exact }) => count > 0 || (exact && facts.exact))
        .map(({ line, count, exact }) => ({ line, count, atLeast: !exact })),
      zeroText: complete ? 'never ran' : 'not run',
    })
  }),
])

export const source = section('Source', [annotated])
