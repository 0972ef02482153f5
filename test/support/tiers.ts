import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'

const TESTS = path.resolve(import.meta.dirname, '..')
const STARTS_PROCESSES = ['node:child_process', 'playwright-core']

/** Follows a test's imports through the helpers in test/. */
function startsProcesses(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file) || !file.startsWith(TESTS) || !fs.existsSync(file)) return false
  seen.add(file)
  return [...fs.readFileSync(file, 'utf8').matchAll(/^(?:import .*|\}) from '(.+)'$/gm)].some(
    ([, name]) =>
      STARTS_PROCESSES.includes(name) ||
      (name.startsWith('.') && startsProcesses(path.resolve(file, '..', name), seen)),
  )
}

const all = globSync('**/*.test.ts', { cwd: TESTS, absolute: true, ignore: ['**/fixtures/**'] })
const fromRoot = (file: string) => path.relative(path.dirname(TESTS), file).replaceAll(path.sep, '/')

/** Test files by tier: `quick` ones stay in their own process, and `full` ones start Vitest, npm, git or Chromium. */
export const tiers = {
  quick: all.filter((file) => !startsProcesses(file)).map(fromRoot),
  full: all.filter((file) => startsProcesses(file)).map(fromRoot),
}
