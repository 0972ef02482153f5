// Shows what the instrumenter writes. Whether that is right is for the other tests to say.
import { expect, test } from 'vitest'
import { Outline } from '../../plugin/instrument/analyse/outline.ts'
import { instrument } from '../../plugin/instrument/index.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'

/** In each, `f` is the target. */
const PROGRAMS = {
  arrow: 'export const f = (a, b) => a + b',
  calls: 'function f(user) {\n  greet(user.name())\n  return new Box\n}',
  'optional-chain': 'function f(user) {\n  return user?.address.format?.()\n}',
  conditions: 'function f(a) {\n  if (a.ready && !a.failed) {\n    a.value ??= 1\n  }\n}',
  loops: 'function f(rows) {\n  for (const row of rows) {\n    if (row) break\n  }\n}',
  switch: 'function f(kind) {\n  switch (kind) {\n    case 1:\n    case 2:\n      return\n  }\n}',
  try: 'function f() {\n  try {\n    throw 1\n  } catch {\n  } finally {\n    done()\n  }\n}',
  async: 'async function f(reply) {\n  return await reply\n}',
  generator: 'function* f(items) {\n  yield* items\n}',
  'for-await': 'async function f(stream) {\n  for await (const item of stream);\n}',
  'await-using': 'async function f(lock) {\n  await using held = lock\n}',
  callback: 'function f(reply) {\n  reply.then(() => done())\n}',
  'kept-function': 'function f() {\n  return (a) => (a ? 1 : 2)\n}',
  default: 'function f(at = clock.now(), done = () => {}) {}',
  'declared-twice': 'function f() {\n  var g\n  function g() {}\n}',
  caller: 'import { f } from "./f.js"\nfunction other() {\n  retry(() => f(1))\n}',
}

function edited(text) {
  const source = parseSourceFile('a.js', text)
  const targets = source.functions.filter(({ name }) => name === 'f')
  const { plan, edited } = instrument(new Outline(source, targets), new Set(['f']), { text, readMap: () => ({}) })
  return edited.code.replaceAll(plan.key, 'KEY')
}

/** A line for each statement of ours, and short names. */
const readable = (code) =>
  code
    .replaceAll('__cer_', '$')
    .replace(/; (?=\S)/g, ';\n')
    .replace(/ +/g, ' ')
    .replace(/^ | $/gm, '')
    .replace(/\n+/g, '\n')

test.for(Object.entries(PROGRAMS))('%s', async ([name, text]) => {
  const [, functions] = /register.*\n([^]*)\n;var __cer_module/.exec(edited(text))
  const source = text.replace(/^/gm, '// ')
  await expect(`${source}\n\n${readable(functions).trim()}\n`).toMatchFileSnapshot(`fixtures/emitted/${name}.js`)
})

test('a whole module', async () => {
  // How the stand-in for the runtime is printed depends on what compiled the instrumenter.
  const code = edited('export function f() {}').replace(/\(function inertLink[^]*?\n}\)/, '(inertLink)')
  await expect(`${readable(code).trim()}\n`).toMatchFileSnapshot('fixtures/emitted/module.js')
})
