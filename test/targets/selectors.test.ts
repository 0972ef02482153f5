import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { findTargets } from '../../plugin/targets/catalog.ts'
import { scratchFolder } from '../support/scratch.ts'

const FILES = {
  'src/account.ts':
    'export class Account { constructor() {} open() {} #add() {} get balance() {} get #sum() {} *[Symbol.iterator]() {} }',
  'src/text/pad.js': 'export function pad() { function widen() {} }\nexport default () => {}',
  'src/text/Row.tsx':
    'export const Row = () => <p />\nexport const routes = { "/users"() {} }\nexport const $get = () => {}',
  'app/[id]/(main)/page.jsx': 'export function pad() {}',
  'twins é/twins.ts': '{ function twin() { return 1 } } { function twin() { return 2 } }',
  'src/types.d.ts': 'export function pad(): void',
  'dist/pad.js': 'export function pad() {}',
  'node_modules/library/index.js': 'export function pad() {}',
}

const select = (...selectors) => selectIn(FILES, selectors)

function selectIn(contents: Record<string, string>, selectors) {
  const root = scratchFolder()
  for (const [file, text] of Object.entries(contents)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), text)
  }
  const { files, misses } = findTargets(root, selectors)
  return { misses, ids: [...files.values()].flatMap(({ targets }) => targets.map(({ id }) => id)) }
}

test.for([
  [['pad'], ['app/[id]/(main)/page.jsx#pad', 'src/text/pad.js#pad']],
  [['src/text/pad.js#pad'], ['src/text/pad.js#pad']],
  [['./src/text/pad.js#pad.widen'], ['src/text/pad.js#pad.widen']],
  [['src\\text\\pad.js#default'], ['src/text/pad.js#default']],
  [['dist/pad.js#pad'], ['dist/pad.js#pad']],
  [['app/[id]/(main)/page.jsx#pad'], ['app/[id]/(main)/page.jsx#pad']],
  [['Account.#add'], ['src/account.ts#Account.#add']],
  [['src/account.ts#Account.#add'], ['src/account.ts#Account.#add']],
  [
    ['Account.get balance', 'Account.get #sum'],
    ['src/account.ts#Account.get balance', 'src/account.ts#Account.get #sum'],
  ],
  [['Account.constructor'], ['src/account.ts#Account.constructor']],
  [['Account.[Symbol.iterator]'], ['src/account.ts#Account.[Symbol.iterator]']],
  [['Account.{open,#add}'], ['src/account.ts#Account.open', 'src/account.ts#Account.#add']],
  [['Account.{#add,open}'], ['src/account.ts#Account.open', 'src/account.ts#Account.#add']],
  [['src/**/*.{js,tsx}#{Row,pad}'], ['src/text/Row.tsx#Row', 'src/text/pad.js#pad']],
  [['*.widen'], ['src/text/pad.js#pad.widen']],
  [['$get'], ['src/text/Row.tsx#$get']],
  [['src/text/*.tsx#*'], ['src/text/Row.tsx#Row', 'src/text/Row.tsx#routes./users', 'src/text/Row.tsx#$get']],
  [
    ['src/**#*', '!Account.*', '!**/*.tsx#*', '!default'],
    ['src/text/pad.js#pad', 'src/text/pad.js#pad.widen'],
  ],
  [['!app/[id]/(main)/page.jsx#pad', 'pad', 'src/**#pad'], ['src/text/pad.js#pad']],
  [['./#pad.widen'], ['src/text/pad.js#pad.widen']],
  [['src/text#pad'], ['src/text/pad.js#pad']],
  [['pad', '!app#*'], ['src/text/pad.js#pad']],
  [['pad', '!./app/[id]/#*'], ['src/text/pad.js#pad']],
  [['src/**#pad', '!src/*#*', '!src/te#*'], ['src/text/pad.js#pad']],
])('%j', ([selectors, ids]) => {
  expect(select(...selectors)).toEqual({ ids, misses: [] })
})

