import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'
import { scratchFolder } from '../support/scratch.ts'

/** The table of docs/architecture.md. `plugin` and `reporter` stand for the entry files at their tops. */
const MAY_IMPORT = {
  cli: /^(?!plugin\/(instrument|runtime|worker|collect)\/|reporter\/sections\/)/,
  plugin: /^plugin\/|^reporter\/((profile|trace)\/|framework\/compilers\/safe-text|[^/]*$)/,
  'plugin/targets': /^$/,
  'plugin/changed': /^plugin\/targets\/|^reporter\/profile\//,
  'plugin/instrument': /^plugin\/(targets\/|runtime\/table\.ts)/,
  'plugin/runtime': /^$/,
  'plugin/worker': /^plugin\/runtime\//,
  'plugin/collect':
    /^plugin\/(targets|changed|instrument|runtime\/(recording|text-hash)\.ts|worker\/settings)|^reporter\/(profile|trace)\//,
  reporter: /^reporter\//,
  'reporter/profile': /^plugin\/runtime\/scales/,
  'reporter/output': /^reporter\/profile\//,
  'reporter/trace': /^reporter\/(profile|output)\/|^plugin\/runtime\/scales/,
  'reporter/analysis': /^reporter\/profile\//,
  'reporter/framework': /^$/,
  'reporter/sections': /^reporter\/(analysis\/|framework\/index\.ts)/,
  'reporter/github': /^$/,
}

const sources = globSync('{cli,plugin,reporter}/**/*.ts', { cwd: REPOSITORY })
const partOf = (file: string) => (file.startsWith('cli/') ? 'cli' : path.posix.dirname(file).split('/', 2).join('/'))

/** Lints a file of these lines in each folder, and gives the lines that are refused there. */
function refusedIn(linesByFolder: Record<string, string[]>) {
  const root = scratchFolder({ '.oxlintrc.json': fs.readFileSync(path.join(REPOSITORY, '.oxlintrc.json'), 'utf8') })
  const refused = {}
  for (const [folder, lines] of Object.entries(linesByFolder)) {
    fs.mkdirSync(path.join(root, folder), { recursive: true })
    fs.writeFileSync(path.join(root, folder, 'probe.ts'), lines.join('\n'))
    refused[folder] = []
  }
  const oxlint = path.join(REPOSITORY, 'node_modules/oxlint/bin/oxlint')
  const settings = { cwd: root, encoding: 'utf8', maxBuffer: Infinity } as const
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format=json'], settings)
  for (const { code, filename, labels } of JSON.parse(stdout).diagnostics) {
    const folder = path.posix.dirname(filename)
    if (code.includes('no-restricted-imports')) refused[folder].push(linesByFolder[folder][labels[0].span.line - 1])
  }
  return refused
}

test('the linter refuses exactly the imports that run against the architecture, at any depth', () => {
  const folders = [...new Set(sources.map((file) => path.posix.dirname(file)))]
  const importsIn = (folder: string, files: string[]) =>
    files.map((file) => `export * from '${path.posix.relative(folder, file).replace(/^(?!\.\.)/, './')}'`)
  const refused = refusedIn(Object.fromEntries(folders.map((folder) => [folder, importsIn(folder, sources)])))
  for (const folder of folders) {
    const part = partOf(`${folder}/probe.ts`)
    const forbidden = sources.filter((file) => partOf(file) !== part && !MAY_IMPORT[part].test(file))
    expect(new Set(refused[folder]), folder).toEqual(new Set(importsIn(folder, forbidden)))
  }
})

test('code that also runs in browsers imports nothing of Node, and sections take only types from the model', () => {
  const [value, type] = [`import fs from 'node:fs'`, `import type v8 from 'node:v8'`]
  const library = `import('valibot')`
  const model = `import { profileSchema } from '../profile/model.ts'`
  const lines = {
    'plugin/runtime': [value, type, library],
    'plugin/worker': [value, type, library],
    'reporter/sections': [model, `import type { Profile } from '../profile/model.ts'`],
  }
  const refused = refusedIn(lines)
  expect(new Set(refused['plugin/runtime'])).toEqual(new Set([value, type, library]))
  expect(new Set(refused['plugin/worker'])).toEqual(new Set([value, library]))
  expect(refused['reporter/sections']).toEqual([model])
})
