// Where another plugin moves, wraps or replaces code, a count is right or is said to be unknown.
import MagicString from 'magic-string'
import { describe, expect, test } from 'vitest'
import { inProcess } from '../oracle/in-process.ts'

/** Each number that a target's entry gives as exact, by what it counts. */
function knownCounts({ notRecorded, calls, paths, nested = [], callees, uncountedLines }) {
  if (notRecorded) return {}
  const exactly = (rows, label, amount) =>
    rows.flatMap((row, index) => (row.exact ? [[label(row, index), amount(row)]] : []))
  const callsByLine = {}
  for (const { line, calls } of [...callees, ...nested.flatMap((row: any) => row.lateCallees)].flatMap(
    (row) => row.sites,
  ))
    if (!uncountedLines.includes(line)) callsByLine[`calls on ${line}`] = (callsByLine[`calls on ${line}`] ?? 0) + calls
  return Object.fromEntries([
    ['calls', calls],
    ...Object.entries(callsByLine),
    ...exactly(
      paths.lines,
      ({ line }) => `line ${line}`,
      ({ count }) => count,
    ),
    ...exactly(
      paths.loops,
      ({ line }, index) => `loop ${index} on ${line}`,
      ({ entries, trips }) => [entries, trips],
    ),
    ...exactly(
      nested,
      ({ id }) => id,
      ({ runs }) => runs,
    ),
    ...paths.branches.flatMap(({ line, text, outcomes }, index) =>
      exactly(
        outcomes,
        ({ label }) => `branch ${index} on ${line}: ${text} ${label}`,
        ({ count }) => count,
      ),
    ),
  ])
}

/** Records a file with and without a plugin. Returns the counts that are known in each run. */
async function compare(file, text, use, plugin) {
  const files = { [file]: text }
  const alone = await (await inProcess(files)).record(file, use)
  const { plain, record } = await inProcess(files, ['*'], {}, undefined, [{ name: 'other', ...plugin }])
  const { result, profile } = await record(file, use)
  expect(result).toEqual(await plain(file, use))
  const [truth, known] = [alone.profile, profile].map((each) =>
    Object.fromEntries(each.targets.map((target) => [target.id, knownCounts(target)])),
  )
  expect(truth).toMatchObject(known)
  return { truth, known, profile }
}

const lookAlike = (name) => `export function ${name}(list: number[]) {
  if (list.length > 1) return list.map((item) => item * 2)
  return list.slice(0)
}
`
const LOOK_ALIKES = ['one', 'two', 'three'].map(lookAlike).join('')
const useLookAlikes = ({ one, two, three }) => [
  one([1]),
  two([1, 2]),
  two([1]),
  ...[1, 2, 3].map(() => three([1, 2, 3])),
]

const HANDLERS = `export const handlers: Function[] = []
${'handlers.push((flag: boolean) => (flag ? String(1) : Number(1)))\n'.repeat(3)}`
const useHandlers = ({ handlers }) =>
  handlers.slice(-3).map((handler, index) => Array.from({ length: index + 1 }, (_, turn) => handler(turn > 0)))

describe.for(['pre', 'post'])('a %s plugin without a source map', (enforce) => {
  const rewriting = (rewrite) => ({ enforce, transform: (code) => ({ code: rewrite(code), map: null }) })
  const untyped = lookAlike('added').replace(': number[]', '')

  test.for([
    ['adds blank lines', (code) => `\n\n\n\n${code}`],
    ['adds a function that looks like the others', (code) => untyped + code],
    ['adds a statement to each function', (code) => code.replaceAll('if (', 'Math.abs(0);\nif (')],
    ['moves a function to the end', (code) => code.replace(/(export function one[^]*?)(export[^]*)/, '$2$1')],
  ])('%s, and all counts stay', async ([, rewrite]) => {
    const { known, truth } = await compare('a.ts', LOOK_ALIKES, useLookAlikes, rewriting(rewrite))
    expect(known).toEqual(truth)
  })

  test('shifts lines under a function that it wraps, and no count goes to a neighbour', async () => {
    const wrap = (code) => untyped + code.replace(/(function two.*\{)([^]*?)\n\}/, '$1 try {$2\n} finally {} }')
    const { known, truth } = await compare('a.ts', LOOK_ALIKES, useLookAlikes, rewriting(wrap))
    expect(known['a.ts#two'].calls).toBe(2)
    expect(known['a.ts#three']).toEqual(truth['a.ts#three'])
  })

  test('shifts anonymous look-alikes, and all counts stay', async () => {
    const { known, truth } = await compare(
      'a.ts',
      HANDLERS,
      useHandlers,
      rewriting((code) => `Math.abs(0);\n${code}`),
    )
    expect(known).toEqual(truth)
  })

  test('adds an anonymous look-alike, and no count goes to a neighbour', async () => {
    const add = (code) => code.replace(/handlers\.push/, 'handlers.push((request) => request.toString())\n$&')
    await compare('a.ts', HANDLERS, useHandlers, rewriting(add))
  })
})

