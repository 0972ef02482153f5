import { describe, expect, test } from 'vitest'
import { isFunction } from '../../plugin/targets/ast.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'

function functionsOf(text, file = 'src/a.ts') {
  const source = parseSourceFile(file, text)
  expect(source.syntaxError).toBeUndefined()
  return source.functions.filter(({ node, role }) => isFunction(node) && role === 'named')
}

const namesOf = (text, file?) => functionsOf(text, file).map(({ name }) => name)
const idsOf = (text) => functionsOf(text).map(({ id }) => id)

const JAVASCRIPT: [string, string[]][] = [
  ['function pad() {}', ['pad']],
  ['export async function* pad() {}', ['pad']],
  ['const pad = () => {}, trim = function () {}, cut = function other() {}', ['pad', 'trim', 'cut']],
  ['let pad; pad = (() => {})', ['pad']],
  ['function pad() { function widen() {} const cut = () => {} }', ['pad', 'pad.widen', 'pad.cut']],
  ['function pad(list) { list.map((item) => { const widen = () => item }) }', ['pad', 'pad.widen']],
  [
    'function pad(list) { const wide = list.map((item) => item); setTimeout(function later() {}) }',
    ['pad', 'pad.later'],
  ],
  [
    'class Account { open() {} static find() {} close = () => {}; static of = function () {} }',
    ['Account.open', 'Account.find', 'Account.close', 'Account.of'],
  ],
  [
    'class Account { constructor() { this.close = () => {} } #add() {} }',
    ['Account.constructor', 'Account.close', 'Account.#add'],
  ],
  [
    'class Account { get balance() {} set balance(value) {} get #sum() {} }',
    ['Account.get balance', 'Account.set balance', 'Account.get #sum'],
  ],
  [
    'class List { *[Symbol.iterator]() {} "two words"() {} 1() {} }',
    ['List.[Symbol.iterator]', 'List.two words', 'List.1'],
  ],
  ['const Account = class { open() { const check = () => {} } }', ['Account.open', 'Account.open.check']],
  [
    'const format = { cents() {}, euros: () => {}, date: { short() {} }, get sign() {} }',
    ['format.cents', 'format.euros', 'format.date.short', 'format.get sign'],
  ],
  ['const format = Object.freeze({ cents() {} })', ['format.cents']],
  ['function create() { return { open() {} } }', ['create', 'create.open']],
  ['export default function () {}', ['default']],
  ['export default () => {}', ['default']],
  ['export default function pad() {}', ['pad']],
  ['export default class { open() {} }', ['default.open']],
  ['export default { open() {} }', ['default.open']],
  ['Foo.prototype.bar = function () {}; inst.parse = () => {}', ['Foo.bar', 'inst.parse']],
  ['module.exports = () => {}; exports.pad = () => {}; module.exports.cut = () => {}', ['default', 'pad', 'cut']],
  ['const Button = memo(forwardRef(() => {})); const Card = memo(function Inner() {})', ['Button', 'Card']],
  ['function Form() { const submit = useCallback(() => {}, []); useEffect(() => {}) }', ['Form', 'Form.submit']],
  ['function sort(compare = () => 0) {}', ['sort', 'sort.compare']],
  ['const squares = [1].map((n) => n * n); test("it", () => {})', []],
  ['function größe() {}', ['größe']],
]

const TYPESCRIPT: [string, string[]][] = [
  ['function pad(a: string): string; function pad(a: number): string; function pad(a) {}', ['pad']],
  ['declare function pad(): void; interface A { open(): void }; type B = () => void', []],
  ['abstract class Shape { abstract area(): number; scale(): void; scale() {} }', ['Shape.scale']],
  ['namespace Text.Pad { export function left() {} } function right() {}', ['Text.Pad.left', 'right']],
  ['const pad = ((a) => a) as Pad, format = { cents() {} } satisfies Format', ['pad', 'format.cents']],
  ['class Account { @logged open() {} accessor close = () => {} }', ['Account.open', 'Account.close']],
  ['export const pad = <T,>(value: T) => value', ['pad']],
]

const JSX = 'const Row = ({ pick }) => { const label = () => "a"; return <a onClick={() => pick()}>{label()}</a> }'

describe('names', () => {
  test.for(JAVASCRIPT)('%s', ([text, names]) => {
    for (const extension of ['js', 'jsx', 'ts', 'tsx']) expect(namesOf(text, `a.${extension}`)).toEqual(names)
  })

  test.for(TYPESCRIPT)('%s', ([text, names]) => {
    for (const extension of ['ts', 'tsx', 'mts']) expect(namesOf(text, `a.${extension}`)).toEqual(names)
  })

  test.for(['js', 'jsx', 'tsx'])('of a component in a .%s file', (extension) => {
    expect(namesOf(JSX, `a.${extension}`)).toEqual(['Row', 'Row.label'])
  })
})

describe('ids', () => {
  const NAMESAKES = ['{ function pad() { return 1 } }', '{ function pad() { return 2 } }', 'function trim() {}']

  test('are the path and the name', () => {
    expect(idsOf('class Account { #add() {} }')).toEqual(['src/a.ts#Account.#add'])
  })

  test('tell namesakes apart, even with the same text', () => {
    const ids = idsOf([...NAMESAKES, NAMESAKES[0], 'class A { open() {} static open() {} }'].join('\n'))
    expect(new Set(ids).size).toBe(6)
    expect(ids.slice(0, 3)).toEqual([
      expect.stringMatching(/#pad~\w{6}$/),
      expect.stringMatching(/#pad~\w{6}$/),
      'src/a.ts#trim',
    ])
  })

  test('survive moves, comments, spacing, a BOM and CRLF', () => {
    const moved = `\uFEFF// Moved.\r\n${NAMESAKES.toReversed().join('\r\n').replaceAll('return', '\r\n/* why */ return')}`
    expect(idsOf(moved).toReversed()).toEqual(idsOf(NAMESAKES.join('\n')))
  })
})
