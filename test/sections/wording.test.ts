import { expect, test } from 'vitest'
import { article, digits, duration, percent, shortened } from '../../reporter/sections/wording.ts'

test.each([
  [digits(-1234567), '-1,234,567'],
  [digits(0.12345), '0.12345'],
  [digits(2 ** 60), 'about 1.2 × 10^18'],
  [percent(1, 1000), 'under 1%'],
  [percent(999, 1000), 'over 99%'],
  [percent(5, 5), '100%'],
  [duration(0.9996), '1 ms'],
  [duration(0.3449), '340 µs'],
  [duration(0.3449, 1), '300 µs'],
  [duration(1_234_567), '1,200 s'],
  [duration(1e-8), 'under 1 ns'],
  [shortened('a\n  🙂🙂🙂', 4), 'a 🙂…'],
  [['Error', 'URL', 'HTTPError', 'Uint8Array', 'undefined', 'Map'].map(article).join(' '), 'an a an a an a'],
])('%s', (actual, expected) => {
  expect(actual).toBe(expected)
})
