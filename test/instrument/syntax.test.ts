// Shapes of code in which an edit could land in the wrong place or change a meaning.
import { expect, test } from 'vitest'
import { inProcess } from '../oracle/in-process.ts'

const PRELUDE = `const seen = []
const note = (value) => (seen.push(value), value)
const none = undefined
const o = { self() { return this }, who(...args) { return [this === o, ...args] }, Box: class { made = 1 } }`

const JAVASCRIPT = [
  'return [(o?.self)?.().who(), (o?.no)?.().who?.(), eval?.("({ a: String })").a(1)]',
  'return [(o.who)(), (o?.who)(), (0, o.who)(), (o?.self()).who(), o?.["who"]?.(1), o.self?.().who(2)]',
  'return [none?.a.b(note(1)).c, none?.[note(2)](), none?.(note(3)).d(), o.no?.(note(4))?.e(), o?.no?.()]',
  'const p = { self() { return this }, a: 1 }; return [delete p?.self().a, delete none?.self().a, p.a]',
  'class A { #m() { return this } static t(a) { return [a?.#m() === a, a?.#m?.() === a] } } return [A.t(new A), A.t()]',
  'return [new o.Box, new (o.self().Box)(), new new Function("this.a = 1")(), new o.Box().made]',
  'return [o.who(1,), o.who(...[1],), o.who(/* ) */), o . who // (\n (2), 1..toFixed(), o?.\nwho()]',
  'switch(note(1)){case(note(1)):return(typeof(note(2)))}',
  'switch (note(1)) {} switch (note(2)) { case 1: case 2: } switch (note(3)) { default /* : */ : }',
  'try {} catch {} finally {} while (note(0)); for (;;) break; do; while (note(0)) note(1)',
  'for (let i = note("who" in o); i; i = false) for (o.self().key in o) for (o.self().item of [1]) note(o.key)',
  'let a, b; [a = note(1) || 2, o.self().b] = []; ({ [note("k")]: b = note(2) } = {}); return [a, b]',
  'if (note(1)) for (const a of [1]) note(a); else note(2)\nnote(3)\n;[note][0](4)\nnote\n`tag`',
  'let a = 1\nnote(a)\na++\nnote(a)\nconst f = () => note(a)\nf()\nconst b = await a\n++a\nreturn b',
  'const tag = (strings) => strings; const site = () => tag`a`; return [site() === site(), o.who`a${1}`]',
  'function* g() { note(yield)\n yield\n ;[1].map(note), yield* [yield(1)] } return [...g()]',
  'first: second: for (const a of [1, 2]) { third: switch (a) { case 1: continue first; default: break third } note(a) }',
  'const local = 1; return [eval("local"), (0, eval)("typeof local"), eval?.("typeof local"), arguments.length]',
  'class A { constructor(a) { note(a) } } class B extends A { constructor(a) { if (a) super(); else (() => super(2))() } } new B(1), new B',
  'var a = 1; { var a; function g() { return 2 } note(g()) } return [a, later()]; function later() { return typeof g }',
  'function g(a = note(1), b = o.self().who(a), c = new o.Box(), d = () => {}, { e = class {} } = {}) { return [b, c, d.name, e.name] } return [g(), g(0, 0, 0, note)]',
  'class A { a = note(1); b = this.m(...[2]); #c = () => {}; "d e" = function () {}; static s = note(3); constructor() { note([this.#c.name, this["d e"].name]) } m(x) { return x } } return new A().b',
  'const a = note(1),\n  b = () => {},\n  [c = note(2)] = []; let d; d ??= () => {}; return [a, b.name, c, d.name]',
  'const failing = [(a = none()) => {}, (a = o.no(note(1))) => {}, (a = new note()) => {}, (a = [...note(1)]) => {}, ({ a } = note()) => {}, (a = o.self().self().no()) => {}]; return failing.map((g) => { try { g() } catch (error) { return error.message } })',
  'return [() => (none || none)(), () => o?.self().no(), () => (none ?? o).no.more(), () => { const { a } = o?.no }].map((g) => { try { g() } catch (error) { return error.message } })',
  'return [(await note(2)) ** note(2), `${note(0) || note(1)}${note(1) ? note(2) : 3}`, note(null) ?? note(1)]',
]

/** TypeScript refuses a name that is declared twice. */
const ONLY_JAVASCRIPT = [
  'let a, b; (a) ??= () => {}; [(b) = () => {}] = []; return [a.name, b.name, ((__proto__ = () => {}) => __proto__.name)()]',
  'var g = note(typeof g); function g() {} function h() { return 1 } function h() { return 2 } return [g, h(), h.name, `${h}`]',
  'function shadow(p) { note(typeof p); function p() {} return p.name } return shadow(1)',
]

