import { expect, test } from 'vitest'
import { fingerprintsByTitle } from '../../plugin/collect/provenance/provenance.ts'
import { fileFingerprint, outlineTests } from '../../plugin/collect/provenance/test-outline.ts'

const suite = `
import { describe, expect, it, test } from 'vitest'
import { parse } from './parse.ts'

const input = 'a, b'
const withDb = test.extend({ db: 1 })

test('top', () => { expect(/[')]/.test(parse(input))).toBe(true) });

describe('lists', () => {
  beforeEach(() => reset(1))
  it('short', () => parse("(http://x"))
  it.skipIf(slow)("long", () => parse(\`a  b\`))
})

test.each([1, 2])('row %i', (n) => parse(n))
`
const titles = ['top', 'short', 'long', 'row 1', 'row 2']

function editedBy(from, to, newTitles = []) {
  expect(suite).toContain(from)
  const before = fingerprintsByTitle(outlineTests(suite), new Set(titles), '')
  const after = fingerprintsByTitle(outlineTests(suite.replace(from, to)), new Set([...titles, ...newTitles]), '')
  return titles.filter((title) => before(title) !== after(title))
}

test.for([
  ['a comment', "it('short'", "// it('gone', (\n  /* ) */ it('short'", []],
  ['spacing', 'reset(1)', '\r\n reset( 1 )', []],
  ['one more imported name', '{ parse }', '{\n  parse,\n  print as show,\n}', []],
  ['one body', 'toBe(true)', 'toBe(false)', ['top']],
  ['what follows // in a string', 'http://x', 'http://y', ['short']],
  ['spacing in a template', 'a  b', 'a b', ['long']],
  ['a hook', 'reset(1)', 'reset(2)', ['short', 'long']],
  ['a table', '[1, 2]', '[1, 2, 3]', ['row 1', 'row 2']],
  ['shared data', "'a, b'", "'a,b'", titles],
  ['a fixture', 'db: 1', 'db: 2', titles],
  ['an import for its effect', 'const input', "import './patch.ts'\nconst input", titles],
  ['code that cannot be followed', 'parse(n))', 'render(<p>:-)</p>))', titles],
])('after editing %s', ([, from, to, edited]) => {
  expect(editedBy(from, to)).toEqual(edited)
})

test('a new test or suite edits no other', () => {
  expect(editedBy("it('short'", "it('new', () => {});\nit('short'", ['new'])).toEqual([])
  expect(editedBy('test.each', "describe('more', () => { let a; it('new', () => a) })\ntest.each", ['new'])).toEqual([])
})

test('a file is the same with a BOM, other line ends and other comments', () => {
  expect(fileFingerprint(`\uFEFF/** x */${suite.replaceAll('\n', '\r\n')}// y`)).toBe(fileFingerprint(suite))
  expect(fileFingerprint('const slashes = /[//]a/')).not.toBe(fileFingerprint('const slashes = /[//]b/'))
})
