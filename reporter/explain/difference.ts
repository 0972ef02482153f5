import { shortened } from '../sections/wording.ts'
import type { Failure } from './model.ts'

const LONGEST = 100
/** How much of what they share stays before the first difference. */
const LEAD = 30
const PRINTED_OBJECT = /^(?:\w+ )?(?:[[{]\n|\[]$|{}$)/

/** Vitest prints a member on each line. */
const onOneLine = (text: string): string => text.replace(/,\n\s*([\]}])/g, ' $1').replace(/\n\s*/g, ' ')

/** The two values around where they first differ, if Vitest's message cuts them short. */
export function differenceOf({ message, actual, expected }: Failure): { got: string; wanted: string } | undefined {
  if (actual === undefined || !/…|\.\.\.|\[(?:Object|Array)]|(?:Object|Array)\(/.test(message)) return undefined
  const texts = [actual, expected!].map((text) => (PRINTED_OBJECT.test(text) ? onOneLine(text) : JSON.stringify(text)))
  let same = 0
  while (same < texts[0].length && texts[0][same] === texts[1][same]) same++
  const from = same > LONGEST - LEAD ? same - LEAD : 0
  const [got, wanted] = texts.map((text) =>
    shortened((from > 0 ? '…' : '') + text.slice(from, from + 2 * LONGEST), LONGEST),
  )
  return { got, wanted }
}
