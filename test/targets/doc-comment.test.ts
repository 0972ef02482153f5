import { expect, test } from 'vitest'
import { descriptionOf } from '../../plugin/targets/doc-comment.ts'
import { parseSourceFile } from '../../plugin/targets/source-file.ts'

function describedBy(comment) {
  const source = parseSourceFile('a.ts', `${comment}export const pad = () => {}`)
  return descriptionOf(source, source.functions[0])
}

test.each([
  ['/** Pads it. */\n', 'Pads it.'],
  ['/**\r\n * Pads it\r\n * on the left.\r\n *\r\n * More.\r\n */\r\n', 'Pads it on the left.'],
  ['/**\n * Pads it.\n * @param text what to pad\n */\n', 'Pads it.'],
  ['/**\n * Pads it:\n * - left\n * - right\n */\n', 'Pads it:'],
  ['/** Undoes {@link trim | trimming}. */ ', 'Undoes `trim`.'],
  [`/** ${'long '.repeat(99)}*/\n`, `${'long '.repeat(60).trim()}…`],
  ['/** @deprecated */\n', undefined],
  ['/** The licence of the file. */\n\n', undefined],
  ['/** Of another. */ let other\n/* A remark. */\n', undefined],
  ['/**/\n', undefined],
  ['', undefined],
])('%j', (comment, description) => {
  expect(describedBy(comment)).toBe(description)
})
