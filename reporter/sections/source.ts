import type { TargetFacts } from '../analysis/facts.ts'
import { listing, paragraph, say, section, when } from '../framework/index.ts'

const hasCounts = ({ target }: TargetFacts): boolean => target.calls > 0 && target.paths.lines.length > 0

const annotated = paragraph<TargetFacts>('source', [
  when('has counts', hasCounts, say('The margin shows how often each line ran.')),
  say((facts) => {
    const { target, info, complete } = facts
    const lines = hasCounts(facts) ? target.paths.lines : []
    return listing({
      source: target.source.text,
      firstLine: target.source.firstLine,
      jsx: !/\.[cm]?ts$/.test(info.file),
      // A lower bound of 0 says nothing.
      counts: lines
        .map(({ line, count, exact }) => ({ line, count, atLeast: !(exact && complete) }))
        .filter(({ count, atLeast }) => count > 0 || !atLeast),
    })
  }),
])

export const source = section('Source', [annotated])
