import { beforeAll, expect, test } from 'vitest'
import { accessibilityFaults, useChromium } from '../support/chromium.ts'
import { cartProject, kindsProject } from './projects.ts'

const open = useChromium()
let cart, kinds

const pageOf = async (project, ...args) => (await project.cli(['explain', '--format', 'html', ...args])).stdout
const chosen = (page) => page.locator('[aria-selected=true] code').textContent()
const rows = (page) => page.locator('[role=treeitem] code').allTextContents()

beforeAll(async () => {
  cart = await pageOf(cartProject(), 'half a euro')
  kinds = kindsProject()
})

test('opens at the first suspect, with its values beside its lines', async () => {
  const page = await open(cart)
  expect(await chosen(page)).toBe("toCents('1.5') → 105")
  expect(await page.locator('.details .lit samp').allTextContents()).toEqual(["euros = '1'", "fraction = '5'"])
})

test('a suspect links to its call', async () => {
  const page = await open(cart)
  await page.getByRole('link', { name: 'cart.ts:12' }).click()
  expect(await chosen(page)).toBe("total(['tea,2', 'bun,1.5']) → 305")
})

test('the keyboard moves, folds and searches', async () => {
  const page = await open(cart)
  await page.getByRole('tree').focus()
  await page.keyboard.press('ArrowLeft')
  expect(await chosen(page)).toMatch(/^parse\('bun,1.5'\)/)
  for (const key of ['Home', 'ArrowLeft']) await page.keyboard.press(key)
  expect(await rows(page)).toHaveLength(1)
  await page.keyboard.type('/tocents')
  expect([await chosen(page), await page.getByRole('status').textContent()]).toEqual([
    "toCents('2') → 200",
    '2 calls found',
  ])
  await page.keyboard.press('Enter')
  expect(await chosen(page)).toBe("toCents('1.5') → 105")
})

test('a click on the timeline chooses the call', async () => {
  const page = await open(cart)
  await page.locator('canvas').click({ position: { x: 300, y: 5 } })
  expect(await chosen(page)).toMatch(/^total\(/)
})

test.for(['light', 'dark'] as const)('axe finds no fault in the %s', async (colorScheme) => {
  expect(await accessibilityFaults(await open(cart, { colorScheme }))).toEqual([])
})

test('fits a phone', async () => {
  const page = await open(cart, { viewport: { width: 360, height: 700 } })
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360)
})

test('with 100,000 calls, only the rows in view are in the page', async () => {
  const page = await open(await pageOf(kinds, 'many'))
  await page.getByRole('button', { name: 'Unfold all' }).click()
  expect(await page.getByRole('status').textContent()).toMatch(/^100,\d{3} kept of 200,001 calls/)
  expect((await rows(page)).length).toBeLessThan(50)
  await page.getByRole('searchbox').fill('check(54321)')
  expect(await chosen(page)).toBe('check(54321) → 54321')
})

test('several failures share a page, and values stay text', async () => {
  const page = await open(await pageOf(kinds, '--failed', '--', '-t', 'hostile|classes'))
  expect(await page.locator('h1, section > h2').allTextContents()).toEqual(['2 tests failed', 'classes', 'hostile'])
  expect((await rows(page)).at(-1)).toContain('\\u001b[2J</script>```\\u202e')
})
