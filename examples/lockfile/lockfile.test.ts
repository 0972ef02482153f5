import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { compose, routeOf, routes, toText } from 'vitest-cer/report'
import { readProject } from './packages.js'
import { copies, licenses, report, size } from './report.js'

function projectWith(entries) {
  const packages = Object.entries(entries).map(([name, entry]) => [
    `node_modules/${name}`,
    { version: '1.0.0', license: 'MIT', ...entry },
  ])
  return readProject(JSON.stringify({ name: 'shop', packages: { '': {}, ...Object.fromEntries(packages) } }))
}

const mixed = projectWith({
  a: { dependencies: { b: '2', c: '1' } },
  'a/node_modules/b': { version: '2.0.0' },
  b: { dev: true },
  c: { license: 'ISC' },
})
const projects = [mixed, ...[{}, { a: {} }, { a: {}, b: {} }, { a: { dev: true }, b: { dev: true } }].map(projectWith)]

test('explains a lockfile', () => {
  expect(toText(compose(report, mixed), { details: false }).split('\n')).toEqual([
    'What shop installs',
    '══════════════════',
    '',
    'Packages',
    '────────',
    'It installs 4 packages, and its users get 3 of them (████░ 75.0%). Each depends',
    'on up to 2 others █·▃.',
    '',
    'They come under 2 licenses.',
    '',
    'Copies',
    '──────',
    'These are installed more than once:',
    '',
    '  Package  Versions',
    '  b        2.0.0, 1.0.0',
    '',
  ])
})

test.each([size, licenses, copies])('these projects take every route of $name', (graph) => {
  expect(new Set(projects.map((project) => routeOf(graph, project)))).toEqual(new Set(routes(graph)))
})

test('the program writes a page on this repository', () => {
  const files = ['main.js', '../../package-lock.json'].map((path) => fileURLToPath(new URL(path, import.meta.url)))
  const html = execFileSync(process.execPath, [...files, 'html'], { encoding: 'utf8' })
  expect(html).toContain('<h1>What vitest-cer installs</h1>')
})
