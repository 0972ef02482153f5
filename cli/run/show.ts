import path from 'node:path'
import colors from 'tinyrainbow'
import type { Published } from '../../plugin/registry.ts'
import { MOST_TOLD_SINGLY, renderExplainOffer, renderTerminalSummary, renderText } from '../../reporter/render.ts'
import { printsColor } from '../color.ts'
import type { PrintedFormat } from '../format-names.ts'
import { renderAs } from '../formats.ts'

export function mainPage({ profile: { targets }, outDir }: Published): string {
  return path.join(outDir, targets.length === 1 ? targets[0].report : 'index.html')
}

export function printReport(published: Published, format: PrintedFormat | undefined): void {
  const { profile, outDir, sections } = published
  const color = colors.isColorSupported
  if (format) {
    process.stdout.write(renderAs(profile, format, { sections, color: printsColor }))
  } else if (profile.targets.length > MOST_TOLD_SINGLY) {
    console.log(renderTerminalSummary(profile, { outDir: path.relative('.', outDir) || '.', color }))
  } else {
    console.log(renderText(profile, { format: 'text', sections, color }))
    console.log(`With charts: ${path.relative('.', mainPage(published))}\n${renderExplainOffer(profile)}`)
  }
}
