import { generator } from './generator.ts'
import type { Profile } from './model.ts'
import { toXml, xmlDeclaration } from './xml-write.ts'

export function profileToJson(profile: Profile): string {
  return `${JSON.stringify({ generator, ...profile }, undefined, '\t')}\n`
}

export function profileToXml(profile: Profile): string {
  return `${xmlDeclaration}\n${toXml('profile', { generator, ...profile }, '\t')}\n`
}
