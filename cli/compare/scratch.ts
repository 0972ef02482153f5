import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { hash } from '../../plugin/targets/hash.ts'

/** Containers can share a temporary folder, and a process id means nothing on another host. */
const PREFIX = `vitest-cer-copy-${hash(os.hostname(), 6)}-`

function remove(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
  } catch {
    // It is another user's, or still in use. The next run tries again.
  }
}

/** Removed when this process ends. */
export function scratchFolder(): string {
  const folder = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), `${PREFIX}${process.pid}-`)))
  process.on('exit', () => remove(folder))
  return folder
}

/** Removes the folders of runs that were killed. */
export function clearAbandonedFolders(): void {
  for (const name of fs.readdirSync(os.tmpdir())) {
    const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length)) : 0
    if (pid > 0 && !isRunning(pid)) remove(path.join(os.tmpdir(), name))
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}
