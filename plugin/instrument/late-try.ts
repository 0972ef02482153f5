// Compilers put parameter properties and class fields after a `super(…)` that stands directly in the constructor's
// body. Vite 8's finds no other, and puts them first, where they throw. So a derived constructor's `try` is written as
// two statements at first, and only encloses the body once the compilers have run.
import type { FunctionNode } from '../targets/ast.ts'
import { classOf } from '../targets/names.ts'
import { isCompiled } from '../targets/source-file.ts'
import type { SourceFile } from '../targets/source-file.ts'

export const LATE_TRY = { opening: '__cer_open;', closing: 'try { __cer_close; }' }

const OPENING = /__cer_open;/g
// Istanbul may have put a counter after the brace.
const CLOSING = /try(\s*){([^{}]*)__cer_close;/g

export function needsLateTry(source: SourceFile, { parent }: FunctionNode): boolean {
  const isConstructor = parent?.type === 'MethodDefinition' && parent.kind === 'constructor'
  return isConstructor && classOf(parent)!.superClass !== null && isCompiled(source)
}

/** Every character keeps its place, so the source map stays true. */
export function encloseLate(code: string): { code: string; map: null } {
  const enclosed = code
    .replace(OPENING, (marker) => 'try {'.padEnd(marker.length))
    .replace(CLOSING, (marker, gap: string, counter: string) => `   ${gap};${counter}`.padEnd(marker.length))
  return { code: enclosed, map: null }
}
