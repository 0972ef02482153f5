// Which functions a change has watched, and what it leaves that cannot be.
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { testFilesReaching } from '../../cli/compare/plan/reach.ts'
import { changesOf } from '../../cli/compare/plan/roles.ts'
import { planWatching } from '../../cli/compare/plan/watching.ts'
import { codeOf } from '../../plugin/changed/code-tokens.ts'
import { differingFiles } from '../../plugin/changed/differing-files.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'
import { scratchFolder } from '../support/scratch.ts'
import { repositoryIn } from './repository.ts'

const codeIn = (text) => codeOf(parseSourceFile('a.tsx', text).program)

describe('the code is the same', () => {
  test.for([
    ['f(a, "b")', "/* c */ f( (a), 'b', );"],
    ['function f(a) { return a }', 'function f<T>(this: U, a?: T): T { type V = T; return a! as V }'],
    ['class A { f() {} }', 'interface B {}\nclass A implements B { declare x: 1; f(): void; private f() {} }'],
    ['x = <p>a b</p>', 'x = <p>\n  a\n  b {/* c */}\n</p>'.replace(' {', '\n{')],
    ['x = { a: a, n: 16 }', 'x = { a, n: 0x10 }'],
  ])('%j and %j', ([one, other]) => expect(codeIn(one)).toBe(codeIn(other)))
})

describe('the code differs', () => {
  test.for([
    ['function f() { return a }', 'function f() { return\na }'],
    ['a\n++b', 'a++\nb'],
    ['x = (a + b) * c', 'x = a + b * c'],
    ['x = a?.b.c', 'x = (a?.b).c'],
    ['x = [a, , b]', 'x = [a, b, ,]'],
    ['for (a; ; ) b', 'for (; a; ) b'],
    ['x = 1', "x = '1'"],
    ['x = /a/g', 'x = /a/'],
    ['x = `a ${b}`', 'x = `a${b}`'],
    ['x = <p>a b</p>', 'x = <p>a  b</p>'],
    ['x = a[b]', 'x = a.b'],
    ['x = async () => a', 'x = () => a'],
  ])('%j and %j', ([one, other]) => expect(codeIn(one)).not.toBe(codeIn(other)))
})

describe('past a barrel, an edit to a function reaches', () => {
  const files = {
    'a.js': 'export const a = () => 1',
    'b.js': "import { a } from './all.js'\nexport const b = () => a()",
    'c.js': 'export const c = () => 1',
    'all.js': "export * from './a.js'\nexport { b as bee } from './b.js'\nexport * from './c.js'",
  }
  function reaches(text, edits = {}) {
    const root = scratchFolder({ ...files, 't.js': text, ...edits })
    const imports = new Map(
      Object.entries({ 't.js': ['all.js'], 'all.js': ['a.js', 'b.js', 'c.js'], 'b.js': ['all.js'] }),
    )
    return (
      testFilesReaching({ root, imports, unknown: [], testFiles: [{ file: 't.js', setupFiles: [] }] }, [], ['a.js'])
        .length > 0
    )
  }

  test.for([
    ["import { a } from './all.js'", true],
    ["import { bee } from './all.js'", true],
    ["import { c } from './all.js'", false],
    ["import * as all from './all.js'\nall.bee()", true],
    ["import * as all from './all.js'\nall.c()", false],
    ["import * as all from './all.js'\nall[name]()", true],
    ["import * as all from './all.js'\nObject.values(all)", true],
    ["use(await import('./all.js'))", true],
  ])('%j: %s', ([text, expected]) => expect(reaches(text)).toBe(expected))

  test('every importer, if a file hands it out as it loads', () => {
    expect(reaches("import { c } from './all.js'", { 'b.js': `${files['b.js']}\nregister(b)` })).toBe(true)
  })
})

