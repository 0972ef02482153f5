import { stripVTControlCharacters } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { code, command, list, listing, progressBar, strong, table, toText } from '../../reporter/framework/index.ts'
import { everywhere, sample } from '../page/sample.ts'

test('wrapping fills each line, and loses no word', () => {
  const sentence = fc.array(fc.stringMatching(/^[a-z]{1,12}$/), { minLength: 1, maxLength: 60 })
  fc.assert(
    fc.property(sentence, fc.integer({ min: 12, max: 60 }), fc.boolean(), (parts, width, color) => {
      const lines = stripVTControlCharacters(toText(strong(parts.join(' ')), { width, color })).split('\n')
      expect(lines.join(' ')).toBe(parts.join(' '))
      lines.forEach((line, index) => {
        expect(line.length).toBeLessThanOrEqual(width)
        if (index > 0) expect(`${lines[index - 1]} ${line.split(' ')[0]}`.length).toBeGreaterThan(width)
      })
    }),
    { seed: 1 },
  )
})

test('a bar stays with its percentage, and a command on one line', () => {
  const content = [progressBar({ text: 'one of two', value: 1, total: 2 }), command('npx vitest run -t "a  b"')]
  expect(toText(content, { width: 18 })).toBe('one of two\n(███░░ 50.0%)\n\n  npx vitest run -t "a  b"')
})

test('a list hangs behind its marks', () => {
  expect(toText(list(['aa bb cc', code('d')], { ordered: true }), { width: 9 })).toBe('1. aa bb\n   cc\n2. `d`')
})

test('a table wraps its widest column, and lines up wide characters', () => {
  const rows = [
    ['one two three four five six', '1'],
    ['日本語', '200'],
  ]
  expect(toText(table({ columns: ['Name', { title: 'N', align: 'right' }], rows }), { width: 21 }).split('\n')).toEqual(
    ['  Name              N', '  one two three     1', '  four five six', '  日本語          200'],
  )
})

test('a listing drops shared indentation, and tells "never ran" from "at least 0"', () => {
  const counts = [
    { line: 9, count: 1200, atLeast: true },
    { line: 10, count: 0 },
    { line: 11, count: 0, atLeast: true },
  ]
  expect(toText(listing({ source: '  a\r\n    b\r\n  c\r\n', firstLine: 9, counts })).split('\n')).toEqual([
    ' 9   ≥1,200× │ a',
    '10 never ran │   b',
    '11           │ c',
  ])
})

test('no control character gets through from any node', () => {
  const text = toText(everywhere('a\u001b[2J\u0007\r\u009b\u202e\0b'))
  expect(text).toContain('a\\u001b[2J\\u0007')
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u)
})

test('colour is off unless asked for', () => {
  expect(toText(sample)).not.toContain('\u001b')
  expect(toText(sample, { color: true })).toContain('\u001b[34m███░░\u001b[39m')
})
