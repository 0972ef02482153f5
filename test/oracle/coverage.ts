import path from 'node:path'
import { expect } from 'vitest'

export const COVERAGE_PACKAGES = ['@vitest/coverage-v8@4', '@vitest/coverage-istanbul@4']

/** Each file's totals, and its counters in Istanbul's format. */
export async function runWithCoverage(project, provider, ...args) {
  const reporters = ['--coverage.reporter=json', '--coverage.reporter=json-summary']
  const { code, output } = await project.vitest([
    '--coverage',
    `--coverage.provider=${provider}`,
    ...reporters,
    ...args,
  ])
  expect(code, output).toBe(0)
  const read = (name): any =>
    Object.fromEntries(
      Object.entries(JSON.parse(project.read(`coverage/${name}.json`))).map(([file, data]) => [
        path.relative(project.root, file),
        data,
      ]),
    )
  return { totals: read('coverage-summary'), counters: read('coverage-final') }
}

/** Holds the exact counts of lines and of each `if` with a single operand against Istanbul's counters. */
export function expectIstanbulsCounts({ targets }, counters) {
  const ours = {}
  const theirs = {}
  for (const { id, paths } of targets) {
    const file = id.split('#')[0]
    const { statementMap, s, branchMap, b } = counters[file]
    const firstOn = (line, places): string | undefined =>
      Object.keys(places)
        .filter((key) => places[key].start.line === line)
        .sort((left, right) => places[left].start.column - places[right].start.column)[0]
    for (const { line, count, exact } of paths.lines) {
      const statement = firstOn(line, statementMap)
      if (!exact || statement === undefined) continue
      ours[`${file}:${line}`] = count
      theirs[`${file}:${line}`] = s[statement]
    }
    for (const { line, outcomes } of paths.branches) {
      const onLine = Object.keys(branchMap).filter((key) => branchMap[key].loc.start.line === line)
      if (onLine.length !== 1 || branchMap[onLine[0]].type !== 'if' || outcomes.some(({ exact }) => !exact)) continue
      ours[`${file}:${line} if`] = outcomes.map(({ count }) => count)
      theirs[`${file}:${line} if`] = b[onLine[0]]
    }
  }
  expect(Object.keys(ours).filter((key) => key.endsWith('if')).length).toBeGreaterThan(5)
  expect(ours).toEqual(theirs)
}
