// Values and exceptions that come from the platform or a framework.
import { beforeAll, expect, test } from 'vitest'
import { renderText } from '../../reporter/render.ts'
import { createProject } from '../support/project.ts'
import { frontEndPackages } from './front-end.ts'

const ENVIRONMENTS = ['node', 'happy-dom', 'jsdom']
const VALUES = {
  Request: "new Request('http://localhost/')",
  Response: 'new Response()',
  Headers: 'new Headers()',
  FormData: 'new FormData()',
  URL: "new URL('http://localhost/')",
  URLSearchParams: 'new URLSearchParams()',
  Blob: 'new Blob([])',
  File: "new File([], 'a')",
  AbortSignal: 'new AbortController().signal',
  ReadableStream: 'new ReadableStream()',
  Event: "new Event('a')",
  EventTarget: 'new EventTarget()',
  TextEncoder: 'new TextEncoder()',
}
const takerIn = (environment) => `take_${environment.replace('-', '')}`

const files = {
  'src.js': `import { createElement, use } from 'react'
${ENVIRONMENTS.map((each) => `export function ${takerIn(each)}(value) {}`).join('\n')}
export const useName = (promise) => use(promise)
export const Name = ({ promise }) => createElement('b', null, useName(promise))
export const Broken = ({ promise }) => createElement('b', null, use(promise))
export function raise(value) { throw value }`,
  ...Object.fromEntries(
    ENVIRONMENTS.map((each) => [
      `${each}.test.js`,
      `// @vitest-${'environment'} ${each}
import { test } from 'vitest'
import { ${takerIn(each)} as take } from './src.js'
test('takes', () => { for (const value of [${Object.values(VALUES).join()}]) take(value) })`,
    ]),
  ),
  'signals.test.js': `// @vitest-${'environment'} happy-dom
import { act, createElement, Suspense } from 'react'
import { createRoot } from 'react-dom/client'
import { expect, test } from 'vitest'
import { Broken, Name, raise } from './src.js'
globalThis.IS_REACT_ACT_ENVIRONMENT = true
const show = async (type, promise) =>
  act(async () => createRoot(document.createElement('div')).render(createElement(Suspense, null, createElement(type, { promise }))))
test('suspends', () => show(Name, Promise.resolve('Al')))
test('fails', () => expect(show(Broken, Promise.reject(new RangeError()))).rejects.toThrow())
test('signals', () => {
  const redirect = Object.assign(new Error(), { digest: 'NEXT_REDIRECT;replace;/;307;' })
  for (const value of [Promise.resolve(), { then() {} }, new Response(), redirect]) try { raise(value) } catch {}
})`,
}

let profile

beforeAll(async () => {
  const project = createProject({ files, options: { targets: ['src.js#*'] }, packages: frontEndPackages(4) })
  const { code, output } = await project.record(['--maxWorkers=1'])
  expect(code, output).toBe(0)
  profile = project.profile()
})

const targetNamed = (name) => profile.targets.find(({ id }) => id === `src.js#${name}`)
const reportOn = (name) =>
  renderText({ ...profile, targets: [targetNamed(name)] }, { format: 'text' }).replaceAll(/\s+/g, ' ')

test.each(ENVIRONMENTS)("the platform's classes have their names in %s", (environment) => {
  const { classes } = targetNamed(takerIn(environment)).values.variables[0]
  expect(classes.map(({ name }) => name).sort()).toEqual(Object.keys(VALUES).sort())
})

test.each(['Name', 'useName'])('%s, which only suspends, lets no error escape', (name) => {
  expect(reportOn(name)).toContain('It suspended')
  expect(reportOn(name)).not.toMatch(/errors? escape|never returned/)
})

test('what a rejected promise makes `use` throw is an error', () => {
  expect(reportOn('Broken')).toMatch(/errors? escape.*RangeError/)
})

test('promises, responses and redirects are no errors', () => {
  expect(reportOn('raise')).toMatch(/It suspended twice.*It threw a redirect or another response twice/)
  expect(reportOn('raise')).not.toMatch(/errors? escape/)
})
