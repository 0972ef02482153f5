import { spawn } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { afterAll, beforeEach, describe } from 'vitest'
import { install, userEnvironment } from './install.ts'

/** Vitest 5 needs a newer Node: this one, or the one that NODE_24 names. */
export const NODE_24 = Number.parseInt(process.versions.node) >= 24 ? process.execPath : process.env.NODE_24

/** Skips each test of the calling suite if no Node here runs that Vitest, or fails it if CER_NO_SKIP is 1. */
export function needsVitest(version: number): void {
  beforeEach(({ skip }) => {
    if (version < 5 || NODE_24) return
    const reason = 'Vitest 5 needs Node 24, and NODE_24 is not set'
    if (process.env.CER_NO_SKIP === '1') throw new Error(reason)
    skip(reason)
  })
}

/** Declares the same tests once for each supported Vitest. */
export function onEachVitest(declare: (vitest: number) => void): void {
  describe.for([4, 5])('Vitest %i', (vitest) => {
    needsVitest(vitest)
    declare(vitest)
  })
}

const created: string[] = []
afterAll(() => {
  if (!process.env.CER_KEEP) for (const root of created) fs.rmSync(root, { recursive: true, force: true })
})

export function config(options, test = {}, rest = '') {
  return `import { cer } from 'vitest-cer'
export default { plugins: [cer(${JSON.stringify(options)})], test: ${JSON.stringify(test)}, ${rest} }\n`
}

/**
 * A throwaway project with the packed package installed, as a user has it.
 * `options` and `test` make its config, unless `files` has one. `from` is a folder to copy in.
 */
export function createProject({
  files = {},
  from,
  options,
  test = {},
  vitest = 4,
  packages = [],
  node = vitest >= 5 ? NODE_24 : process.execPath,
}: Record<string, any> = {}) {
  const installed = install([`vitest@${vitest}`, ...packages], node)
  // The space and the accent are there to catch any path that is not quoted or decoded.
  const root = fs.mkdtempSync(path.join(installed, 'projé ct-'))
  created.push(root)

  const startNode = (script, args: string[] = [], { env = {}, cwd = root } = {}) =>
    spawn(node, [script, ...args], { cwd, env: { ...userEnvironment(node), ...env } })
  const start = (script, args, settings?) => startNode(path.join(installed, 'node_modules', script), args, settings)

  const project = {
    root,
    start,
    node: startNode,
    path: (name) => path.join(root, name),
    read: (name) => fs.readFileSync(project.path(name), 'utf8'),
    exists: (name) => fs.existsSync(project.path(name)),
    write(contents) {
      for (const [name, text] of Object.entries(contents)) {
        fs.mkdirSync(path.dirname(project.path(name)), { recursive: true })
        fs.writeFileSync(project.path(name), text)
      }
    },
    /** `vitest run` with exactly these arguments. */
    vitest: (args = [], settings?) => finished(start('vitest/vitest.mjs', ['run', ...args], settings)),
    /** `vitest run --reporter=cer`. */
    record: (args = [], settings?) => project.vitest(['--reporter=cer', ...args], settings),
    /** The `vitest-cer` command. */
    cli: (args = [], settings?) => finished(start('vitest-cer/dist/cli.js', args, settings)),
    profile: (outDir = 'cer-report') => JSON.parse(project.read(`${outDir}/profile.json`)),
    target: (id) => project.profile().targets.find((target) => target.id === id),
  }
  if (from) fs.cpSync(from, root, { recursive: true })
  if (options) project.write({ 'vitest.config.mjs': config(options, test) })
  project.write(files)
  return project
}

export function finished(child): Promise<{ code: number; stdout: string; stderr: string; output: string }> {
  const result = { stdout: '', stderr: '', output: '' }
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      result[stream] += text
      result.output += text
    })
  }
  return new Promise((resolve, reject) => child.on('error', reject).on('close', (code) => resolve({ ...result, code })))
}

/** Rows of a profile as `{ name: calls }`. */
export function tally(rows, label = (row) => row.name) {
  const counts = {}
  for (const row of rows) counts[label(row)] = (counts[label(row)] ?? 0) + row.calls
  return counts
}

export const callersOf = (target) =>
  tally(target.callers, ({ kind, name }) => (kind === 'function' ? name : `(${kind})`))
