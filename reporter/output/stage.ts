import fs from 'node:fs'
import path from 'node:path'

const stageName = /^\.vitest-cer-unfinished-(\d+)-\w{6}$/

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** A folder for unfinished files. It lies inside the output folder, since a rename is atomic only on one disk. */
export function createStage(folder: string): string {
  fs.mkdirSync(folder, { recursive: true })
  for (const name of fs.readdirSync(folder)) {
    const writer = stageName.exec(name)?.[1]
    if (writer && !isRunning(Number(writer))) fs.rmSync(path.join(folder, name), { recursive: true, force: true })
  }
  return fs.mkdtempSync(path.join(folder, `.vitest-cer-unfinished-${process.pid}-`))
}
