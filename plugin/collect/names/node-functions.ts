import { isBuiltin } from 'node:module'
import { hashText } from '../../protocol/text-hash.ts'
import { importsOf } from '../../targets/imports.ts'
import type { SourceFile } from '../../targets/source-file.ts'
import type { TextPrint } from './text-index.ts'

const member = (holder: unknown, key: string | undefined): unknown =>
  key === undefined ? undefined : Reflect.get(Object(holder), key)

/**
 * Much of Node is written in JavaScript, and so does not look built in. This process has the same functions as the
 * workers, so the one that a call names can be compared with the one that ran.
 */
export function isNodeFunction(source: SourceFile, print: TextPrint, name: string, owner: string | undefined): boolean {
  const imports = importsOf(source)
  const modules = [...imports.values()].filter(({ from }) => isBuiltin(from))
  const holders = [globalThis, ...modules.map(({ from }) => process.getBuiltinModule(from))]
  return holders.some((holder) => {
    const type = member(holder, owner)
    const candidates = [holder, member(holder, imports.get(name)?.name)]
    for (const place of [holder, type, member(type, 'prototype'), member(holder, 'promises')]) {
      candidates.push(Object.getOwnPropertyDescriptor(Object(place), name)?.value)
    }
    return candidates.some((fn) => typeof fn === 'function' && hashText(String(fn)) === print.hash)
  })
}
