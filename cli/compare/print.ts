import type { Comparison } from '../../reporter/analysis/changes/comparison.ts'
import { changeFormats, type ChangeOptions, renderChanges } from '../../reporter/render-changes.ts'
import { printsColor } from '../color.ts'
import { exitCodes } from '../command.ts'

export const formatOption = { choices: changeFormats, default: 'text', description: 'What to print' } as const

export function printOptions(format: ChangeOptions['format']): ChangeOptions {
  return { format, color: printsColor }
}

/** Gives the exit code. */
export function printComparison(comparison: Comparison, format: ChangeOptions['format']): number {
  process.stdout.write(renderChanges(comparison, printOptions(format)))
  return comparison.brokenBudgets.length > 0 ? exitCodes.failed : exitCodes.done
}
