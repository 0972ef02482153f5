// From what the user typed to one test.
import fs from 'node:fs'
import path from 'node:path'
import { distance } from 'fastest-levenshtein'
import type { TestCase, TestSpecification } from 'vitest/node'
import { CerError } from '../../common/error.ts'
import { oneLine } from '../../common/safe-text.ts'
import { positionOf, type TestQuery, testsThatFit } from '../../plugin/protocol/test-query.ts'
import { walk } from '../../plugin/targets/ast.ts'
import { relativePath } from '../../plugin/targets/file-names.ts'
import { lineAt, parseSourceFile } from '../../plugin/targets/source-file.ts'
import { isTestBody } from '../../plugin/targets/test-code.ts'

const MOST_LISTED = 10
const MOST_NEAREST = 5
const MOST_LIKELY_FILES = 4
const WHOLE_FILE = { first: 0, last: Number.MAX_SAFE_INTEGER }
const MOST_WORDS = 40
const LONGEST_QUERY = 4096

export interface Query {
  typed: string
  wanted: TestQuery
  /** The absolute path of the test's file, if the user gave it. */
  file?: string
}

export function queryOf(typed: string): Query {
  if (typed.trim() === '') throw new CerError('The name of the test is empty.')
  if (typed.length > LONGEST_QUERY) throw new CerError('The name of the test is longer than 4,096 characters.')
  const [, name, line, position] = /^(.+?\.[a-z]+)(?::(\d+)(?::\d+)?|@([\d.]+))?$/s.exec(typed) ?? []
  const file = name && path.resolve(name)
  if (!file || !fs.existsSync(file) || !fs.statSync(file).isFile()) return { typed, wanted: { name: typed } }
  const wanted = position ? { position } : line ? linesOfTest(file, Number(line)) : WHOLE_FILE
  return { typed, wanted, file: fs.realpathSync(file) }
}

/** Any line of a test will do, such as the one that a stack trace gives. */
function linesOfTest(file: string, line: number): TestQuery {
  const source = parseSourceFile(file, fs.readFileSync(file, 'utf8'))
  let lines = { first: line, last: line }
  walk(source.program, (node) => {
    if (!isTestBody(node)) return
    const [first, last] = [node.parent!.start, node.parent!.end].map((offset) => lineAt(source, offset))
    if (first <= line && line <= last) lines = { first, last }
  })
  return lines
}

/**
 * The test files to look in, in groups, the likeliest first. Only running a file shows its tests' names, and a name
 * may be built from data, so the text of a file can only put it earlier.
 */
export function likelyFiles({ typed, file }: Query, all: TestSpecification[]): TestSpecification[][] {
  if (file) {
    const own = all.filter(({ moduleId }) => path.resolve(moduleId) === file)
    if (own.length === 0) throw new CerError(`${relativePath('.', file)} is not among the test files that Vitest runs.`)
    return [own]
  }
  if (all.length === 1) return [all]
  const titles = typed.toLowerCase().split(' > ')
  const words = [...new Set(typed.toLowerCase().match(/[\p{L}\d]{3,}/gu))]
  const scored = all.map((specification) => {
    const text = fs.readFileSync(specification.moduleId, 'utf8').toLowerCase()
    const lengthOf = (parts: string[]): number => parts.filter((part) => text.includes(part)).join('').length
    return {
      specification,
      hasAll: titles.every((title) => text.includes(title)),
      score: lengthOf([...titles, ...words]),
    }
  })
  const others = scored.filter(({ hasAll }) => !hasAll).sort((a, b) => b.score - a.score)
  const alike = others.slice(0, MOST_LIKELY_FILES).filter(({ score }) => score > 0)
  return [scored.filter(({ hasAll }) => hasAll), alike.slice(0, 1), alike.slice(1), others.slice(alike.length)]
    .map((group) => group.map(({ specification }) => specification))
    .filter(({ length }) => length > 0)
}

export function fitting({ wanted }: Query, tests: TestCase[]): TestCase[] {
  const named = tests.map((test) => ({ test, id: test.id, name: test.fullName, line: test.location?.line }))
  return testsThatFit(wanted, named).map(({ test }) => test)
}

export function severalFit({ typed }: Query, tests: TestCase[]): CerError {
  const more = tests.length > MOST_LISTED ? `\n  and ${tests.length - MOST_LISTED} more` : ''
  const inProjects = new Set(tests.map(({ project }) => project)).size > 1
  const advice = `Give a whole name or a place${inProjects ? ', and a project with `-- --project <name>`' : ''}`
  return new CerError(
    `"${oneLine(typed)}" fits ${tests.length} tests. ${advice}:\n${list(tests.slice(0, MOST_LISTED))}${more}`,
  )
}

export function noneFits({ typed, wanted }: Query, tests: TestCase[]): CerError {
  const remoteness = ({ fullName, location }: TestCase): number =>
    'name' in wanted
      ? unlikeness(wanted.name, fullName)
      : Math.abs((location?.line ?? 0) - ('first' in wanted ? wanted.first : 0))
  const nearest = tests
    .map((test) => ({ test, remoteness: remoteness(test) }))
    .sort((a, b) => a.remoteness - b.remoteness)
    .slice(0, MOST_NEAREST)
    .map(({ test }) => test)
  return new CerError(
    `"${oneLine(typed)}" fits no test.${nearest.length > 0 ? ` The nearest are:\n${list(nearest)}` : ''}`,
  )
}

/** What was typed may be only a part, so it is held against each stretch of the name that starts a word. */
function unlikeness(typed: string, name: string): number {
  const starts = Array.from(name.matchAll(/^|(?<=\s)/g), ({ index }) => index).slice(0, MOST_WORDS)
  const stretches = starts.map((start) => name.slice(start, start + typed.length).toLowerCase())
  return Math.min(...stretches.map((stretch) => distance(typed.toLowerCase(), stretch)))
}

function list(tests: TestCase[]): string {
  return tests
    .map(({ id, module, location, project, fullName }) => {
      // The rows of a `test.each` share their line.
      const isAlone =
        [...module.children.allTests()].filter((test) => test.location?.line === location?.line).length < 2
      const place =
        relativePath('.', module.moduleId) + (location && isAlone ? `:${location.line}` : `@${positionOf(id)}`)
      return oneLine(`  ${place}${project.name && ` (${project.name})`}  ${fullName}`)
    })
    .join('\n')
}
