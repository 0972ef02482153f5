import {
  barChart,
  choose,
  code,
  highlight,
  paragraph,
  progressBar,
  say,
  section,
  stop,
  table,
  when,
  words,
} from 'vitest-cer/report'

/** @import { Paragraph, Report } from 'vitest-cer/report' */
/** @import { Project } from './packages.js' */

/** @type {Paragraph<Project>} */
export const size = paragraph('size', [
  when('empty', ({ packages }) => packages.length === 0, [say('It installs nothing.'), stop]),
  when('one package', ({ packages }) => packages.length === 1, [
    say(({ packages }) => words`It installs only ${code(packages[0].name)}.`),
    stop,
  ]),
  say(({ packages }) => words`It installs ${packages.length} packages`),
  choose(
    'for development',
    ({ packages }) => (packages.every(({ dev }) => dev) ? 'all' : packages.some(({ dev }) => dev) ? 'some' : 'none'),
    {
      all: say(', all of them for development only.'),
      none: say(', and its users get them all.'),
      some: say(({ packages }) => {
        const value = packages.filter(({ dev }) => !dev).length
        return words`, and its users get ${progressBar({ text: words`${value} of them`, value, total: packages.length })}.`
      }),
    },
  ),
  say(({ packages }) => {
    const most = Math.max(...packages.map(({ needs }) => needs))
    const bars = Array.from({ length: most + 1 }, (_, count) => ({
      category: String(count),
      value: packages.filter(({ needs }) => needs === count).length,
    }))
    const labels = { title: 'Dependencies per Package', categoryLabel: 'Dependencies', valueLabel: 'Packages' }
    return most > 1 && words`Each depends on ${barChart({ text: words`up to ${most} others`, bars, ...labels })}.`
  }),
])

/** @type {Paragraph<Project>} */
export const licenses = paragraph(
  'licenses',
  choose('licenses', ({ licenses: { length } }) => (length > 1 ? 'several' : length === 1 ? 'one' : 'none'), {
    none: [],
    one: say((project) => words`All that it installs comes under ${project.licenses[0][0]}.`),
    several: say((project) => {
      const total = project.packages.length
      const rows = project.licenses.map(([license, { length }]) => [
        license,
        progressBar({ text: words`${length}`, value: length, total, color: 'green' }),
      ])
      const content = table({ columns: ['License', { title: 'Packages', align: 'right' }], rows })
      const text = words`${rows.length} licenses`
      return words`They come under ${highlight({ text, title: 'Licenses', opens: 'dialog', color: 'green', content })}.`
    }),
  }),
)

/** @type {Paragraph<Project>} */
export const copies = paragraph(
  'copies',
  when('repeated', ({ repeated }) => repeated.length > 0, [
    say('These are installed more than once:'),
    say(({ repeated }) =>
      table({
        columns: ['Package', 'Versions'],
        rows: repeated.map(([name, all]) => [code(name), all.map(({ version }) => version).join(', ')]),
      }),
    ),
  ]),
)

/** @type {Report<Project>} */
export const report = {
  title: ({ name }) => `What ${name} installs`,
  sections: [section('Packages', [size, licenses]), section('Copies', [copies])],
}
