import { spawn } from 'node:child_process'
import { pathToFileURL } from 'node:url'

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }

/** No shell is involved, so the path may hold any character. */
export function openPage(file: string): void {
  const opener = openers[process.platform] ?? 'xdg-open'
  spawn(opener, [pathToFileURL(file).href], { stdio: 'ignore', detached: true })
    .on('error', () => console.error(`vitest-cer: Cannot open ${file}, since ${opener} could not be started.`))
    .unref()
}
