import { join } from 'node:path'
import { expect, test } from 'vitest'
import { paragraph, say, section } from '../../reporter/framework/index.ts'
import { renderPages, renderTerminalSummary, renderText } from '../../reporter/render.ts'
import { callee, caller, functionInfo, path, branch, profile, target, testShare, thrown } from '../support/profiles.ts'
import { randomProfile } from './random-profile.ts'

const many = (length, make) => Array.from({ length }, (_, index) => make(index))
const pagesOf = (...given) => new Map(renderPages(...given))

const outer = target('outer', { calls: 1, callees: [callee('inner', 2), callee('helper', 1)] })
const inner = target('inner', { callers: [caller('outer', 2)] })

test('callers and callees that are targets link to their pages, and all pages to the index', () => {
  const pages = pagesOf(profile([outer, inner]))
  const linksOf = (name) => new Set(pages.get(name).match(/(?<=href="(\.\/)?)[\w-]+\.html/g))
  expect([...pages.keys()]).toEqual([outer.report, inner.report, 'index.html'])
  expect(linksOf(outer.report)).toEqual(new Set([inner.report, 'index.html']))
  expect(linksOf(inner.report)).toEqual(new Set([outer.report, 'index.html']))
  expect(linksOf('index.html')).toEqual(new Set([outer.report, inner.report]))
})

test('an incomplete run says so on every page, and in the terminal', () => {
  const run = profile([outer, inner], { gaps: [{ kind: 'worker-died', subject: 'big.test.ts' }] })
  for (const output of [...pagesOf(run).values(), renderTerminalSummary(run, { outDir: 'out' })]) {
    expect(output).toMatch(/This run is incomplete\..*A worker died while running .*big/s)
  }
})

test('rendering leaves the profile as it was, and gives the same bytes again', () => {
  for (let seed = 0; seed < 20; seed++) {
    const run = randomProfile(seed)
    const first = pagesOf(run)
    expect(run).toEqual(randomProfile(seed))
    expect(pagesOf(run)).toEqual(first)
  }
})

test("a user's section is given the facts, in pages and in text", () => {
  const fanOut = section('Fan-out', [
    paragraph(
      'fan-out',
      say((facts) => `It has ${facts.calls.callees.items.length} callees.`),
    ),
  ])
  const run = profile([outer])
  expect(pagesOf(run, { sections: [fanOut] }).get(outer.report)).toMatch(/Fan-out.*It has 2 callees\./s)
  expect(renderText(run, { format: 'markdown', sections: [fanOut] })).toMatch(
    /## Fan-out\n\nIt has 2 callees\.\n\n## Source/,
  )
})

test('long lists are cut, and say so, to keep a page under 100 KB', () => {
  const hub = target('hub', {
    callers: many(500, (index) => caller(`src/callers/file${index}.ts#caller${index}`, index + 1)),
    callees: many(30, (index) => callee(`callee${index}`, index + 1, { timeMs: index })),
    recursion: { direct: 5000, depths: [125_250, ...many(5000, () => 1)] },
    time: { totalMs: 500, selfMs: 65 },
    throws: [thrown('Error', 10_000)],
    tests: many(10_000, (index) => testShare(`suite > case ${index}`, 1, { throws: [{ type: 'Error', calls: 1 }] })),
    paths: {
      possible: 2 ** 60,
      branches: [branch('x', { true: 1, false: 1 })],
      taken: many(1000, (index) =>
        path(
          index,
          1,
          many(60, () => [0, 0]),
        ),
      ),
    },
  })
  const page = pagesOf(profile([hub])).get(hub.report)
  expect(page).toMatch(/These are the first \d+ of 10,000\./)
  expect(Buffer.byteLength(page)).toBeLessThan(100_000)
})

test('the terminal shows the summary and page of a few targets, and the slowest of many', () => {
  const few = renderTerminalSummary(profile([outer, inner]), { outDir: 'out' })
  expect(few).toContain('`inner` was called twice, both times by `outer`.')
  expect(few).toContain(join('out', inner.report))

  const timed = (index) => target(`f${index}`, { calls: 300 - index, time: { totalMs: index, selfMs: index } })
  const table = renderTerminalSummary(profile(many(301, timed)), { outDir: 'out' })
  expect(table).toContain('Calls were recorded for 300 of the 301 targets.')
  expect(table.match(/(?<=\d  src.subject.ts)#f\d+/gm)).toEqual(many(5, (index) => `#f${299 - index}`))
  expect(table).toContain(join('out', 'index.html'))
})

test('namesakes are shown with their lines, and callers in the index with their owners', () => {
  const ids = ['log~0a1b2c', 'log~3d4e5f']
  const run = profile(
    ids.map((id) => target(id, { callers: [caller('Parser.next', 2)] })),
    { functions: ids.map((id, index) => functionInfo(id, { line: 7 + index })) },
  )
  expect(renderTerminalSummary(run, { outDir: 'out' })).toContain('src/subject.ts#log, line 8')
  expect(pagesOf(run).get('index.html')).toMatch(/subject\.(<wbr>)?ts:8.*Called by Parser\.next\./s)
})
