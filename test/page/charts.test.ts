import { describe, expect, test } from 'vitest'
import { barChart, code, highlight, progressBar, toHtml } from '../../reporter/framework/index.ts'
import { useChromium } from '../support/chromium.ts'
import { barsOf, documentOf, sample } from './sample.ts'

const open = useChromium()
const html = toHtml(sample)
const anchor = (page, text) => page.locator('.tinted', { hasText: text }).first()
const popover = (page) => page.locator(':popover-open')
const dialog = (page) => page.locator('dialog[open]')
const shownText = async (locator) => (await locator.innerText()).replace(/\s+/g, ' ')

async function tabTo(page, locator) {
  await locator.focus()
  await page.keyboard.press('Shift+Tab')
  await page.keyboard.press('Tab')
}

describe.each([
  ['a progress bar', '800 of them', '66.67% 800 of 1,200'],
  ['a bar chart', '7 levels', 'Recursion Depth Histogram 1 7 Click for the full chart'],
  ['a highlight', 'about 3 ms', 'Time Its own share was most 90.0%, spread .'],
  ['a highlight with a dialog', 'two callers', 'Method Callers Click for details'],
  ['a name that is tied to a line', 'Math.floor', 'Math.floor(x)'],
])('%s', (_, text, details) => {
  test('shows its popover above it on hover and on focus, and hides it again', async () => {
    const page = await open(html)
    await anchor(page, text).hover()
    expect(await shownText(popover(page))).toBe(details)
    const [above, below] = [await popover(page).boundingBox(), await anchor(page, text).boundingBox()]
    expect(above.y + above.height).toBeLessThan(below.y)
    await page.mouse.move(1, 1)
    await popover(page).waitFor({ state: 'detached' })

    await tabTo(page, page.locator('section :is(a, .tinted)', { hasText: text }).first())
    expect(await shownText(popover(page))).toBe(details)
    await page.keyboard.press('Escape')
    expect(await popover(page).count()).toBe(0)
  })
})

test('a popover with no room above goes below, stays on the screen and points at its anchor', async () => {
  const page = await open(html, { viewport: { width: 340, height: 400 } })
  const chart = anchor(page, '7 levels')
  await chart.evaluate((element) => element.scrollIntoView())
  await chart.hover()
  const [box, target] = [await popover(page).boundingBox(), await chart.boundingBox()]
  expect(box.y).toBeGreaterThan(target.y + target.height)
  expect([box.x >= 0, box.x + box.width <= 340]).toEqual([true, true])
  const arrow = await popover(page).evaluate((element) => parseFloat(getComputedStyle(element, '::after').left) + 6)
  expect(Math.abs(box.x + arrow - (target.x + target.width / 2))).toBeLessThan(2)
})

test('a tap shows a popover', async () => {
  const page = await open(html, { hasTouch: true })
  await anchor(page, '800 of them').tap()
  await page.waitForTimeout(300)
  expect(await popover(page).count()).toBe(1)
})

test('only what has details is tinted', async () => {
  const bars = barsOf(3, () => 1)
  const both = (details) => [
    progressBar({ text: `bar ${details}`, value: 1, total: 2, details }),
    barChart({ text: `chart ${details}`, title: 't', bars, details }),
  ]
  const page = await open(toHtml(documentOf({ A: [both(true), both(false), code('plain')] })))
  expect(await page.locator('section .tinted').allTextContents()).toEqual(['bar true\u00a050.0%', 'chart true\u00a0'])
  expect(await page.locator('section :is(.progress, .spark)').count()).toBe(4)
})

describe.each(['7 levels', 'two callers'])('the dialog of "%s"', (text) => {
  test('closes by its cross, a click outside and Escape, but not by a click inside', async () => {
    const page = await open(html)
    const ways = [
      () => page.getByRole('button', { name: 'Close' }).click(),
      () => page.mouse.click(5, 5),
      () => page.keyboard.press('Escape'),
    ]
    for (const close of ways) {
      await anchor(page, text).click()
      await dialog(page).locator('h2').click()
      expect([await dialog(page).count(), await popover(page).count()]).toEqual([1, 0])
      await close()
      expect(await dialog(page).count()).toBe(0)
    }
  })

  test('opens by keyboard, and gives the focus back', async () => {
    const page = await open(html)
    await anchor(page, text).focus()
    for (const key of ['Enter', 'Space']) {
      await page.keyboard.press(key)
      expect(await dialog(page).count()).toBe(1)
      await page.keyboard.press('Escape')
      expect(await page.locator(':focus').textContent()).toContain(text)
    }
  })
})

