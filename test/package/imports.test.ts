import fs from 'node:fs'
import path from 'node:path'
import { parseSync } from 'oxc-parser'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../support/install.ts'

/**
 * The table of docs/architecture.md. Every part may also import itself and `common`.
 * `plugin` and `reporter` stand for the entry files at their tops.
 */
const MAY_IMPORT = {
  common: /^$/,
  cli: /^(?!plugin\/(instrument|runtime|worker|collect)\/|reporter\/sections\/)/,
  plugin: /^plugin\/|^reporter\/((profile|trace)\/|[^/]*$)/,
  'plugin/protocol': /^$/,
  'plugin/targets': /^$/,
  'plugin/changed': /^plugin\/targets\/|^reporter\/profile\//,
  'plugin/instrument': /^plugin\/(targets|protocol)\//,
  'plugin/runtime': /^plugin\/protocol\//,
  'plugin/worker': /^plugin\/(runtime|protocol)\//,
  'plugin/collect': /^plugin\/(targets|changed|instrument|protocol)\/|^reporter\/(profile|trace)\//,
  reporter: /^reporter\//,
  'reporter/profile': /^$/,
  'reporter/output': /^reporter\/profile\//,
  'reporter/trace': /^reporter\/(profile|output)\//,
  'reporter/analysis': /^reporter\/profile\//,
  'reporter/framework': /^$/,
  'reporter/sections': /^reporter\/(analysis\/|framework\/index\.ts|profile\/model\.ts)/,
  'reporter/explain': /^reporter\/(framework\/|sections\/wording\.ts)|^plugin\/protocol\//,
  'reporter/github': /^$/,
}

const partOf = (file: string) => /^(cli|common)\//.exec(file)?.[1] ?? path.posix.dirname(file).split('/', 2).join('/')

const imports = globSync('{cli,common,plugin,reporter}/**/*.ts', { cwd: REPOSITORY }).flatMap((file) => {
  const text = fs.readFileSync(path.join(REPOSITORY, file), 'utf8')
  const { program, module } = parseSync(file, text)
  const written = [
    ...program.body.flatMap((node: any) =>
      node.source ? { name: node.source.value, isType: [node.importKind, node.exportKind].includes('type') } : [],
    ),
    ...module.dynamicImports.map(({ moduleRequest: { start, end } }) => ({ name: text.slice(start + 1, end - 1) })),
  ]
  return written.map(({ name, isType }: any) => {
    const isOurs = name.startsWith('.')
    return { file, isOurs, isType, imported: isOurs ? path.posix.join(path.posix.dirname(file), name) : name }
  })
})

test('no import runs against the architecture', () => {
  const crossing = imports.filter(
    ({ file, imported, isOurs }) => isOurs && ![partOf(file), 'common'].includes(partOf(imported)),
  )
  expect(crossing.length).toBeGreaterThan(100)
  expect(crossing.filter(({ file, imported }) => !MAY_IMPORT[partOf(file)].test(imported))).toEqual([])
})

test('code that also runs in browsers imports nothing of Node and no library', () => {
  const foreign = imports.filter(
    ({ file, isOurs, isType }) => /^(plugin\/(runtime|protocol|worker)|common)\//.test(file) && !isOurs && !isType,
  )
  expect(new Set(foreign.map(({ imported }) => imported))).toEqual(new Set(['vitest']))
})

test('sections take only types from the model', () => {
  const fromModel = imports.filter(
    ({ file, imported }) => partOf(file) === 'reporter/sections' && imported === 'reporter/profile/model.ts',
  )
  expect(new Set(fromModel.map(({ isType }) => isType))).toEqual(new Set([true]))
})

test('the runtime has no circle of imports, not even of types', () => {
  let left = imports.filter(({ file }) => partOf(file) === 'plugin/runtime')
  expect(left.length).toBeGreaterThan(100)
  // Only an import of a file that still imports something can be part of a circle.
  for (let before = Infinity; left.length < before;) {
    const importers = new Set(left.map(({ file }) => file))
    before = left.length
    left = left.filter(({ imported }) => importers.has(imported))
  }
  expect(left.map(({ file, imported }) => `${file} → ${imported}`)).toEqual([])
})