const TYPESCRIPT = [
  'return [(o.who as any)(), o.who!(), (<any>o.who)(), (o.who satisfies unknown)(), (o?.who as any)(), (o.who<1>)()]',
  'return [o?.self()!.who(), none?.a!.b(), none!?.a(), o?.who!(), o.who!?.(1), none?.a()!.b!(), o?.self!()!?.who()]',
  'return [o.who<() => 1>(1), o.who?.<1>(), note<1>?.(2), new o.Box<1>, new o.Box<1>(), o.who<1>`a`, note<1>(3)]',
  'type A = 1\nnote(1)\nlet b: A\nfor (const c of [1]) note(c)\ninterface D {}\nnote(2) as any\nnote(3)!',
  'let a; (a as any) ||= note(1); a! &&= note(2); const [b] = note([a]) as any; return <any>(note(b) ? 1 : 2)',
  'const f = (a): a is 1 => note(a), g = <T,>(a: T) => <T>note(a), h = async (): Promise<1> => note(1)!; return [f(1), g(2), await h()]',
]

const cases = [
  ...JAVASCRIPT.flatMap((code) => [
    ['js', code],
    ['ts', code],
  ]),
  ...ONLY_JAVASCRIPT.map((code) => ['js', code]),
  ...TYPESCRIPT.map((code) => ['ts', code]),
]

test.for(cases)('%s: %s', async ([extension, code]) => {
  const file = `a.${extension}`
  const { plain, record, withoutRuntime } = await inProcess({
    [file]: `${PRELUDE}\nexport async function f() { ${code} }\nexport { seen }`,
  })
  const use = async ({ f, seen }) => JSON.stringify([await f(), seen])
  const { result, target } = await record(file, use)
  expect(result).toBe(await plain(file, use))
  // Only the runtime takes our text out of the engine's messages.
  if (!code.includes('error.message')) expect(await withoutRuntime(file, use)).toBe(result)
  expect([target('f').calls, target('f').notRecorded]).toEqual([1, undefined])
})

test('a loop body without braces is counted after its trip has begun', async () => {
  const text = `export function f(list) {
    for (const item of list) continue
    for (const item of list) try { item.at(0) } catch {}
  }`
  const { record } = await inProcess({ 'a.js': text })
  const { paths } = (await record('a.js', ({ f }) => f(['a', null, null]))).target('f')
  expect(paths.loops).toMatchObject([
    { entries: 1, trips: 3 },
    { entries: 1, trips: 3 },
  ])
  expect(paths.branches.at(-1).outcomes).toMatchObject([{ count: 1 }, { count: 2 }])
})

test.for([
  ['try { return 1 } finally { try { null.a } catch {} }', [[{ kind: 'integer', count: 1 }]]],
  ['try { try { return 1 } finally { null.a } } catch {}', [[{ kind: 'undefined', count: 1 }]]],
  ['for (;;) try { return 1 } finally { break }', []],
])('the result of %s is what its caller gets, or is not stated', async ([body, kinds]: any) => {
  const { record } = await inProcess({ 'a.js': `export function f() { ${body} }` })
  const { values } = (await record('a.js', ({ f }) => f())).target('f')
  expect(values.variables.map((variable) => variable.kinds)).toEqual(kinds)
})

test('an accessor for an index on `Array.prototype` sees nothing of the recorder', async () => {
  const { record } = await inProcess({ 'a.js': 'export function f(n) { return n && f(n - 1) }' })
  const { target } = await record('a.js', ({ f }) => {
    Object.defineProperty(Array.prototype, 0, {
      set() {
        throw new Error('the setter ran')
      },
      configurable: true,
    })
    try {
      f(2)
    } finally {
      Reflect.deleteProperty(Array.prototype, 0)
      Array.prototype.length = 0
    }
  })
  expect(target('f').recursion.depths).toEqual([1, 1, 1])
})

test('a call in a default keeps its callee when its argument leads to the same default', async () => {
  const text = `const even = { add: (n) => n + 2 }, odd = { add: (n) => n + 1 }
    export function f(n, sum = (n % 2 ? odd : even).add(n && f(n - 1))) { return sum }`
  const { record } = await inProcess({ 'a.js': text })
  const { callees } = (await record('a.js', ({ f }) => f(4))).target('f')
  expect(callees.map(({ name, calls }) => [name, calls])).toEqual([
    ['even.add', 3],
    ['odd.add', 2],
  ])
})
