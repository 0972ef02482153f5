import type { Span } from './ast.ts'
import { shortened } from './shortened.ts'
import type { SourceFile } from './source-file.ts'

const LONGEST_DESCRIPTION = 300

/** The first paragraph of the documentation comment that stands right above a definition, on one line. */
export function descriptionOf(source: SourceFile, { start }: Span): string | undefined {
  const before = source.text.slice(0, start).trimEnd()
  const isApart = /\n\s*\n/.test(source.text.slice(before.length, start))
  const opening = before.endsWith('*/') && !isApart ? before.lastIndexOf('/**') : -1
  const comment = before.slice(opening + '/**'.length, -'*/'.length)
  if (opening < 0 || comment.includes('*/')) return undefined
  const [paragraph] = comment
    .replaceAll(/^[ \t]*\*/gm, '')
    .trim()
    .split(/\n\s*\n|^\s*(?:@|```|[-*] )/m)
  const text = paragraph.replaceAll(/\{@link\w*\s+([^\s|}]+)[^}]*}/g, '`$1`').trim()
  return shortened(text, LONGEST_DESCRIPTION) || undefined
}
