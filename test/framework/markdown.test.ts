import fc from 'fast-check'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'
import {
  barChart,
  code,
  command,
  emphasis,
  folded,
  link,
  list,
  listing,
  notice,
  progressBar,
  strong,
  table,
  toMarkdown,
} from '../../reporter/framework/index.ts'
import { barsOf, documentOf, sample } from '../page/sample.ts'

const parse = (markdown) =>
  micromark(markdown, {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  })
const tagsOf = (html) => html.match(/<[^>]*>/g)
const squeeze = (text) => text.replace(/[\s\u200b]/g, '')
const textOf = (html) =>
  html
    .replace(/<[^>]*>/g, '')
    .replace(/&(lt|gt|quot|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', amp: '&' })[name])

const pieces = [
  ...'`*_~[]()<>!|\\#@&$:-+=." \n\tax1'.split(''),
  ...'``` [x](y) <b> </details> <!-- &amp; @octocat #12 GH-3 :tada: [^1] ---'.split(' '),
  '\n\n',
  '    ',
  '1. ',
  '[ ] ',
  'https://example.com',
  'www.example.com',
  'a@example.com',
]
const hostile = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
  .map((parts) => parts.join(''))
  .filter((text) => text.trim() !== '')

const places = {
  prose: (a, b) => [a, code(b), a],
  'code that touches code': (a, b) => [code(a), code(b)],
  link: (a, b) => [a, link(b, 'https://example.com/a_(b)')],
  emphasis: (a, b) => [a, strong(b), emphasis(a), b],
  list: (a, b) => list([a, code(b)]),
  table: (a, b) => table({ columns: [a, 'x'], rows: [[code(b), a]] }),
  notice: (a, b) => notice([a, command(b)]),
  folded: (a, b) => folded([a, code(b)], b),
  listing: (a) => listing({ source: a.replaceAll('\n', ' ') }),
  headings: (a, b) => documentOf({ [a]: b }, { title: b }),
}

test.each(Object.entries(places))('any text stays text in %s', (_, build) => {
  const tame = parse(toMarkdown(build('AAA', 'BBB')))
  fc.assert(
    fc.property(hostile, hostile, (a, b) => {
      const html = parse(toMarkdown(build(a, b)))
      expect(tagsOf(html)).toEqual(tagsOf(tame))
      expect(squeeze(textOf(html))).toBe(squeeze(textOf(tame).replace(/AAA|BBB/g, (name) => (name === 'AAA' ? a : b))))
      const outsideCode = textOf(html.replace(/<code[^]*?<\/code>/g, ' '))
      expect(outsideCode).not.toMatch(/@\w|#\d|GH-\d|:\w+:|:\/\//)
    }),
    { seed: 1, numRuns: 200 },
  )
})

test('only web addresses become links', () => {
  const addresses = [
    'javascript:alert(1)',
    ' JavaScript:x',
    'java\nscript:x',
    'data:text/html,x',
    'a b.html#c:d',
    'https://example.com/(',
  ]
  const html = parse(toMarkdown(list(addresses.map((address) => link('x', address)))))
  expect(html.match(/href="[^"]*"/g)).toEqual(['href="https://example.com/("'])
})

test('a bar is never empty or full for a share that is neither', () => {
  const bars = [0, 1, 9999, 10_000].map((value) => toMarkdown(progressBar({ value, total: 10_000 })))
  expect(bars).toEqual(['(░░░░░ 0%)', '(█░░░░ \\<0.1%)', '(████░ \\>99.9%)', '(█████ 100%)'])
})

test('a chart shows 50 bars and then an arrow', () => {
  const chart = (count) => toMarkdown(barChart({ title: 't', bars: barsOf(count, (index) => [0, 1][index] ?? 1000) }))
  expect([chart(50), chart(51)]).toEqual([`·▁${'█'.repeat(48)}`, `·▁${'█'.repeat(48)}→`])
})

test("a dialog's content is folded after its paragraph, unless details are off", () => {
  expect(parse(toMarkdown(sample))).toMatch(/all cases\.<\/p>\s<details>\s<summary>Method Callers<\/summary>\s<table>/)
  expect(toMarkdown(sample, { details: false })).not.toContain('Method Callers')
})

test('headings start at the level asked for', () => {
  expect(toMarkdown(documentOf({ A: 'b' }), { headingLevel: 3 })).toBe('### Sample\n\n#### A\n\nb\n')
})
