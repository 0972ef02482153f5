import { blankTarget } from '../../../reporter/profile/blank.ts'
import type { Target } from '../../../reporter/profile/model.ts'
import type { TargetOutline } from '../../instrument/analyse/outline.ts'
import type { Span } from '../../targets/ast.ts'
import { initializedFields } from '../../targets/functions.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'

/** What stands before an anonymous function on its line shows what it is handed to, unless the line is minified. */
const LONGEST_LEAD_IN = 120

/** What the source alone says of a target: its text, and the values that would be watched. */
export function blankEntry(source: SourceFile, { entry, values }: TargetOutline): Target {
  const fields = joinNeighbours(source, initializedFields(entry)).map((span) => listingOf(source, span, false))
  return {
    ...blankTarget({
      id: entry.id,
      source: listingOf(source, entry, entry.role !== 'named'),
      fingerprint: entry.fingerprint,
      uncountedLines: [],
    }),
    fields: fields.length > 0 ? fields : undefined,
    values: {
      variables: values.variables.map((variable) => ({
        ...variable,
        seen: 0,
        kinds: [],
        constant: false,
        classes: [],
        samples: [],
      })),
      relations: values.relations.map((pair) => ({ ...pair, less: 0, equal: 0, greater: 0, other: 0 })),
    },
  }
}

/** Fields with at most a line between them are shown as one piece. */
function joinNeighbours(source: SourceFile, fields: Span[]): Span[] {
  const pieces: Span[] = []
  for (const { start, end } of fields) {
    const last = pieces.at(-1)
    if (last && lineAt(source, start) - lineAt(source, last.end) <= 2) last.end = end
    else pieces.push({ start, end })
  }
  return pieces
}

function listingOf(source: SourceFile, { start, end }: Span, showsLeadIn: boolean): Target['source'] {
  const firstLine = lineAt(source, start)
  const before = source.text.slice(source.lineStarts[firstLine - 1], start).replace(/^\uFEFF/, '')
  const leadIn = showsLeadIn && before.length <= LONGEST_LEAD_IN ? before : /^[ \t]*/.exec(before)![0]
  return { text: leadIn + source.text.slice(start, end).replaceAll('\r\n', '\n'), firstLine }
}
