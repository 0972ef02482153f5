import { describe, expect, test } from 'vitest'
import { code, highlight, progressBar, table, toHtml } from '../../reporter/framework/index.ts'
import { accessibilityFaults, useChromium } from '../support/chromium.ts'
import { documentOf, everywhere, indexOf, sample } from './sample.ts'

const open = useChromium()
const html = toHtml(sample)
const litLines = (page) => page.locator('.listing .lit').evaluateAll((lines) => lines.map((line) => line.id))

describe.each(['light', 'dark'])('in %s, axe finds nothing', (colorScheme) => {
  test('on the page, with a popover or with a dialog', async () => {
    const page = await open(html, { colorScheme, viewport: { width: 1400, height: 1200 } })
    await page.getByText('Before and after').click()
    await page.getByText('The check for a number').hover()
    expect(await accessibilityFaults(page)).toEqual([])
    await page.getByText('7 levels').hover()
    expect(await accessibilityFaults(page)).toEqual([])
    for (const text of ['10,000 levels', 'two callers']) {
      await page.getByText(text).click()
      expect(await accessibilityFaults(page)).toEqual([])
      await page.keyboard.press('Escape')
    }
  })

  test('in the index', async () => {
    expect(await accessibilityFaults(await open(toHtml(indexOf(5)), { colorScheme }))).toEqual([])
  })
})

test('hostile text stays text', async () => {
  const text = `javascript:"'></title></script></style><img src=x onerror=alert(1)>{{ 7 * 7 }}&amp;$& <!--`
  const page = await open(toHtml(everywhere(text)))
  expect(await page.title()).toBe(text)
  expect(await page.locator('img, [onerror], [href^=javascript]').count()).toBe(0)
  expect(await page.locator('script').count()).toBe(1)
  await page.locator('section a:has(.spark)').first().click()
  await page.locator('dialog[open] .bars').press('End')
  expect(await page.locator('dialog[open] .bar-tip').innerText()).toBe(`${text} ${text} · ${text}: 1`)
  const all = await page.locator('main').textContent()
  expect(all.split(text).length).toBeGreaterThan(80)
  expect(all.replaceAll(text, '')).not.toMatch(/onerror|&|49/)
})

test.each([
  ['a usual page', sample],
  ['an index', indexOf(3)],
  [
    'a table of code and bars',
    documentOf({
      A: table({
        columns: ['a', 'b'],
        rows: [[code('depth % 2 === 0 && x'), progressBar({ text: '1,000,000,000 times', value: 1, total: 2 })]],
      }),
    }),
  ],
  ['very long names', everywhere('x'.repeat(200))],
])('a phone need not scroll sideways for %s', async (_, document) => {
  const page = await open(toHtml(document), { viewport: { width: 340, height: 700 } })
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340)
})

test.each([
  ['without scripts', { javaScriptEnabled: false }, 'screen'],
  ['in print', {}, 'print'],
])('%s, the details follow the text and dead controls are gone', async (_, options, media) => {
  const page = await open(html, options)
  await page.emulateMedia({ media })
  const text = await page.locator('main').innerText()
  expect(text).toMatch(/was called 1,200 times[^]*Method Callers[^]*Shelf\.find[^]*Its own share/)
  expect(await page.locator('button:visible, input:visible').count()).toBe(0)
})

describe('the source', () => {
  test('is lit by pointing at text or a row, and by focus', async () => {
    const page = await open(html)
    await page.getByText('The check for a number').hover()
    expect(await litLines(page)).toEqual(['L15', 'L16'])
    await page.getByText('The range was empty').hover()
    expect(await litLines(page)).toEqual(['L13'])
    await page.locator('h1').hover()
    expect(await litLines(page)).toEqual([])
    await page.getByRole('link', { name: 'Math.floor' }).focus()
    expect(await litLines(page)).toEqual(['L14'])
  })

  test('lights the text that names a line', async () => {
    const page = await open(html)
    await page.locator('#L16').hover()
    expect(await page.locator('[data-lines].lit').allTextContents()).toEqual([
      'The throw on line 16 never ran.',
      'The check for a number never failed.',
    ])
  })

  test('is reached by a click, also from a dialog, and by Enter', async () => {
    const page = await open(html, { viewport: { width: 800, height: 400 } })
    const target = () =>
      page.locator(':target').evaluate((line) => line.getBoundingClientRect().bottom <= innerHeight && line.id)
    await page.getByText('The check for a number').click()
    expect(await target()).toBe('L15')
    await page.getByRole('row', { name: 'The range was empty' }).press('Enter')
    expect(await target()).toBe('L13')
    await page.getByText('two callers').click()
    await page.getByText('2 times').click()
    expect([await target(), await page.locator('dialog[open]').count()]).toEqual(['L19', 0])
  })

  test('has its counts in the margin', async () => {
    const page = await open(html)
    expect(await page.locator(':is(#L10, #L11, #L16, #L19) i').allTextContents()).toEqual([
      '1,200×',
      '',
      'never ran',
      '≥800×',
    ])
  })
})

