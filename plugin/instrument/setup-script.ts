// A compiler reads only the top level of a setup script, so the script cannot stand in a `try` until it is compiled.
import MagicString from 'magic-string'
import { isFunction } from '../targets/ast.ts'
import { nodesAt } from '../targets/lookup.ts'
import { parseSourceFile } from '../targets/source-file.ts'
import { unmapped } from './anchors.ts'
import type { EditedCode } from './anchors.ts'

/** While a recorded setup script runs, this variable holds what to do if it throws. */
export const ABORT = '__cer_abort'

/** Puts the `try` into the function that a compiler has made of a recorded setup script. */
export function guardSetup(compiled: string): EditedCode | undefined {
  const offset = compiled.indexOf(`${ABORT} =`)
  // `vitest-cer run` adds its own plugin to a config that may have one.
  if (offset < 0 || compiled.includes(`${ABORT}?.`)) return undefined
  const body = nodesAt(parseSourceFile('compiled.tsx', compiled), offset).find(isFunction)?.body
  if (body?.type !== 'BlockStatement') return undefined
  const code = new MagicString(compiled)
    .appendLeft(body.start + 1, unmapped('try {'))
    .appendLeft(body.end - 1, unmapped(`} catch (__cer_e) { ${ABORT}?.(__cer_e); throw __cer_e; }`))
  return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) }
}
