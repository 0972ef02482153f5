// Edited code is text, yet a hook that changes on one side alone must not compile.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'
import { scratchFolder } from '../support/scratch.ts'

/** The files that do not compile once a text is replaced in some others. */
function brokenBy(files, from, to) {
  const include = ['plugin/instrument', 'plugin/runtime']
  const root = scratchFolder({
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify({
      extends: path.join(REPOSITORY, 'tsconfig.json'),
      compilerOptions: { rootDir: '.' },
      include,
    }),
  })
  for (const folder of ['common', 'plugin'])
    fs.cpSync(path.join(REPOSITORY, folder), path.join(root, folder), { recursive: true })
  fs.symlinkSync(path.join(REPOSITORY, 'node_modules'), path.join(root, 'node_modules'), 'junction')
  for (const file of files.map((name) => path.join(root, 'plugin', name))) {
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to))
  }
  const tsc = path.join(REPOSITORY, 'node_modules/typescript/bin/tsc')
  const { stdout } = spawnSync(process.execPath, [tsc, '--noEmit'], { cwd: root, encoding: 'utf8' })
  return [...new Set(stdout.match(/^[\w/.-]+(?=\(\d+,\d+\))/gm))]
}

const [HOOKS, EXITS, SITE] = ['protocol/hooks.ts', 'runtime/calls/exits.ts', 'runtime/calls/site.ts']
const SWAP = [/(mark\()(fn: Callee), receiver\?: Receiver/, '$1receiver: Receiver, $2']

test('the code as it is compiles', () => {
  expect(brokenBy([], '', '')).toEqual([])
})

test.for([
  ['renamed in the runtime', [EXITS], [/\bfailures\b/g, 'misses'], 'plugin/runtime/calls/exits.ts'],
  ['renamed in the protocol too', [EXITS, HOOKS], [/\bfailures\b/g, 'misses'], 'plugin/instrument/emit/entries.ts'],
  ['reordered in the runtime', [SITE], SWAP, 'plugin/runtime/calls/site.ts'],
  ['reordered in the protocol too', [SITE, HOOKS], SWAP, 'plugin/instrument/emit/calls.ts'],
])('a hook that is %s is a type error', ([, files, [from, to], broken]: any) => {
  expect(brokenBy(files, from, to)).toContain(broken)
})
