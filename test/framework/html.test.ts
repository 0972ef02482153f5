import { expect, test } from 'vitest'
import { atLines, barChart, code, listing, progressBar, table, toHtml } from '../../reporter/framework/index.ts'
import { barsOf, documentOf, sample } from '../page/sample.ts'

const bodyOf = (sections) => toHtml(documentOf(sections)).match(/<main>[^]*<\/main>/)[0]

test('a page is small, and the same whatever was compiled before it', () => {
  const first = toHtml(sample)
  bodyOf({ A: code('a', { popover: 'b' }) })
  expect(toHtml(sample)).toBe(first)
  expect(Buffer.byteLength(first)).toBeLessThan(60_000)
})

test('a chart of 100,000 levels is hardly larger than one of 51', () => {
  const size = (count) => bodyOf({ A: barChart({ title: 't', bars: barsOf(count, () => 1) }) }).length
  expect(size(100_000) - size(51)).toBeLessThan(200)
})

test('equal popovers are written once', () => {
  const name = code('a', { popover: 'b' })
  expect(bodyOf({ A: [name, name] }).match(/role="tooltip"/g)).toHaveLength(1)
})

test('ids are distinct, with like titles and with two listings', () => {
  const ids = bodyOf({ 'a b': listing({ source: 'x' }), 'A-B': listing({ source: 'y' }), 日本: 'z', 語: 'z' }).match(
    / id="[^"]*"/g,
  )
  expect([ids.length, new Set(ids).size]).toEqual([5, 5])
})

test('lines that the page does not show get no link', () => {
  const html = bodyOf({ A: [atLines([9, 2, 1], 'here'), atLines([9], 'elsewhere'), listing({ source: 'a\nb' })] })
  expect(html).toContain('<a data-lines="1 2" href="#L1">here</a>elsewhere')
})

test('highlighting follows tokens over lines, and knows JSX text and properties from keywords', () => {
  const html = bodyOf({ A: listing({ source: '/* a\nb */ x.catch(<p>if {null}</p>)', jsx: true }) })
  expect(
    Array.from(html.matchAll(/<span class="(\w+)">(.*?)<\/span>/g), ([, kind, text]) => `${kind} ${text}`),
  ).toEqual(['comment /* a', 'comment b */', 'keyword p', 'literal null', 'keyword p'])
})

test('a column of bars is aligned right, so that they line up', () => {
  const { columns } = table({ columns: ['a', 'b'], rows: [['x', progressBar({ value: 1, total: 2 })]] })
  expect(columns.map(({ align }) => align)).toEqual(['left', 'right'])
})

test('a long path may break at its slashes, and a short one is left alone', () => {
  expect(bodyOf({ A: 'a/b.ts and examples/fibonacci/<main>.ts' })).toContain(
    'a/b.ts and examples/<wbr>fibonacci/&lt;main&gt;.ts',
  )
})

test('a name breaks between its words only where one part of it is long', () => {
  expect(bodyOf({ A: 'AsyncBatcher.#clearTimeout useSyncExternalStoreWithSelector' })).toContain(
    'AsyncBatcher.<wbr>#clearTimeout use<wbr>Sync<wbr>External<wbr>Store<wbr>With<wbr>Selector',
  )
})
