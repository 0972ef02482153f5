import {
  atLines,
  barChart,
  code,
  command,
  compose,
  emphasis,
  findings,
  folded,
  highlight,
  indexTable,
  link,
  list,
  listing,
  notice,
  paragraph,
  progressBar,
  prose,
  say,
  section,
  sideBySide,
  strong,
  table,
  words,
} from '../../reporter/framework/index.ts'

/** A document from loose content: each key is a section. */
export function documentOf(sections, settings = {}) {
  const parts = Object.entries(sections).map(([title, content]) => section(title, [paragraph(title, say(content))]))
  return compose({ title: 'Sample', sections: parts, ...settings }, undefined)
}

export function barsOf(count, valueAt) {
  return Array.from({ length: count }, (_, index) => ({ category: String(index + 1), value: valueAt(index) }))
}

const source = `export function search(items: number[], wanted: number, low = 0, high = items.length - 1): number {
  /* The range is closed
     at both ends. */
  if (low > high) return -1
  const middle = Math.floor((low + high) / 2)
  if (Number.isNaN(wanted)) {
    throw new TypeError(\`Cannot look for \${wanted}\`)
  }
  if (items[middle] === wanted) return middle
  return items[middle] < wanted ? search(items, wanted, middle + 1, high) : search(items, wanted, low, middle - 1)
}`

const callers = table({
  columns: ['Caller', { title: 'Calls', align: 'right' }],
  rows: [
    {
      cells: [
        code('Shelf.find(isbn)', { popover: 'Shelf.find(isbn: string): Book' }),
        progressBar({ value: 2, total: 3, text: '2 times' }),
      ],
      lines: [19],
    },
    [code('contains(items, wanted)', { href: 'contains.html' }), progressBar({ value: 1, total: 3, text: 'once' })],
  ],
})

/** A page with every kind of node on it. */
export const sample = documentOf(
  {
    Summary: words`${code('search', { popover: 'search(items, wanted)' })} was called 1,200 times,
      ${progressBar({ value: 800, total: 1200, text: '800 of them' })} by itself, and went
      ${barChart({ text: '7 levels', title: 'Recursion Depth Histogram', colors: ['red', 'magenta'], bars: barsOf(7, (index) => [400, 310, 220, 150, 0, 40, 1][index]), categoryLabel: 'Depth', valueLabel: 'Calls' })}
      deep. The others came from ${highlight({ text: 'two callers', title: 'Method Callers', opens: 'dialog', color: 'blue', content: callers })}.
      Besides itself it called only ${atLines([14], code('Math.floor', { popover: 'Math.floor(x)' }))}, in
      ${progressBar({ value: 1, total: 4, text: 'a quarter', color: 'green', details: false })} of all cases.`,
    Time: [
      words`It took ${highlight({ text: 'about 3 ms', title: 'Time', color: 'yellow', content: words`Its own share was ${progressBar({ value: 9, total: 10, text: 'most', color: 'yellow' })}, spread ${barChart({ title: 'Inner', bars: barsOf(4, (index) => index + 1) })}.` })},
        ${emphasis('not')} counting ${strong('one')} run that overflowed after
        ${barChart({ text: '10,000 levels', title: 'Overflow', colors: ['red', 'magenta'], bars: barsOf(10_000, (index) => (index < 60 ? 61 - index : 1)) })}.`,
      list([
        atLines([15, 16], 'The check for a number never failed.'),
        words`See ${link('the other page', 'other.html')}.`,
      ]),
      command(
        `npx vitest run search.test.ts -t 'finds the last item of a list that is long enough to make this line wrap'`,
      ),
      folded(
        'Before and after',
        sideBySide({
          left: 'Base',
          right: 'Head',
          rows: [
            { label: 'Calls', left: '96', right: '98' },
            { label: 'Depth', left: '4', right: '4' },
          ],
        }),
      ),
      table({
        columns: ['Path', { title: 'Runs', align: 'right' }],
        rows: [
          { cells: ['The range was empty', '12'], lines: [13] },
          [code('AbstractSingletonProxyFactoryBean.createInstanceWithoutAnyOfItsDependenciesResolved'), '3'],
        ],
      }),
    ],
    Source: [
      listing({
        source,
        firstLine: 10,
        counts: [
          { line: 10, count: 1200 },
          { line: 13, count: 1200 },
          { line: 14, count: 1188 },
          { line: 16, count: 0 },
          { line: 19, count: 800, atLeast: true },
        ],
      }),
    ],
  },
  {
    title: 'search',
    titleIsCode: true,
    subtitle: words`Exported function in ${code('src/search.ts')}, line 10`,
    links: [link('All functions', 'index.html')],
    header: [
      paragraph(
        'top',
        say([
          notice(prose('This run was cut short, so each count is a lower bound.')),
          findings([atLines([16], words`The ${code('throw')} on line 16 never ran.`), 'Only one test reaches it.']),
        ]),
      ),
    ],
  },
)

export function indexOf(count) {
  const rows = Array.from({ length: count }, (_, index) => {
    const calls = (index * 37) % 1009
    return {
      cells: [
        code(`function${index}`, { href: `function${index}.html` }),
        words`${calls}`,
        `Called mostly by helper${index % 7}x, and made no calls of its own.`,
      ],
      sortBy: [undefined, calls],
    }
  })
  return documentOf({
    Functions: indexTable({ columns: ['Function', { title: 'Calls', align: 'right' }, 'Summary'], rows }),
  })
}

/** A document with one text in every place that takes text. */
export function everywhere(text) {
  const charts = [
    code(text, { popover: text, href: text }),
    link(emphasis(text), text),
    atLines([1], strong(text)),
    progressBar({ text, caption: text, value: 1, total: 2 }),
    barChart({
      text,
      title: text,
      categoryLabel: text,
      valueLabel: text,
      bars: Array.from({ length: 60 }, () => ({ category: text, value: 1 })),
    }),
  ]
  const cells = { columns: [text, { title: text, align: 'right' }], rows: [[charts, text]] }
  const content = [
    charts,
    highlight({ text, title: text, content: charts }),
    highlight({ text, title: text, content: table(cells), opens: 'dialog' }),
    indexTable(cells),
    sideBySide({ left: text, right: text, rows: [{ label: text, left: text, right: text }] }),
    list([text]),
    notice(text),
    findings([text], text),
    command(text),
    folded(text, text),
    listing({ source: text, jsx: true }),
  ]
  return documentOf({ [text]: content, Other: text }, { title: text, subtitle: text, links: [link(text, text)] })
}
