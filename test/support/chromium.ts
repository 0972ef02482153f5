import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import axe from 'axe-core'
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest'

const programs = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

export const chromiumPath: string | undefined =
  process.env.CHROMIUM_PATH ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => programs.map((program) => join(folder, program)))
    .find((path) => existsSync(path))

/** Skips each test of the calling file or suite when there is no Chromium, or fails it if CER_NO_SKIP is 1. */
export function needsChromium(): void {
  beforeEach(({ skip }) => {
    if (chromiumPath) return
    const reason = 'Chromium is not on PATH, and CHROMIUM_PATH is not set'
    if (process.env.CER_NO_SKIP === '1') throw new Error(reason)
    skip(reason)
  })
}

/** Gives a function that opens a page from disk. Its test fails if the page logs an error or requests anything. */
export function useChromium(): (html: string, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser | undefined
  needsChromium()
  afterAll(() => browser?.close())

  return async (html, options) => {
    browser ??= await chromium.launch({ executablePath: chromiumPath })
    const folder = mkdtempSync(join(tmpdir(), 'cer-page-'))
    const url = pathToFileURL(join(folder, 'page.html'))
    writeFileSync(url, html)
    const page = await browser.newPage({ viewport: { width: 1000, height: 800 }, ...options })
    page.setDefaultTimeout(15_000)
    const faults: string[] = []
    page.on(
      'request',
      (request) => request.url().split('?')[0] !== url.href && faults.push(`requested ${request.url()}`),
    )
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
    page.on('pageerror', (error) => faults.push(error.message))
    onTestFinished(async () => {
      await page.close()
      rmSync(folder, { recursive: true })
      expect(faults).toEqual([])
    })
    await page.goto(url.href)
    return page
  }
}

/** What axe finds wrong with the page as it stands. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source)
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()')
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))
}
