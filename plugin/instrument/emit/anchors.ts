// Coverage counts what the source map leads back to, and stack traces point there. So a statement of ours stands on a
// line of its own, which has no mapping, while text that becomes part of a user's expression is anchored to it.
import { SourceMap } from 'magic-string'
import type MagicString from 'magic-string'
import type { SourceMapSegment } from 'magic-string'
import type { Span } from '../../targets/ast.ts'
import { lineAt } from '../../targets/source-file.ts'
import type { SourceFile } from '../../targets/source-file.ts'

export interface EditedCode {
  code: string
  map: SourceMap
}

// oxlint-disable-next-line no-control-regex
const ANCHOR = /\0cer(\d+)\0/g

/** Maps the text after it to an offset of the code before our edits. The space keeps that text apart from a keyword before it. */
export function anchor(offset: number): string {
  return ` \0cer${offset}\0`
}

export function unmapped(...statements: string[]): string {
  return `\n${statements.filter(Boolean).join(' ')}\n`
}

/** The prefix and suffix that put a statement in a block, between statements of ours. */
export function block({ start, end }: Span, before: string, after = ''): [prefix: string, suffix: string] {
  return [`${anchor(start)}{${unmapped(before)}`, `${unmapped(after)}${anchor(end - 1)}}`]
}

export function resolveAnchors(edited: MagicString, source: Pick<SourceFile, 'lineStarts'>): EditedCode {
  const { mappings } = edited.generateDecodedMap({ hires: 'boundary' })
  const lines = edited
    .toString()
    .split('\n')
    .map((line, index) => {
      if (!line.includes('\0')) return line
      const written = mappings[index] ?? []
      const segments: SourceMapSegment[] = []
      let removed = 0
      let next = 0
      const keepUntil = (column: number): void => {
        for (; next < written.length && written[next][0] < column; next++) {
          written[next][0] -= removed
          segments.push(written[next])
        }
      }
      const clean = line.replace(ANCHOR, (marker, offset: string, column: number) => {
        keepUntil(column + 1)
        const original = lineAt(source, Number(offset)) - 1
        segments.push([column - removed, 0, original, Number(offset) - source.lineStarts[original]])
        removed += marker.length
        return ''
      })
      keepUntil(Infinity)
      mappings[index] = segments
      return clean
    })
  const map = new SourceMap({ sources: [''], names: [], mappings: Array.from(mappings, (line) => line ?? []) })
  return { code: lines.join('\n'), map }
}
