import type { Profile } from './model.ts'
import { toXml, xmlDeclaration } from './xml-write.ts'

/** Stands first in each data file, so that we can tell ours from a user's of the same name. */
export const generator = 'vitest-cer'

export function profileToJson(profile: Profile): string {
  return `${JSON.stringify({ generator, ...profile }, undefined, '\t')}\n`
}

export function profileToXml(profile: Profile): string {
  return `${xmlDeclaration}\n${toXml('profile', { generator, ...profile }, '\t')}\n`
}
