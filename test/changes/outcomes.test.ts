// One comparison of a change with many edits. Each edit has a source file and a test file of its own.
import { spawnSync } from 'node:child_process'
import { beforeAll, describe, expect, test } from 'vitest'
import { toText } from '../../reporter/framework/index.ts'
import { outcomeItem } from '../../reporter/sections/changes/review/behaviour.ts'
import { workItem } from '../../reporter/sections/changes/review/cost.ts'
import { reachItems } from '../../reporter/sections/changes/review/reach.ts'
import { branched, testFile } from './branched.ts'

/** The source, with `«base|head»` where they differ, the body of its test, and what the report says. */
const differing = {
  threshold: [
    'export const f = (n) => (n > «10|20» ? 0 : 5)',
    'expect(f(12)).toBeLessThan(9)',
    'returned 5 instead of 0 in “threshold”, and no assertion noticed.',
  ],
  negation: [
    `export const f = (user) => user.role «===|!==» 'admin'`,
    `f({ role: 'guest' })`,
    'returned `true` instead of `false`',
  ],
  'deep text': [
    `export const f = (key) => ({ user: { links: ['/«a|b»/' + key] } })`,
    `f(['s3', 'cret'].join(''))`,
    'returned a value whose `user.links[0]` is another string of the same length',
  ],
  'key from data': [
    'export const f = (key) => ({ [key]: «1|2» })',
    `f(['s3', 'cret'].join(''))`,
    'whose `[…]` is 2 instead of 1',
  ],
  'large number': ['export const f = (n) => n * «3|4»', 'f(1234567)', 'another number of the same order of magnitude'],
  argument: [
    `export function f(headers) { headers.set('methods', '«GET|PUT»') }`,
    'f(new Map())',
    'left `headers` in another state',
  ],
  receiver: ['export class f { n = 0; up() { this.n += «1|2» } }', 'new f().up()', 'left `this.n` as 2 instead of 1'],
  'class field': [
    'export class f { n = «1|2»; read() { return this.n } }',
    'new f().read()',
    'returned 2 instead of 1',
  ],
  default: ['export const f = (n = «1|2») => n', 'f()', 'returned 2 instead of 1'],
  rejection: [
    'export async function f(n) { if (n > «1|0») throw new RangeError(); return n }',
    'await f(1).catch(() => {})',
    'threw a `RangeError` instead of returning 1',
  ],
  generator: [
    'export function* f() { yield 1; yield «2|3»; yield 4 }',
    'const g = f(); g.next(); g.next()',
    'yielded 3 instead of 2',
  ],
  closure: ['export function f(n) { const k = n + «1|2»; return () => k }', 'f(1)()', 'returned 3 instead of 2'],
  'handed callback': [
    'const kept = []\nconst hand = (callback) => void kept.push(callback)\nexport function f() { hand((n) => n + «1|2»); return kept }',
    'f()[0](1)',
    'returned 3 instead of 2',
  ],
  'line break': ['export function f(n) {\n  return« |\n»Math.abs(n)\n}', 'f(1)', 'returned `undefined` instead of 1'],
  'late call': [
    'export const f = (n) => (n === 9990 ? «1|2» : 0)',
    'for (let n = 0; n < 1e4; n++) f(n)',
    'had another outcome',
  ],
  'beside a clock': [
    'export const f = (given) => ({ at: performance.now(), given, total: «5|6» })',
    'f({ id: crypto.randomUUID() })',
    'whose `total` is 6 instead of 5',
  ],
  'derived constant': [
    'const RATE = «2|3»\nconst TWICE = RATE * 2\nexport const f = () => TWICE',
    'f()',
    'which reads `RATE`, returned 6 instead of 4',
  ],
  'broken test': ['export const f = () => «1|2»', 'expect(f()).toBe(1)', 'returned 2 instead of 1 in “broken test”.'],
  quadratic: [
    'export function f(all) { for (let i = 1; i < all.length; i++) «if (all[i] === all[i - 1])|for (let j = 0; j < i; j++) if (all[i] === all[j])» return true }',
    'f([...Array(100).keys()])',
    'ran 4,950 times instead of 99, in “quadratic”',
  ],
  'one query each': [
    `const query = async (ids) => ids
export const routes = new Map()
export const f = (ids) => routes.get('/team')(ids)
routes.set('/team', async (ids) => «query(ids)|(await Promise.all(ids.map((id) => query([id])))).flat()»)`,
    'await f([...Array(40).keys()])',
    'called `query` 40 times instead of once',
  ],
}

const unproven = {
  'unrun line': [
    'export function f(kg) {\n  if (kg > 50) {\n    return «90|9»\n  }\n}',
    'f(1)',
    'no test reached the edit on line 3',
  ],
  'unrun arm': [
    'export const f = (n) => (n > 5 && n < 9 ? «90|9» : 5)',
    'f(7 + 7)',
    'no test reached the edit on line 1',
  ],
  'unrun callback': [
    'export const f = (all) => all.map((n) => n * «2|3»)',
    'f([])',
    'no test reached the edit on line 1',
  ],
  'unused default': ['export const f = (n = «1|2») => n', 'f(0)', 'no test reached the edit on line 1'],
  'guard removed': [
    'export function f(n) {\n«  if (n < 0) throw new Error()\n|»  return n\n}',
    'f(1)',
    'no test reached the code that was taken from line 2 of the base',
  ],
  'new branch': ['export function f(n) {\n  «|if (n > 0) »return n\n}', 'f(1)', 'no test found `n > 0` (line 2) false'],
}

