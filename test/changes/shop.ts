// A small project, and edits to it that a pull request might make.

export const shop = {
  'src/cart.ts': `import { priceOf } from './prices.ts'

export interface Item {
  sku: string
  quantity: number
}

export function total(items: Item[]): number {
  let sum = 0
  for (const item of items) sum += priceOf(item.sku) * item.quantity
  return sum
}

export function isEmpty(items: Item[]): boolean {
  return items.length === 0
}
`,
  'src/prices.ts': `const prices: Record<string, number> = { tea: 4, jam: 3, bun: 1 }

export function priceOf(sku: string): number {
  return prices[sku] ?? 0
}
`,
  'test/cart.test.ts': `import { expect, test } from 'vitest'
import { total } from '../src/cart.ts'

test('adds up a cart', () => {
  expect(total([{ sku: 'tea', quantity: 3 }, { sku: 'bun', quantity: 6 }])).toBeGreaterThan(10)
})

test('an unknown item is free', () => {
  expect(total([{ sku: 'yak', quantity: 1 }])).toBe(0)
})
`,
  'test/prices.test.ts': `import { expect, test } from 'vitest'
import { priceOf } from '../src/prices.ts'

test('knows jam', () => {
  expect(priceOf('jam')).toBe(3)
})
`,
}

/** `total` looks a price up for every unit, and has a new helper. */
export const slowerTotal = {
  'src/cart.ts': shop['src/cart.ts'].replace(
    '  for (const item of items) sum += priceOf(item.sku) * item.quantity\n  return sum\n}\n',
    `  for (const item of items) {
    for (let unit = 1; unit <= item.quantity; unit++) sum += priceOf(item.sku) * rateFor(unit)
  }
  return sum
}

function rateFor(unit: number): number {
  return unit > 100 ? 0.9 : 1
}
`,
  ),
}

/** `priceOf` throws at an unknown item, and the test for that case is replaced. */
export const stricterPrices = {
  'src/prices.ts': shop['src/prices.ts'].replace(
    '  return prices[sku] ?? 0',
    "  if (!(sku in prices)) throw new RangeError('Unknown item')\n  return prices[sku]",
  ),
  'test/cart.test.ts': shop['test/cart.test.ts'].replace(
    /test\('an unknown.*/s,
    `test('an unknown item is refused', () => {
  expect(() => total([{ sku: 'yak', quantity: 1 }])).toThrow(RangeError)
})
`,
  ),
}

/** `total` gives a discount, which the tests are too coarse to notice, and has a limit that none of them reaches. */
export const cheaperBulk = {
  'src/cart.ts': shop['src/cart.ts'].replace(
    '  return sum\n',
    "  if (sum > 1000) {\n    throw new RangeError('Too much')\n  }\n  return sum > 10 ? sum - 2 : sum\n",
  ),
}
