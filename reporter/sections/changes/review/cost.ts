// Does it cost more, or less?
import type { WorkChange } from '../../../analysis/changes/review.ts'
import { type Phrase, words } from '../../../framework/index.ts'
import { functionNamed } from '../../phrases/mentions.ts'
import { counted, digits, duration, shortened, times } from '../../wording.ts'
import { functionMention, inTest, type Telling } from './mentions.ts'

const LONGEST_CALLEE = 100

export function workItem(change: WorkChange, telling: Telling): Phrase {
  const { measure, callee = '', base, head, test, tests, isShared } = change
  const name = functionMention(change.function, telling)
  const often = `${times(head)} instead of ${base === 1 ? 'once' : digits(base)}`
  const what = {
    calls: words`${name} was called ${often}`,
    callee: words`${name}${isShared && ', with other watched code,'} called ${functionNamed(shortened(callee, LONGEST_CALLEE))} ${often}`,
    line: words`The busiest line of ${name} ran ${often}`,
    time: words`${name} took about ${duration(head)} instead of ${duration(base)}`,
  }[measure]
  return words`${what}, ${tests > 1 && `over ${counted(tests, 'test')}, as `}${inTest(test, telling)}.`
}