test('charts are inert in a popover and alive in a dialog', async () => {
  const content = [
    progressBar({ text: 'share', value: 1, total: 8 }),
    ' ',
    barChart({ text: 'spread', title: 'Inner', bars: barsOf(3, () => 1) }),
  ]
  const both = ['popover', 'dialog'].map((opens) => highlight({ text: `my ${opens}`, title: 't', opens, content }))
  const page = await open(toHtml(documentOf({ A: both })))
  await anchor(page, 'my popover').hover()
  expect(await popover(page).locator('.progress, .spark').count()).toBe(2)
  expect(await popover(page).locator('.tinted, a, [tabindex]').count()).toBe(0)

  await anchor(page, 'my dialog').click()
  await anchor(dialog(page), 'share').hover()
  await popover(page).hover()
  expect(await shownText(popover(page))).toBe('12.50% 1 of 8')
  await anchor(dialog(page), 'spread').click()
  expect(await dialog(page).count()).toBe(2)
  await page.keyboard.press('Escape')
  expect(await dialog(page).getAttribute('aria-label')).toBe('t')
})

test('the full chart has an axis that its bars agree with, and a tooltip per bar', async () => {
  const page = await open(html)
  await anchor(page, '7 levels').click()
  expect(await dialog(page).locator('.ticks span').allTextContents()).toEqual(['0', '100', '200', '300', '400'])
  const tops = (selector) =>
    dialog(page)
      .locator(selector)
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top))
  const [grid, bars] = [await tops('hr'), await tops('.bars i')]
  expect(bars[0]).toBeCloseTo(grid[4], 0)
  expect(bars[3]).toBeCloseTo((grid[1] + grid[2]) / 2, 0)
  for (const [index, value] of [400, 310, 220, 150, 0, 40, 1].entries()) {
    await dialog(page).locator('.bars div').nth(index).hover()
    expect(await dialog(page).locator('.bar-tip').innerText()).toBe(`Depth ${index + 1} · Calls: ${value}`)
  }
  expect(await dialog(page).locator('.scroller').count()).toBe(0)
})

test('past 50 bars, the chart scrolls by arrows, wheel and keys', async () => {
  const page = await open(html)
  expect(await anchor(page, '10,000 levels').innerText()).toContain('→')
  await anchor(page, '10,000 levels').click()
  const [status, tip] = ['.scroller output', '.bar-tip'].map(
    (selector) => () => dialog(page).locator(selector).innerText(),
  )
  await page.getByRole('button', { name: 'Later bars' }).click()
  expect(await status()).toBe('26–75 of 10,000')
  await dialog(page).locator('.bars div').first().hover()
  expect(await tip()).toBe('26: 36')
  await page.mouse.wheel(0, 120)
  await expect.poll(status, { timeout: 10_000 }).toBe('36–85 of 10,000')
  expect(await tip()).toBe('36: 26')
  await page.getByRole('button', { name: 'Earlier bars' }).click()
  expect(await status()).toBe('11–60 of 10,000')
  await dialog(page).locator('.bars').press('End')
  await page.keyboard.press('ArrowLeft')
  expect([await status(), await tip()]).toEqual(['9,951–10,000 of 10,000', '9999: 1'])
})

test.each([
  ['names', (index) => `bin ${index}`, 'bin 1099: 1,099'],
  ['years', (index) => String(1000 + index), '2099: 1,099'],
  ['grouped numbers', (index) => index.toLocaleString('en-US'), '1,099: 1,099'],
])('scrolling keeps categories that are %s as they were written', async (_, category, last) => {
  const bars = Array.from({ length: 1100 }, (_, index) => ({ category: category(index), value: index }))
  const page = await open(toHtml(documentOf({ A: barChart({ text: 'chart', title: 't', bars }) })))
  await anchor(page, 'chart').click()
  await page.locator('.bars').press('End')
  expect(await page.locator('.bar-tip').innerText()).toBe(last)
})
