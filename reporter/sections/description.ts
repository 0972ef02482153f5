import type { TargetFacts } from '../analysis/facts.ts'
import { code, emphasis, given, paragraph, type Phrase, say } from '../framework/index.ts'

/** Only the backticks of Markdown are understood. */
export function inAuthorsWords(text: string): Phrase {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? code(part) : part))
}

/** What the function is for. */
export const description = paragraph<TargetFacts>('description', [
  given(
    'has a documentation comment',
    ({ info }: TargetFacts) => info.description,
    say((text) => emphasis(inAuthorsWords(text))),
  ),
])
