import path from 'node:path'
import colors from 'tinyrainbow'
import type { Published } from '../../plugin/registry.ts'
import { renderTerminalSummary, renderText } from '../../reporter/render.ts'

const mostWholeReports = 8

export function mainPage({ profile: { targets }, outDir }: Published): string {
  return path.join(outDir, targets.length === 1 ? targets[0].report : 'index.html')
}

export function printReport(published: Published): void {
  const { profile, outDir, sections } = published
  const color = colors.isColorSupported
  if (profile.targets.length > mostWholeReports) {
    console.log(renderTerminalSummary(profile, { outDir: path.relative('.', outDir) || '.', color }))
  } else {
    console.log(renderText(profile, { format: 'text', sections, color }))
    console.log(`With charts: ${path.relative('.', mainPage(published))}\n`)
  }
}
