import fs from 'node:fs'
import path from 'node:path'

const INSTALL_COMMANDS: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
  'yarn.lock': 'yarn install --frozen-lockfile',
  'bun.lock': 'bun install --frozen-lockfile',
  'bun.lockb': 'bun install --frozen-lockfile',
  'npm-shrinkwrap.json': 'npm ci --no-audit --no-fund',
  'package-lock.json': 'npm ci --no-audit --no-fund',
}

export function isLockFile(file: string): boolean {
  return Object.hasOwn(INSTALL_COMMANDS, path.basename(file))
}

/** The command that installs exactly what a lock file lists. */
export function installCommand(lockFile: string): string {
  const name = path.basename(lockFile)
  const isYarnBerry = name === 'yarn.lock' && /^__metadata:/m.test(fs.readFileSync(lockFile, 'utf8'))
  return isYarnBerry ? 'yarn install --immutable' : INSTALL_COMMANDS[name]
}

/** The nearest one at or above `folder`, up to `top` or else the top of the repository. */
export function findLockFile(folder: string, top?: string): string | undefined {
  const found = Object.keys(INSTALL_COMMANDS).find((name) => fs.existsSync(path.join(folder, name)))
  if (found) return path.join(folder, found)
  const isTop = folder === top || fs.existsSync(path.join(folder, '.git')) || path.dirname(folder) === folder
  return isTop ? undefined : findLockFile(path.dirname(folder), top)
}
