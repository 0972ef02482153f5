import { compose, composePhrase, type Document, paragraph, say } from '../framework/index.ts'
import type { Explanation } from './model.ts'
import { events, outcome, suspects } from './paragraph.ts'

const summary = paragraph<Explanation>(
  'summary',
  [outcome, events].map((part) => say((data) => composePhrase(part, data))),
)

export function placeOf({ test: { file, line, project } }: Explanation): string {
  return file + (line === undefined ? '' : `:${line}`) + (project ? ` (${project})` : '')
}

/** All of an explanation but its tree. A page's links to calls start with `anchor`. */
export function documentOf(explanation: Explanation, anchor?: string): Document {
  const report = {
    title: explanation.test.name,
    subtitle: placeOf(explanation),
    header: [summary, suspects],
    sections: [],
  }
  return compose(report, { ...explanation, anchor })
}
