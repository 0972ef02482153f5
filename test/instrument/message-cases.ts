// Every way to fail with an expression that the engine then quotes, times every shape of that expression.

const SUBJECTS = [
  'v',
  'o.v',
  'o["v"]',
  'o[k]',
  'o[id(k)]',
  'f()',
  'o.f(1)',
  'no()',
  'o.no(1)',
  'o.self().self().f()',
  'o.self().v',
  'o?.v',
  't`a`',
  'new C()',
  'new no()',
  '(await f())',
  '(await o).v',
  '(yield v)',
  '(k ? v : f())',
  '(f(), v)',
  '(w = f())',
  '(f() + 1)',
  '[f()][0]',
  'this',
  'imported(v)',
  'missing',
  'missing()',
  'space.imported(v)',
  'space.missing',
  'hidden',
]

/** When these are iterated, the engine's wording depends on which part of them ran last. */
const SHORT_CIRCUITS = ['o?.f()', 'o.f?.()', 'o?.self().v', '(v || v)', '(v ?? f())']

const USES = [
  'X()',
  'X?.(1)',
  'X.m(1)',
  'X?.m()',
  'new (X)(1)',
  '(X).m`a`',
  'id(...X)',
  'const { a } = X',
  'const [{ a } = X] = []',
]
const ITERATING_USES = ['id(...X, 1)', 'return [...X]', 'const [a] = X', 'for (const a of X);', 'for (const a of X());']

/** Here V8 itself quotes the wrong thing, and we do not follow it. */
const WORDED_OTHERWISE = [
  'const [a] = (f() + 1)',
  'for (const a of new C()());',
  'for await (const a of o?.v);',
  'for await (const a of new no());',
  'for await (const a of (k ? v : f()));',
]

const combine = (uses, subjects) => uses.flatMap((use) => subjects.map((subject) => use.replace('X', subject)))

const STATEMENTS = [
  'const [a] = await f()',
  'const { a } = await f()',
  ...combine(USES, [...SUBJECTS, ...SHORT_CIRCUITS]),
  ...combine(ITERATING_USES, SUBJECTS),
  ...combine(['for await (const a of X);'], SUBJECTS),
].filter((statement) => !WORDED_OTHERWISE.includes(statement))

const cases = STATEMENTS.map(
  (
    statement,
    index,
  ) => `  [${JSON.stringify(statement)}, async function* case${index}({ v, w, k, f, t, id, no, o, C, hidden }) {
    ${statement}
  }],`,
)

export function messageFiles(extension: string) {
  return {
    [`failures.${extension}`]: `import * as space from './imports.js'
import { hidden, imported, missing } from './imports.js'

export const cases = [
${cases.join('\n')}
]
`,
    'imports.js': 'export const imported = (value) => value, missing = undefined, hidden = 1\n',
    [`failures-${extension}.test.js`]: `import { test } from 'vitest'
import { cases } from './failures.${extension}'
import { note } from './note.js'

function where(error) {
  // Vite 7 cannot format some of these stacks.
  try {
    return error.stack.split('\\n')[0] + /failures\\..s:\\d+/.exec(error.stack)
  } catch {}
}

test('messages', async () => {
  for (const [statement, run] of cases) {
    const messages = []
    for (const v of [undefined, 5]) {
      const f = () => v
      const o = { v, f, no: v, self: () => o }
      const generator = run.call(v, { v, k: 'v', f, t: f, id: (value) => value, no: v, o, C: class {}, hidden: v })
      await generator.next().then(() => generator.next(v)).catch((error) => messages.push(error.message, where(error)))
    }
    note([statement, messages])
  }
})
`,
  }
}
