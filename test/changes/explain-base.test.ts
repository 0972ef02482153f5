import { expect, test } from 'vitest'
import { branched, testFile } from './branched.ts'

const prices = `export const toCents = (price) => Number(price) * 100
const stamp = () => performance.now()
export function total(prices) {
  stamp()
  return prices.reduce((sum, price) => sum + toCents(price), 0)
}`
const tests = testFile(
  "{ total } from './prices.js'",
  "test('exact', () => expect(total(['2'])).toBe(200))",
  "test('loose', () => expect(total(['3'])).toBeTruthy())",
)

test('explain --base shows the first call that differs, and no clock', async () => {
  const project = branched({ files: { 'prices.js': prices, 'prices.test.js': tests } })
  project.write({ 'prices.js': `// Lines move.\n${prices.replace('100', '10')}` })
  const [failing] = JSON.parse(
    (await project.cli(['explain', '--failed', '--base', 'main', '--format', 'json'])).stdout,
  )
  expect(failing.suspects[0]).toMatchObject({ id: 'prices.js#toCents', line: 2 })
  expect(failing.base).toMatchObject({ state: 'passed', departure: { onBase: '200' } })

  const { stdout } = await project.cli(['explain', 'prices.test.js:4', '--base', 'main'])
  expect(stdout.replaceAll(/\s+/g, ' ')).toContain(
    "differ is `toCents('3') → 30`, where the base had `toCents('3') → 300`.",
  )
})
