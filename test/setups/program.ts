/** A test file. `tests` maps each title to the body of its test. */
export function testFile(tests: Record<string, string>, head = "import { double } from './math.js'") {
  const declared = Object.entries(tests).map(([title, body]) => `test('${title}', async () => { ${body} })`)
  return `import { expect, test, vi } from 'vitest'\n${head}\n${declared.join('\n')}\n`
}

export const MATH = 'export function double(n) { return n * 2 }\nexport function half(n) { return n / 2 }\n'

/** Each test calls `double` a different power of two times, so that a total tells which of them were counted. */
export const PROGRAM = {
  'math.js': MATH,
  'a.test.js': testFile({ one: 'double(1)', two: 'double(1); double(2)' }),
  'b.test.js': testFile({ four: 'for (let n = 0; n < 4; n++) double(n)' }),
  'c.test.js': testFile({ eight: 'for (let n = 0; n < 8; n++) double(n)' }),
}

export const DOUBLE = 'math.js#double'

export const gapsOf = (profile) => profile.gaps.map(({ kind, subject }) => `${kind} ${subject}`.trim())

export const callsById = (profile) => Object.fromEntries(profile.targets.map(({ id, calls }) => [id, calls]))
