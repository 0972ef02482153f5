/** A small program. `twice` is called 3 times by `quadruple.test.ts`, and `countdown` 4 times by its own test file. */
export const program = {
  'src/maths.ts': `export function twice(n: number) {
  return n * 2
}
export const quadruple = (n: number) => twice(twice(n))
export function countdown(n: number): number {
  if (n < 0) throw new RangeError('negative')
  return n === 0 ? 0 : countdown(Math.floor(n - 1))
}
`,
  'src/quadruple.test.ts': `import { expect, test } from 'vitest'
import { quadruple, twice } from './maths'
test('<a> & "b"\\n\\x1B[31mred', () => { expect(quadruple(1)).toBe(twice(2)) })
`,
  'src/countdown.test.ts': `import { expect, test } from 'vitest'
import { countdown } from './maths'
test('reaches zero', () => { expect(countdown(2)).toBe(0) })
test('refuses', () => { expect(() => countdown(-1)).toThrow() })
`,
}

export const sections = {
  'sections.mjs': `import { paragraph, say, section, words } from 'vitest-cer/report'
export default [section('Mine', [paragraph('mine', [say(({ target }) => words\`My own count is \${target.calls}.\`)])])]`,
}