test('a function that a plugin has replaced is not recorded, and says so', async () => {
  const load = () => 'export const one = () => 1, two = one, three = one'
  const { profile } = await compare('a.ts', LOOK_ALIKES, useLookAlikes, { load })
  expect(profile.targets.map(({ notRecorded }) => notRecorded)).toEqual(
    Array(3).fill(expect.stringMatching(/not found/)),
  )
})

test.for([
  ['if (!a) return 1; else return 2', 'if (a) return 2; else return 1'],
  ['return a === 0 ? 1 : 2', 'return a !== 0 ? 2 : 1'],
  ['if (a) return 1; if (b) return 1', 'if (a || b) return 1'],
])('a condition is not counted by another: %s as %s', async ([written, compiled]) => {
  const transform = (code) => ({ code: code.replace(written, compiled), map: null })
  const use = ({ f }) => [f(0, 1), f(1, 0), f(1, 0)]
  const { profile } = await compare('a.js', `export function f(a, b) { ${written} }`, use, { transform })
  expect(profile.targets[0].paths.branches[0].outcomes).toMatchObject([{ exact: false }, { exact: false }])
})

test('handlers that JSX leaves without a mapping of their own are found', async () => {
  const bodies = [
    'n',
    'n',
    'true',
    '{}',
    'null',
    'n + 1',
    'this',
    '[]',
    '({})',
    '`a`',
    'void 0',
    '<i />',
    '<></>',
    '(<row.Cell a="1" />)',
    "'a'",
  ]
  const text = `export function row(n) {
    return [${bodies.map((body) => `<b onClick={() => ${body}} />`).join(',\n')}]
  }`
  const { record } = await inProcess({ 'a.jsx': text }, ['*'], { jsxDEV: (_, props) => props })
  const callEach = ({ row }) => row(1).map(({ onClick }, index) => Array.from({ length: index + 1 }, onClick))
  const { targets } = (await record('a.jsx', callEach)).profile
  const inOrder = targets.toSorted((a, b) => a.source.firstLine - b.source.firstLine)
  expect(inOrder.map(({ calls }) => calls)).toEqual([1, ...bodies.map((_, index) => index + 1)])
})

describe.for(['js', 'ts'])('a %s file', (extension) => {
  const text = extension === 'ts' ? LOOK_ALIKES : LOOK_ALIKES.replaceAll(': number[]', '')
  const file = `a.${extension}`
  const countsOf = async (written, compilers: object[] = []) => {
    const { record } = await inProcess({ [file]: written }, ['*'], {}, undefined, compilers)
    return (await record(file, useLookAlikes)).profile.targets.map(knownCounts)
  }
  // Its edits have to be found by the source map.
  const wrapping = {
    name: 'wrapping',
    transform(code) {
      const edited = new MagicString(code)
      for (const { index } of code.matchAll(/if \(/g)) edited.appendLeft(index, 'try { ')
      for (const { index } of code.matchAll(/^\}/gm)) edited.appendLeft(index, '} finally {}')
      return { code: edited.toString(), map: edited.generateMap({ hires: true }) }
    },
  }

  test.for([
    ['a byte-order mark', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    [
      'characters of several bytes',
      text.replaceAll('return list', 'return /* é😀 */ list').replaceAll('if (', 'if (/* é😀 */ '),
    ],
  ])('with %s has the same counts', async ([, written]) => {
    const truth = await countsOf(text)
    expect(await countsOf(written)).toEqual(truth)
    expect(await countsOf(written, [wrapping])).toEqual(truth)
  })
})
