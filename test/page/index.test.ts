import { expect, test } from 'vitest'
import { renderPages } from '../../reporter/render.ts'
import { idOf, largeRun } from '../sections/large-run.ts'
import { accessibilityFaults, useChromium } from '../support/chromium.ts'
import { callee, caller, profile, target } from '../support/profiles.ts'

const open = useChromium()
const run = largeRun()
const html = [...renderPages(run)].at(-1)[1]
const status = (page) => page.locator('.search output').innerText()
const firstName = (page) => page.locator('.index tbody td').first().innerText()

test.each(['light', 'dark'])('axe finds nothing in %s', async (colorScheme) => {
  const page = await open(html, { colorScheme })
  await page.locator('input').fill('step99')
  await page.locator('.arcs li').nth(2).hover()
  expect(await accessibilityFaults(page)).toEqual([])
})

test('a phone need not scroll sideways', async () => {
  const page = await open(html, { viewport: { width: 340, height: 700 } })
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(340)
})

test('the order, the search and the filter outlast a visit to another page', async () => {
  const page = await open(html)
  await page.getByRole('button', { name: 'Time', exact: true }).click()
  await page.getByRole('button', { name: 'Time', exact: true }).click()
  await page.locator('input').fill('layer3')
  await page.locator('select').selectOption('Called')
  const seen = async () => [await status(page), await firstName(page), await page.locator('input').inputValue()]
  expect(await seen()).toEqual(['67 of 1,000', 'step300', 'layer3'])
  await page.goto('about:blank')
  await page.goBack()
  expect(await seen()).toEqual(['67 of 1,000', 'step300', 'layer3'])
})

test('the count tells how many rows are shown, and the idle come last', async () => {
  const page = await open(html)
  expect([await status(page), await firstName(page)]).toEqual(['1,000 in all, the first 200 shown', 'step999'])
  await page.locator('.show-all').click()
  expect(await status(page)).toBe('1,000 in all')
})

test('a phrase, a filter and an id each find just their rows', async () => {
  const page = await open(html)
  await page.locator('input').fill('never called')
  expect(await status(page)).toMatch(/^330 of/)
  await page.locator('input').fill(idOf(123))
  expect([await status(page), await firstName(page)]).toEqual(['1 of 1,000', 'step123'])
  await page.locator('input').fill('')
  await page.locator('select').selectOption('Not called')
  expect(await status(page)).toMatch(/^330 of/)
})

test('the picture shows the calls of a row that is pointed at, and leads to its functions', async () => {
  const page = await open(html)
  const row = page.locator('.arcs li', { hasText: 'src/layer4/' })
  await row.hover()
  expect(await page.locator('.traffic b').allTextContents()).toEqual(['← 335', '→ 335'])
  expect(await row.locator('.note a').first().getAttribute('href')).toMatch(/^\.\/src-layer4.*\.html$/)
  await row.getByRole('link', { name: 'src/layer4/' }).click()
  await expect.poll(() => status(page)).toBe('100 of 1,000')
})

test('the names on a way back to a function are links', async () => {
  const recursion = { through: [caller('c', 1)], routes: [{ names: ['b', 'c'] }] }
  const circle = [
    target('a', { calls: 2, callees: [callee('b', 1)], recursion }),
    target('b', { callers: [caller('a', 1)], callees: [callee('c', 1)] }),
    target('c', { callers: [caller('b', 1)], callees: [callee('a', 1)] }),
  ]
  const page = await open([...renderPages(profile(circle))][0][1])
  const links = page.locator('p', { hasText: 'One way back' }).locator('a')
  expect(await links.evaluateAll((all) => all.map((link) => link.getAttribute('href')))).toEqual(
    circle.slice(1).map(({ report }) => `./${report}`),
  )
})