function plan(files, edits) {
  const { root: given, commit, write } = repositoryIn(scratchFolder())
  const root = fs.realpathSync(given)
  const base = commit(files)
  write(edits)
  const imported = Object.keys({ ...files, ...edits }).filter((file) => /^\w\./.test(file))
  const survey = {
    root,
    testFiles: [],
    imports: new Map(imported.map((file) => [file, []])),
    unknown: [],
    configFiles: [],
  }
  const changes = changesOf(differingFiles(root, base), survey)
  const { functions, unwatched } = planWatching(changes, survey, root)
  return {
    roles: changes.map(({ role }) => role),
    told: [
      ...functions.map(({ why, base, head }) => `${why} ${(head ?? base).id}`),
      ...unwatched.map(({ reason }) => reason),
    ],
  }
}

describe('a constant that differs has its readers watched', () => {
  const rate = (value) => `export const RATE = ${value}\nexport default RATE\nexport const OTHER = 1`
  test.for([
    ['by name', { 'b.ts': "import { RATE } from './a'\nexport const f = () => RATE\nexport const g = () => 1" }],
    ['under another name', { 'b.ts': "import { RATE as R } from './a'\nexport const f = () => R" }],
    ['as the default', { 'b.ts': "import r from './a.js'\nexport const f = () => r" }],
    [
      'through a namespace',
      { 'b.ts': "import * as a from './a'\nexport const f = () => a.RATE\nexport const g = () => a.OTHER" },
    ],
    [
      'through a re-export',
      { 'c.ts': "export { RATE as VAT } from './a'", 'b.ts': "import { VAT } from './c'\nexport const f = () => VAT" },
    ],
    [
      'through another constant',
      {
        'c.ts': "import { RATE } from './a'\nexport const BOTH = [RATE]",
        'b.ts': "import { BOTH } from './c'\nexport const f = () => BOTH",
      },
    ],
    [
      'and not a namesake',
      {
        'b.ts':
          "import { RATE } from './a'\nexport const f = () => RATE\nexport const g = (RATE) => RATE\nexport const h = (o) => o.RATE",
      },
    ],
  ])('%s', ([, files]) => {
    expect(plan({ 'a.ts': rate(1), ...files }, { 'a.ts': rate(2) }).told).toEqual(['reader b.ts#f'])
  })
})

test.for([
  ['an import from another file', "import { n } from './b'\nconst f = () => n", ['./b', './c'], ['reader a.ts#f']],
  ['an import of a type', "import { T } from './b'\nconst f = (t: T) => t", ['./b', './c'], []],
  ['one more method', 'class A { f() {} }', ['f() {}', 'f() {} g() {}'], ['added a.ts#A.g']],
  ['a statement at the top', 'setUp(1)', ['1', '2'], ['top-level']],
  ['a constant that the top level reads', 'const N = 1\nsetUp(N)', ['1', '2'], ['top-level']],
  [
    'a function with one inside',
    'function f() { const k = 1; function g() { return k } return g }',
    ['1', '2'],
    ['edited a.ts#f', 'inner a.ts#f.g'],
  ],
])('after a change to %s', ([, text, [from, to], told]) => {
  expect(plan({ 'a.ts': text }, { 'a.ts': text.replace(from, to) }).told).toEqual(told)
})

test.for([
  ['package.json', '{ "version": "1" }', '{ "version": "2" }', 'inert'],
  ['package.json', '{ "dependencies": { "x": "1" } }', '{ "dependencies": { "x": "2" } }', 'dependencies'],
  [
    'package-lock.json',
    '{\n"version": "1",\n"packages": { "": {\n"version": "1" } } }',
    '{\n"version": "2",\n"packages": { "": {\n"version": "2" } } }',
    'inert',
  ],
  [
    'package-lock.json',
    '{\n"packages": { "": {}, "x": {\n"version": "1" } } }',
    '{\n"packages": { "": {}, "x": {\n"version": "2" } } }',
    'dependencies',
  ],
  ['.github/workflows/ci.yml', 'a', 'b', 'inert'],
  ['eslint.config.js', 'a', 'b', 'inert'],
  ['tsconfig.json', '{}', '{ "a": 1 }', 'config'],
  ['test/fixtures/rows.csv', 'a', 'b', 'test'],
  ['a.md', 'a', 'b', 'data'],
])('%s, from %j to %j, is %s', ([file, before, after, role]) => {
  expect(plan({ [file]: before }, { [file]: after }).roles).toEqual([role])
})
