import type { Profile } from '../reporter/profile/model.ts'
import { profileToJson, profileToXml } from '../reporter/profile/serialize.ts'
import { renderTerminalSummary, renderText, type TextOptions } from '../reporter/render.ts'
import type { PrintedFormat } from './format-names.ts'

export function renderAs(profile: Profile, format: PrintedFormat, options: Omit<TextOptions, 'format'>): string {
  if (format === 'json') return profileToJson(profile)
  if (format === 'xml') return profileToXml(profile)
  return format === 'summary' ? renderTerminalSummary(profile, options) : renderText(profile, { format, ...options })
}
