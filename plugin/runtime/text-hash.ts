import { charCodeAt, imul } from './intrinsics.ts'

const BASE = 16777619

/** Polynomial, so that the reporter can hash any stretch of a module in constant time. */
export function extendHash(hash: number, code: number): number {
  return (imul(hash, BASE) + code) | 0
}

export function hashText(text: string): number {
  let hash = 0
  for (let index = 0; index < text.length; index++) hash = extendHash(hash, charCodeAt(text, index))
  return hash
}
