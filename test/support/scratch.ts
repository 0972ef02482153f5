import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'

/** A folder with these files, which is removed when the test ends. */
export function scratchFolder(files: Record<string, string> = {}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cer-scratch-'))
  onTestFinished(() => fs.rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text)
  return folder
}

/** The text of each entry. A folder has none. */
export function contentsOf(folder: string) {
  return Object.fromEntries(
    fs
      .readdirSync(folder, { withFileTypes: true })
      .map((entry) => [
        entry.name,
        entry.isFile() ? fs.readFileSync(path.join(folder, entry.name), 'utf8') : undefined,
      ]),
  )
}