const loop = 'let sum = 0\n  for (const n of all) sum += Math.round(n)\n  return sum'
const alike = {
  rename: ['export const f = («n|count») => «n|count» + 1', 'f(1)'],
  'extracted helper': [
    `«|const whole = (n) => Math.round(n)\n»export function f(all) {\n  ${loop.replace('Math.round', '«Math.round|whole»')}\n}`,
    'f(Array(50).fill(1))',
  ],
  'loop to reduce': [
    `export function f(all) {\n  «${loop}|return all.reduce((sum, n) => sum + Math.round(n), 0)»\n}`,
    'f(Array(50).fill(1))',
  ],
  'extracted constant': ['«|const LIMIT = 3\n»export const f = (n) => n > «3|LIMIT»', 'f(1), f(5)'],
  'then to await': [
    'export const f = «(p) => p.then((n) => n + 1).then((n) => n * 2)|async (p) => ((await p) + 1) * 2»',
    'await f(Promise.resolve(1))',
  ],
  'key order': ['export const f = () => ({ «a: 1, b: 2|b: 2, a: 1» })', 'f()'],
  'helper with other parameters': [
    'const area = («w, h|{ w, h }») => w * h\nexport const f = (n) => area(«n, 2|{ w: n, h: 2 }»)',
    'f(3)',
  ],
  clock: ['export const f = («n|m») => ({ at: performance.now(), n: «n|m» })', 'f(1)'],
  cycle: ['export function f() { const «a|b» = {}; «a.self = a|b.self = b»; return «a|b» }', 'f()'],
  getter: [
    'export const f = («a|b») => «a|b»',
    'let reads = 0; f({ get x() { return reads++ } }); expect(reads).toBe(0)',
  ],
}

const cases = { ...differing, ...unproven, ...alike }
const fileOf = (name) => `src/${name.replaceAll(' ', '-')}.js`
const sources = (side) =>
  Object.fromEntries(
    Object.entries(cases).map(([name, [text]]) => [fileOf(name), text.replaceAll(/«(.*?)\|(.*?)»/gs, side)]),
  )
const testFiles = Object.entries(cases).map(([name, [, body]]) => [
  fileOf(name).replace('.js', '.test.js'),
  testFile(`{ f } from '../${fileOf(name)}'`, `test('${name}', async () => { ${body} })`),
])

let project, review, items

beforeAll(async () => {
  project = branched({ files: { ...sources('$1'), ...Object.fromEntries(testFiles) } })
  project.commit(sources('$2'))
  review = await project.compare(['--out-dir', 'cer-report', '--', '--no-isolate', '--maxWorkers=1'])
  // A report shows only so many items, so each is rendered by itself.
  const telling = { review, linkTo: () => undefined }
  items = [
    ...review.outcomes.map((each) => outcomeItem(each, telling)),
    ...review.work.map((each) => workItem(each, telling)),
    ...reachItems({ ...telling, review: { ...review, verdict: 'unproven' } }),
  ].map((item) => toText([item], { width: Infinity }))
}, 120_000)

const saidOf = (name) => items.filter((item) => item.includes(`${fileOf(name)}:`))

describe('a difference is told', () => {
  test.for(Object.entries({ ...differing, ...unproven }))('%s', ([name, [, , sentence]]) => {
    expect(saidOf(name).join()).toContain(sentence)
  })
})

describe('an edit that keeps the meaning is not', () => {
  test.for(Object.keys(alike))('%s', (name) => {
    expect(saidOf(name)).toEqual([])
    const own = review.functions.filter(({ file }) => file === fileOf(name))
    expect(own.some(({ compared }) => compared > 0)).toBe(true)
    expect(review.unjudged.filter(({ file }) => file === fileOf(name))).toEqual([])
  })
})

test('only the test that the change breaks ends differently', () => {
  expect(review).toMatchObject({ verdict: 'changed', code: 0, complete: true })
  expect(review.tests).toMatchObject({
    differing: [{ test: { name: 'broken test' }, base: 'passed', head: 'failed' }],
    failing: [],
  })
})

test('no text or large number of a run is stored', () => {
  const found = spawnSync('grep', ['-rlE', 's3cret|3703701|4938268', 'cer-report'], {
    cwd: project.root,
    encoding: 'utf8',
  })
  expect(found).toMatchObject({ status: 1, stdout: '' })
  expect(project.read('cer-report/profile.json')).not.toMatch(/"(?:digest|input)"/)
})

test('the page names the commits, and links a function to its report on both sides', () => {
  const page = project.read('cer-report/changes.html')
  for (const ref of ['main', 'HEAD']) expect(page).toContain(project.git('rev-parse', ref).slice(0, 7))
  const links = Array.from(page.matchAll(/href="\.\/([^"]*threshold[^"]*)"/g), ([, href]) => href)
  expect(links).toEqual([expect.stringMatching(/^base\//), expect.not.stringContaining('/')])
  for (const href of links) expect(project.exists(`cer-report/${href}`)).toBe(true)
})

test('diff gives the same review from the stored profiles, in JSON or XML', async () => {
  const { stdout } = await project.cli([
    'diff',
    'cer-report/base/profile.xml',
    'cer-report/profile.xml',
    '--format',
    'json',
  ])
  expect(JSON.parse(stdout)).toEqual(JSON.parse(review.stdout))
})
