import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { createProject } from '../support/project.ts'
import { repositoryIn } from './repository.ts'

/** A project whose files are committed to `main`, on a new branch. */
export function branched(settings, prepare?) {
  const project = createProject(settings)
  const repository = repositoryIn(project.root)
  prepare?.({ ...project, ...repository })
  repository.commit()
  repository.git('switch', '--create', 'feature')
  async function compare(args = [], more?) {
    const result = await project.cli(['compare', 'main', '--format', 'json', ...args], more)
    expect(result.stdout, result.stderr).not.toBe('')
    return { ...result, ...JSON.parse(result.stdout) }
  }
  return { ...project, ...repository, compare }
}

export const testFile = (imports, ...lines) =>
  `import { describe, expect, test, vi } from 'vitest'\nimport ${imports}\n${lines.join('\n')}\n`

/** Every file, those of git included, but not the caches that any Vitest run writes. */
export function snapshot(root) {
  return fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.includes('node_modules') && fs.statSync(path.join(root, name)).isFile())
    .map((name) => `${name} ${fs.readFileSync(path.join(root, name), 'base64')}`)
}
