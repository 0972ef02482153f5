import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { npm, REPOSITORY, userEnvironment } from '../support/install.ts'

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'vitest-cer-package-'))
const clone = path.join(scratch, 'clone')
const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' })

// A repository of the files as they are now, committed or not, and without anything built.
beforeAll(() => {
  for (const file of git(REPOSITORY, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')) {
    if (file && fs.existsSync(path.join(REPOSITORY, file)))
      fs.cpSync(path.join(REPOSITORY, file), path.join(clone, file))
  }
  git(clone, 'init', '--quiet')
  git(clone, 'add', '--all')
  git(clone, '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--message=All')
})

afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }))

function installAndRecord(name, specifier) {
  const root = path.join(scratch, name)
  const files = {
    'package.json': '{ "private": true, "type": "module" }',
    'vitest.config.ts': `import { cer } from 'vitest-cer'
import { defineConfig } from 'vitest/config'
export default defineConfig({ plugins: [cer({ targets: ['half'] })] })`,
    'half.test.ts': `import { expect, test } from 'vitest'
const half = (n: number): number => n / 2
test('half', () => expect(half(half(4))).toBe(1))`,
  }
  fs.mkdirSync(root)
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(root, file), text)
  npm(root, ['install', '--no-audit', '--no-fund', '--prefer-offline', 'vitest@4', '@types/node@20', specifier])
  expect(npm(root, ['exec', '--', 'vitest', 'run', '--reporter=cer'])).toContain('`half` was called twice')
  expect(fs.existsSync(path.join(root, 'cer-report/index.html'))).toBe(true)
  return root
}

test(
  'the tarball is clean under publint, has types that check a config, and does its job',
  { timeout: 600_000 },
  async () => {
    fs.symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(clone, 'node_modules'), 'junction')
    npm(clone, ['pack', '--pack-destination', scratch])
    const tarball = path.join(
      scratch,
      fs.readdirSync(scratch).find((name) => name.endsWith('.tgz')),
    )
    const { messages } = await publint({
      pack: { tarball: new Uint8Array(fs.readFileSync(tarball)).buffer },
      strict: true,
    })
    expect(messages).toEqual([])

    const root = installAndRecord('from-tarball', tarball)
    const typeCheck = (file) =>
      spawnSync(
        process.execPath,
        [
          path.join(REPOSITORY, 'node_modules/typescript/bin/tsc'),
          '--noEmit',
          '--strict',
          '--skipLibCheck',
          '--module',
          'nodenext',
          file,
        ],
        { cwd: root, encoding: 'utf8', env: userEnvironment() },
      ).stdout
    expect(typeCheck('vitest.config.ts')).toBe('')
    fs.writeFileSync(path.join(root, 'wrong.ts'), `import { cer } from 'vitest-cer'\ncer({ targets: 'half' })`)
    expect(typeCheck('wrong.ts')).toContain('TS2322')
  },
)

test('it builds itself when installed from a git URL', { timeout: 600_000 }, () => {
  const root = installAndRecord('from-git', `git+${pathToFileURL(clone).href}`)
  expect(npm(root, ['exec', '--', 'vitest-cer', 'list', '--tests'])).toContain('half.test.ts#half')
})
