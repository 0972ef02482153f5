import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { expect } from 'vitest'
import { callersOf, createProject, tally } from '../support/project.ts'

const READERS = {
  calls: (target) => target.calls,
  callers: callersOf,
  callees: (target) => tally(target.callees),
  direct: (target) => target.recursion.direct,
  indirect: (target) => target.recursion.indirect,
  depths: (target) => target.recursion.depths,
  throws: (target) => tally(target.throws, (row) => row.type),
  tests: (target) => tally(target.tests),
  paths: (target) => target.paths.taken.map((row) => row.calls).sort((a, b) => b - a),
  possiblePaths: (target) => target.paths.possible,
  idHolds: ({ id }, text) => (id.includes(text) ? text : id),
  callersByLine: ({ callers }, _, profile) => tally(callers, ({ id }) => lineOf(profile, id)),
  lines: ({ paths }, wanted) =>
    Object.fromEntries(
      paths.lines.flatMap(({ line, count, exact }) => (line in wanted && exact ? [[line, count]] : [])),
    ),
}

const lineOf = ({ functions }, id) => functions.find((entry) => entry.id === id).line

/** Each case's folder under fixtures/. */
export const CASES = globSync('**/expected.json', { cwd: path.join(import.meta.dirname, 'fixtures') })
  .map((file) => path.posix.dirname(file))
  .sort()

/** A project with the cases of a folder under fixtures/, each a small program with its right numbers. */
export function createSuite(suite, { without = [] as string[], ...settings } = {}) {
  const from = path.join(import.meta.dirname, 'fixtures', suite)
  const expected = {}
  for (const file of globSync('**/expected.json', { cwd: from, ignore: without.map((folder) => `${folder}/**`) })) {
    for (const [id, numbers] of Object.entries(JSON.parse(fs.readFileSync(path.join(from, file), 'utf8')))) {
      expected[`${path.posix.dirname(file)}/${id}`] = numbers
    }
  }
  const options = { targets: Object.keys(expected) }
  const project = createProject({ from, options, ...settings })
  for (const folder of without) fs.rmSync(project.path(folder), { recursive: true })

  /** `instead` has the numbers that differ in this set-up, by id. `folder` narrows the check to one case. */
  function expectRightNumbers(instead = {}, folder = '') {
    const profile = project.profile()
    const { targets, complete } = profile
    expect(complete).toBe(true)
    for (const [id, { neverWritten = [], ...numbers }] of Object.entries(expected)) {
      if (!id.startsWith(folder)) continue
      const target = targets.find((candidate) =>
        [candidate.id, `${candidate.id.split('#')[0]}:${lineOf(profile, candidate.id)}`].includes(id),
      )
      Object.assign(numbers, instead[id])
      const found = Object.fromEntries(
        Object.keys(numbers).map((key) => [key, READERS[key](target, numbers[key], profile)]),
      )
      expect.soft(found, id).toEqual(numbers)
      const { direct, indirect } = target.recursion
      expect
        .soft(
          target.callers.reduce((sum, row) => sum + row.calls, direct + indirect),
          id,
        )
        .toBe(target.calls)
      expect(project.exists(`cer-report/${target.report}`), id).toBe(true)
      for (const secret of neverWritten) {
        for (const file of globSync('cer-report/**', { cwd: project.root }))
          expect(project.read(file)).not.toContain(secret)
      }
    }
  }
  return { project, options, expectRightNumbers }
}