test('a command is copied exactly', async () => {
  const page = await open(html, { permissions: ['clipboard-read', 'clipboard-write'] })
  await page.getByRole('button', { name: 'Copy' }).click()
  await page.getByText('Copied').waitFor()
  expect(await page.evaluate('navigator.clipboard.readText()')).toBe(sample.sections[1].blocks[2].text)
})

test('a name in a table is not cut in two to make room for a sentence', async () => {
  const rows = [[code('composeEmptyNode'), 'many words in a row '.repeat(9), 'and as many again '.repeat(9)]]
  const page = await open(toHtml(documentOf([table({ columns: ['Value', 'Seen as', 'Range'], rows })])))
  expect(await page.locator('td code').evaluate((name) => name.getClientRects().length)).toBe(1)
})

test('a side-by-side table marks the rows that differ', async () => {
  const page = await open(html)
  expect(await page.locator('.differs th').allTextContents()).toEqual(['Calls'])
})

test('an index of 5,000 rows sorts and searches all of them, and lays out 200', async () => {
  const page = await open(toHtml(indexOf(5000)))
  const shown = () =>
    page.evaluate(() => [...document.querySelectorAll('tbody tr')].filter((row) => row.checkVisibility()).length)
  const firstRow = () =>
    page.evaluate(() => Array.from(document.querySelector('tbody tr').cells, (cell) => cell.textContent))
  const sortBy = (title) => page.locator('th button', { hasText: title }).click()
  expect(await shown()).toBe(200)
  await sortBy('Calls')
  expect((await firstRow())[1]).toBe('1,008')
  await sortBy('Calls')
  expect((await firstRow())[1]).toBe('0')
  await sortBy('Function')
  await sortBy('Function')
  expect((await firstRow())[0]).toBe('function4999')

  await page.locator('input').fill('HELPER3x function49')
  expect([await shown(), await page.locator('output').innerText()]).toEqual([15, '15 of 5,000'])
  expect(await page.locator('.show-all').isVisible()).toBe(false)
  await page.locator('input').fill('helper3x')
  await page.locator('.show-all').click()
  expect(await shown()).toBe(714)
})

describe('line links', () => {
  const marked = (page) =>
    page.locator('.listing > :is(.lit, .visited, :target)').evaluateAll((lines) => lines.map((line) => line.id))

  test('after Back, only the earlier lines are lit', async () => {
    const page = await open(html)
    await page.getByText('The check for a number').click()
    await page.getByText('The range was empty').click()
    await page.mouse.move(0, 0)
    await page.goBack()
    await expect.poll(() => marked(page)).toEqual(['L15', 'L16'])
    await page.goBack()
    await expect.poll(() => marked(page)).toEqual([])
  })

  test('after Enter, Tab goes on from the link', async () => {
    const page = await open(html)
    const link = page.getByRole('link', { name: 'Math.floor' })
    const afterTab = async () => {
      await page.keyboard.press('Tab')
      return page.evaluate(() => document.activeElement.textContent)
    }
    await link.focus()
    const next = await afterTab()
    await link.press('Enter')
    await page.locator('#L14:target').waitFor()
    expect(await afterTab()).toBe(next)
  })
})

test("a dialog's address opens it, until it is closed", async () => {
  const page = await open(html)
  await page.goto(await page.getByRole('link', { name: 'two callers' }).evaluate((link) => link.href))
  await page.reload()
  expect(await page.locator('dialog[open] h2').innerText()).toBe('Method Callers')
  await page.keyboard.press('Escape')
  await expect.poll(() => page.url()).not.toContain('#')
})

test('on a phone, a number in a dialog stays with its unit', async () => {
  const figures = ['12,345 times', 'roughly 340 ms']
  const rows = figures.map((text) => [
    code('aLongName(first: string, second: number)'),
    progressBar({ text, value: 1, total: 3 }),
  ])
  const content = table({ columns: ['Name', 'Calls'], rows })
  const opener = highlight({ text: 'open', title: 'Callers', opens: 'dialog', content })
  const page = await open(toHtml(documentOf({ A: opener })), { viewport: { width: 340, height: 700 } })
  await page.getByRole('link', { name: 'open' }).click()
  const linesTaken = await page.locator('dialog td.right .tinted').evaluateAll((cells) =>
    cells.map((cell) => {
      const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode()
      const range = new Range()
      range.setStart(text, text.data.search(/\d/))
      range.setEnd(text, text.data.trimEnd().length)
      return range.getClientRects().length
    }),
  )
  expect(linesTaken).toEqual([1, 1])
})