test.for(['./', 'src', 'src/', 'src/*', 'src/*/', '*/text', 'src/**', '{app,src}', 'twins é'])(
  '%s excludes exactly what it selects',
  (place) => {
    const [all, selected] = [select('**#*').ids, select(`${place}#*`).ids]
    expect(selected).not.toEqual([])
    expect(select('**#*', `!${place}#*`).ids).toEqual(all.filter((id) => !selected.includes(id)))
  },
)

const ROUTES = [
  'app/(..)photo/route.js',
  'app/(admin)/[id]/route.js',
  'app/(admin)/i/route.js',
  'app/admin/route.js',
  'app/docs/[...slug]/route.js',
  'app/docs/[[...all]]/route.js',
  'app/docs/s/route.js',
  'app/shop/route.js',
  'app/{a,b}/route.js',
  'app/a/route.js',
].sort()
const routesWith = (part) => ROUTES.filter((route) => route.includes(part))

test.for<[string, string[]]>([
  ['app/(admin)', routesWith('(admin)')],
  ['app/(admin)/**', routesWith('(admin)')],
  ['app/(admin)/*/route.{js,ts}', routesWith('(admin)')],
  ['**/(admin)/**', routesWith('(admin)')],
  ['app/{(admin),(..)photo}', routesWith('(')],
  ['app/(admin)/[id]/*.js', routesWith('[id]')],
  ['app/*/[id]', routesWith('[id]')],
  ['app/(admin)/[h-j]', routesWith('/i/')],
  ['app/docs/[...slug]', routesWith('slug')],
  ['app/docs/[...slug]/**', routesWith('slug')],
  ['**/[...slug]/route.js', routesWith('slug')],
  ['**/[[...all]]/*', routesWith('all')],
  ['app/{a,b}/*', routesWith('{a,b}')],
  ['app/@(admin|shop)', ['app/admin/route.js', 'app/shop/route.js']],
  ['app/(shop)/**', []],
  ['app/shop/route.js/*', []],
])('the path %s selects and excludes these files alone', ([pattern, routes]) => {
  const files = Object.fromEntries(ROUTES.map((route) => [route, 'export function GET() {}']))
  const filesOf = (...selectors) => selectIn(files, selectors).ids.map((id) => id.replace('#GET', ''))
  expect(filesOf(`${pattern}#*`)).toEqual(routes)
  expect(filesOf('GET', `!${pattern}#*`)).toEqual(ROUTES.filter((route) => !routes.includes(route)))
})

test('a name selects all its namesakes, and each id selects one', () => {
  const { ids } = select('twin')
  expect(ids).toHaveLength(2)
  for (const id of ids) expect(select(id).ids).toEqual([id])
})

test('a name means its function, and not the callbacks that are handed to that', () => {
  const files = { 'a.js': 'export function listen() {}\nlisten(() => {})', 'b.js': 'listen(() => {})' }
  expect(selectIn(files, ['listen']).ids).toEqual(['a.js#listen'])
  expect(selectIn(files, ['b.js#listen']).ids).toEqual(['b.js#listen'])
  expect(selectIn(files, ['listen*']).ids).toHaveLength(3)
})

test('every id selects its own function', () => {
  const { ids } = select('*')
  expect(ids).toHaveLength(15)
  for (const id of ids) expect(select(id).ids).toEqual([id])
})

test.for([
  ['padd', 'src/text/pad.js#pad'],
  ['open', 'src/account.ts#Account.open'],
  ['#add', 'src/account.ts#Account.#add'],
  ['src/pad.js#pad', 'no source file matches "src/pad.js"'],
  ['node_modules/library#pad', 'no source file matches'],
  ['src/account.ts#', 'src/account.ts#Account.open'],
])('%s fits nothing, and the message helps', ([selector, hint]) => {
  const { ids, misses } = select(selector)
  expect(ids).toEqual([])
  expect(misses).toEqual([expect.stringContaining(hint)])
})
