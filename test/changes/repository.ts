import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

const env = { ...process.env, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' }
const settings = ['user.name=test', 'user.email=test@example.invalid', 'protocol.file.allow=always']

/** Makes `root` a git repository on the branch `main`. */
export function repositoryIn(root: string) {
  const git = (...args) =>
    execFileSync('git', [...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd: root,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim()

  /** `null` removes a file. */
  function write(files) {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(root, name)
      fs.mkdirSync(path.dirname(file), { recursive: true })
      if (text === null) fs.rmSync(file)
      else fs.writeFileSync(file, text)
    }
  }

  function commit(files = {}) {
    write(files)
    git('add', '--all')
    git('commit', '--allow-empty', '--message', 'Change')
    return git('rev-parse', 'HEAD')
  }

  git('init', '--initial-branch', 'main')
  write({ '.gitignore': 'node_modules\ncer-report\n' })
  return { root, git, write, commit }
}
