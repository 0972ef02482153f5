import path from 'node:path'
import { relativePath } from '../../plugin/targets/file-names.ts'
import { judge } from '../../reporter/analysis/changes/judgement.ts'
import { writeFiles } from '../../reporter/output/folder.ts'
import type { Profile } from '../../reporter/profile/model.ts'
import { onBothSides, type Sides } from '../../reporter/profile/pairing.ts'
import { changeFormats, type ChangeOptions, renderChanges } from '../../reporter/render-changes.ts'
import { printsColor } from '../color.ts'
import { exitCodes } from '../command.ts'

export const formatOption = { choices: changeFormats, default: 'text', description: 'What to print' } as const

export function printOptions(format: ChangeOptions['format']): ChangeOptions {
  return { format, color: printsColor }
}

/** Puts `changes.html` beside the head's report, whose folder `base` has the base's. */
export function writeChangesPage(profiles: Sides<Profile>, outDir: string): void {
  const page = renderChanges(judge(profiles), { format: 'html', pageFolders: { base: 'base/', head: '' } })
  writeFiles(outDir, [['changes.html', page]])
}

/** Gives the exit code. A page links to the reports in `folders`, and is taken to be saved in the current folder. */
export function printChanges(
  profiles: Sides<Profile>,
  format: ChangeOptions['format'],
  folders?: Sides<string>,
): number {
  const judgement = judge(profiles)
  const pageFolders = folders && onBothSides(folders, (folder) => `${relativePath('.', path.resolve(folder)) || '.'}/`)
  process.stdout.write(renderChanges(judgement, { ...printOptions(format), pageFolders }))
  return judgement.brokenBudgets.length > 0 ? exitCodes.failed : exitCodes.done
}
