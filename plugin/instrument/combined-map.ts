// Mends the source map that Vite combines from those of all plugins.
//
// Svelte's plugin folds the source maps of earlier plugins into its own, and Vite then applies them a second time.
// Vue's leaves them out of the parts that it loads apart. So both compilers take the edited text for the original,
// and our map is applied once they have run.
import { decodedMappings, TraceMap, traceSegment } from '@jridgewell/trace-mapping'
import type { SourceMapInput } from '@jridgewell/trace-mapping'
import MagicString, { SourceMap } from 'magic-string'
import type { SourceMapSegment } from 'magic-string'
import type { EditedCode } from './anchors.ts'

/** Vite's own record of the way back from a module's code, which it goes on using. */
export interface CombinedMap {
  mappings: string
  sourcesContent?: (string | null)[]
}

export function withoutMap({ code }: EditedCode): EditedCode {
  return { code, map: new MagicString(code).generateMap({ hires: 'boundary' }) }
}

export function applyMap(combined: CombinedMap, { map }: EditedCode, original: string): void {
  const edits = new TraceMap(map as SourceMapInput)
  const mappings = decodedMappings(new TraceMap(combined as SourceMapInput)).map((segments) =>
    segments.flatMap(([column, source, line, editedColumn]): SourceMapSegment[] => {
      const found = line !== undefined && traceSegment(edits, line, editedColumn!)
      return found && found.length !== 1 ? [[column, source!, found[2], found[3]]] : []
    }),
  )
  combined.mappings = new SourceMap({ sources: [], names: [], mappings }).mappings
  combined.sourcesContent = [original]
}

/**
 * Vitest 4's Istanbul provider prints a module's map inside its code, and takes the code's own map from a second
 * print that lacks these keys. Each one that is there moves every line of a stack trace, and so would move our callers.
 */
export function dropOptionalKeys(combined: CombinedMap): void {
  for (const key of ['file', 'ignoreList', 'x_google_ignoreList', 'sourceRoot', 'debugId'])
    Reflect.deleteProperty(combined, key)
}
