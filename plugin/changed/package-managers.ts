import fs from 'node:fs'
import path from 'node:path'

const INSTALL_COMMANDS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install --frozen-lockfile',
  'bun.lock': 'bun install --frozen-lockfile',
  'package-lock.json': 'npm ci --no-audit --no-fund',
}

export interface LockFile {
  path: string
  /** Installs exactly what it lists. */
  install: string
}

/** The nearest one at or above `folder`, up to `top` or else the top of the repository. */
export function findLockFile(folder: string, top?: string): LockFile | undefined {
  for (const [name, install] of Object.entries(INSTALL_COMMANDS)) {
    if (fs.existsSync(path.join(folder, name))) return { path: path.join(folder, name), install }
  }
  const isTop = folder === top || fs.existsSync(path.join(folder, '.git')) || path.dirname(folder) === folder
  return isTop ? undefined : findLockFile(path.dirname(folder), top)
}
