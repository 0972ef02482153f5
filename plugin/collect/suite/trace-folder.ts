import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { TraceSettings } from '../../protocol/settings.ts'

/** A record takes less than half the bytes raw that it takes as XML, so this much raw data fills the cap. */
const RAW_SHARE = 0.5

export function createTraceFolder(maxMegabytes: number): TraceSettings {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'vitest-cer-trace-'))
  process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true }))
  return { folder, maxBytes: maxMegabytes * 2 ** 20 * RAW_SHARE }
}

/** Before a rerun, makes room by removing what it will write anew. */
export function keepOnly({ folder }: TraceSettings, files: string[]): void {
  const kept = new Set(files.map((file) => path.basename(file)))
  for (const name of fs.readdirSync(folder)) if (!kept.has(name)) fs.rmSync(path.join(folder, name), { force: true })
}
