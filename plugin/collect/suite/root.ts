import fs from 'node:fs'
import type { TestModule, Vitest } from 'vitest/node'
import { relativePath } from '../../targets/file-names.ts'

/** Before Vite 8 a root can be a link. Vitest then finds files through it, while Vite knows them by their real paths. */
export function fromRoot({ config: { root } }: Vitest, absolute: string): string {
  return relativePath(absolute.startsWith(`${root}/`) ? root : fs.realpathSync(root), absolute)
}

export function testFileOf({ project, moduleId }: TestModule): string {
  return fromRoot(project.vitest, moduleId)
}
