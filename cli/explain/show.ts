import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { printable } from '../../common/safe-text.ts'
import { explain } from '../../reporter/explain/explain.ts'
import { Mask, secretsOfEnvironment } from '../../reporter/explain/mask.ts'
import { type Format, renderExplanations } from '../../reporter/explain/render.ts'
import { printsColor } from '../color.ts'
import { openPage } from '../run/open.ts'
import type { WatchedRun } from './run-watched.ts'

const WIDTH = { usual: 120, least: 60, most: 160 }

export interface ShowOptions {
  format: Format
  open: boolean | undefined
  focus: string | undefined
  depth: number | undefined
  /** Whether any number of tests was asked for, and not just one. */
  isList: boolean
  masksSecrets: boolean
}

export function show({ root, tests, faults }: WatchedRun, { format, open, masksSecrets, ...view }: ShowOptions): void {
  const secrets = masksSecrets ? secretsOfEnvironment(process.env) : undefined
  const mask = new Mask(
    secrets && [
      ...secrets,
      ...new Set(tests.flatMap((test) => [test, ...(test.base?.runs ?? [])].flatMap((each) => each.secrets))),
    ],
  )
  const explanations = tests.map((test) => explain(test, mask))
  for (const fault of faults) console.error(`vitest-cer: ${printable(mask.hide(fault))}`)
  if (tests.length === 0 && faults.length > 0 && !(view.isList && format === 'json')) return

  const options = {
    ...view,
    width: Math.min(Math.max(process.stdout.columns || WIDTH.usual, WIDTH.least), WIDTH.most),
    color: printsColor,
    readSource: (file: string) => mask.hideInSource(fs.readFileSync(path.resolve(root, file), 'utf8')),
  }
  if (!(open && format === 'html')) process.stdout.write(renderExplanations(explanations, format, options))
  if (open && explanations.length > 0) openPrivately(renderExplanations(explanations, 'html', options))
}

/** `mkdtemp` makes a folder that only its owner can enter. */
function openPrivately(page: string): void {
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), 'vitest-cer-explain-')), 'explanation.html')
  fs.writeFileSync(file, page, { mode: 0o600 })
  console.error(`The page is at ${printable(file)}`)
  openPage(file)
}
