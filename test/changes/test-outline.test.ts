import { expect, test } from 'vitest'
import { fingerprintsByTitle } from '../../plugin/collect/provenance/provenance.ts'
import { fileFingerprint, outlineTests } from '../../plugin/changed/test-outline.ts'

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
const titles = ['top', 'lists > short', 'lists > long', 'row 1', 'row 2']

function editedIn(code, names, from, to, newNames = []) {
  expect(code).toContain(from)
  const split = (name) => name.split(' > ')
  const before = fingerprintsByTitle(outlineTests(code, 'a.test.tsx'), names.map(split), '')
  const after = fingerprintsByTitle(
    outlineTests(code.replace(from, to), 'a.test.tsx'),
    [...names, ...newNames].map(split),
    '',
  )
  return names.filter((name) => before(split(name)) !== after(split(name)))
}

const fingerprintOf = (code) => fileFingerprint(code, 'a.ts')
const editedBy = (from, to, newNames?) => editedIn(suite, titles, from, to, newNames)

test.for([
  ['a comment', "it('short'", "// it('gone', (\n  /* ) */ it('short'", []],
  ['spacing', 'reset(1)', '\r\n reset( 1 )', []],
  ['one more imported name', '{ parse }', '{\n  parse,\n  print as show,\n}', []],
  ['one body', 'toBe(true)', 'toBe(false)', ['top']],
  ['what follows // in a string', 'http://x', 'http://y', ['lists > short']],
  ['spacing in a template', 'a  b', 'a b', ['lists > long']],
  ['a hook', 'reset(1)', 'reset(2)', ['lists > short', 'lists > long']],
  ['a table', '[1, 2]', '[1, 2, 3]', ['row 1', 'row 2']],
  ['shared data', "'a, b'", "'a,b'", titles],
  ['a fixture', 'db: 1', 'db: 2', titles],
  ['an import for its effect', 'const input', "import './patch.ts'\nconst input", titles],
  ['a parenthesis in JSX', 'parse(n))', 'render(<p>:-)</p>))', ['row 1', 'row 2']],
  ['code that cannot be followed', 'parse(n))', 'parse(n)))', titles],
])('after editing %s', ([, from, to, edited]) => {
  expect(editedBy(from, to)).toEqual(edited)
})

test.for([
  ['spacing in a nested template', "test('t', () => `${on ? `a b` : ''}`)", 'a b', 'ab'],
  ['what follows // in a nested template', "test('t', () => `${on && `x//y`}`)", '//y', '//z'],
  ['spacing in JSX', "test('t', () => <p>a b</p>)", 'a b', 'ab'],
  ['what follows // in JSX', "test('t', () => <p>x //y</p>\n)", '//y', '//z'],
  ['a line break after return', "test('t', () => { return check() })", 'return ', 'return\n'],
])('an edit to %s is seen', ([, code, from, to]) => {
  expect(editedIn(code, ['t'], from, to)).toEqual(['t'])
})

test('editing a test leaves its namesake in another suite alone', () => {
  const code = "describe('a', () => test('works', () => one()))\ndescribe('b', () => test('works', () => two()))"
  expect(editedIn(code, ['a > works', 'b > works'], 'one', 'first')).toEqual(['a > works'])
})

test('a new test or suite edits no other', () => {
  expect(editedBy("it('short'", "it('new', () => {});\nit('short'", ['new'])).toEqual([])
  expect(editedBy('test.each', "describe('more', () => { let a; it('new', () => a) })\ntest.each", ['new'])).toEqual([])
})

test('a file is the same with a BOM, other line ends and other comments', () => {
  expect(fingerprintOf(`\uFEFF/** x */${suite.replaceAll('\n', '\r\n')}// y`)).toBe(fingerprintOf(suite))
  expect(fingerprintOf('const slashes = /[//]a/')).not.toBe(fingerprintOf('const slashes = /[//]b/'))
})
