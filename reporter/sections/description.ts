import type { TargetFacts } from '../analysis/facts.ts'
import { code, emphasis, given, paragraph, say } from '../framework/index.ts'

/** What the function is for, in its author's words. Only the backticks of Markdown are understood. */
export const description = paragraph<TargetFacts>('description', [
  given(
    'has a documentation comment',
    ({ info }: TargetFacts) => info.description,
    say((text) => emphasis(text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? code(part) : part)))),
  ),
])
