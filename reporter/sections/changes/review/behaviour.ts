// Does it do something else now, and do the new tests prove it?
import { addTo } from '../../../../common/maps.ts'
import type { OutcomeChange } from '../../../analysis/changes/review.ts'
import { code, type Phrase, words } from '../../../framework/index.ts'
import type { OutcomeDifference, PublicGlimpse, TestEnding } from '../../../profile/model.ts'
import { aFew, quotedSource } from '../../phrases/mentions.ts'
import { article, capitalised, counted, digits, plural } from '../../wording.ts'
import { named } from '../phrases.ts'
import { functionMention, functionName, inTest, type Telling, testMention } from './mentions.ts'

const LITERALS = /^(?:true|false|null|undefined|NaN|-?Infinity)$/

function value({ kind, number, exact, length, className }: PublicGlimpse): Phrase {
  if (LITERALS.test(kind)) return code(kind)
  if (number !== undefined) {
    if (exact !== undefined) return exact ? String(number) : `about ${number}`
    return `a number of ${digits(number)} or ${number > 0 ? 'more' : 'less'}`
  }
  if (length === 0) return kind === 'string' ? 'an empty string' : 'an empty array'
  if (length !== undefined)
    return kind === 'string' ? `a string of ${counted(length, 'character')}` : `an array of ${counted(length, 'item')}`
  if (className !== undefined) return [article(className), ' ', named({ name: className })]
  return /^(?:object|error|function|symbol|bigint|getter)$/.test(kind) ? `${article(kind)} ${kind}` : 'a value'
}

/** `5 instead of 0`, or `another string of the same length` where what may be told of the two is alike. */
function instead(base: PublicGlimpse, head: PublicGlimpse): Phrase {
  if (JSON.stringify(base) !== JSON.stringify(head)) return words`${value(head)} instead of ${value(base)}`
  if (head.number !== undefined)
    return head.exact === undefined ? 'another number of the same order of magnitude' : 'a slightly different number'
  if (head.length !== undefined) return `another ${head.kind === 'string' ? 'string' : 'array'} of the same length`
  return head.className === undefined
    ? `another ${/^(?:object|error)$/.test(head.kind) ? head.kind : 'value'}`
    : ['another ', named({ name: head.className })]
}

function whatDiffers({ part, parameter, path, base, head }: OutcomeDifference): Phrase {
  const input = part === 'this' ? 'this' : parameter
  const isInput = part === 'this' || part === 'argument'
  if (!base || !head) {
    if (isInput) return words`left ${input ? named({ name: input }) : 'an argument'} in another state`
    return part === 'result' ? 'gave another result' : 'had another outcome'
  }
  const verb =
    part === 'yielded' ? 'yielded' : head.threw || (base.threw && head.kind === 'missing') ? 'threw' : 'returned'
  if (path !== undefined && (base.kind === 'missing' || head.kind === 'missing')) {
    const whole = isInput
      ? words`left ${input ? named({ name: input }) : 'an argument'}`
      : `${verb} ${verb === 'threw' ? 'an error' : 'a value'}`
    return words`${whole} ${head.kind === 'missing' ? 'without its' : 'with a new'} ${quotedSource(path.replace(/^\./, ''))}`
  }
  if (path !== undefined) {
    const owner = isInput
      ? `left ${input ? '' : "an argument's "}`
      : `${verb} ${verb === 'threw' ? 'an error' : 'a value'} whose `
    const key = quotedSource(isInput && input ? input + path : path.replace(/^\./, ''))
    return words`${owner}${key} ${isInput ? 'as' : 'is'} ${instead(base, head)}`
  }
  if (head.kind === 'missing' || base.kind === 'missing') {
    if (part === 'yielded') return `yielded ${head.kind === 'missing' ? 'fewer' : 'more'} values`
    return head.kind === 'missing' ? 'did not end, as it does on the base,' : 'ended, as it does not on the base,'
  }
  if (base.threw === head.threw) return words`${verb} ${instead(base, head)}`
  return words`${verb} ${value(head)} instead of ${base.threw ? 'throwing' : 'returning'} ${value(base)}`
}

export function outcomeItem(
  { functions: [first, ...others], example, tests, unnoticed }: OutcomeChange,
  telling: Telling,
): Phrase {
  const isUnnoticed = !example.noticed && example.test.name !== undefined
  const more = tests.length - 1
  const stillPass = unnoticed - Number(!example.noticed)
  const passing =
    stillPass === more
      ? `, which ${plural(more, 'passes', 'pass')} on both sides`
      : stillPass > 0 && `, ${digits(stillPass)} of which ${plural(stillPass, 'passes', 'pass')} on both sides`
  return [
    functionMention(first, telling),
    first.why === 'reader' && first.binding !== undefined && words`, which reads ${named({ name: first.binding })},`,
    words` ${whatDiffers(example)} ${inTest(example.test, telling)}${isUnnoticed && ', and no assertion noticed'}.`,
    more > 0 && words` It also differs in ${counted(more, 'other test')}${passing}.`,
    others.length > 0 &&
      words` ${aFew(others, (each) => functionName(each, telling))} ${plural(others.length, 'differs', 'differ')} there too.`,
  ]
}

const ENDINGS: Record<TestEnding['head'], [one: string, many: string]> = {
  passed: ['passes', 'pass'],
  failed: ['fails', 'fail'],
  skipped: ['is skipped', 'are skipped'],
  absent: ['does not exist', 'do not exist'],
  unloaded: ['does not load', 'do not load'],
  varies: ['varies', 'vary'],
}

/** One item for all the tests that end in the same two ways. */
export function endingItems(endings: TestEnding[], telling: Telling): Phrase[] {
  const groups = new Map<string, TestEnding[]>()
  for (const each of endings) addTo(groups, `${each.base} ${each.head} ${each.test.name === undefined}`, each)
  return [...groups.values()].map((group) => {
    const [{ base, head, test }] = group
    const isFile = test.name === undefined
    const verb = (ending: TestEnding['head']): string => {
      if (isFile && ending === 'passed') return plural(group.length, 'runs cleanly', 'run cleanly')
      if (isFile && ending === 'failed') return `${plural(group.length, 'has', 'have')} an error outside the tests`
      return plural(group.length, ...ENDINGS[ending])
    }
    const names = aFew(group, (each) => testMention(each.test, telling))
    if (base === 'unloaded' && head === 'passed') return words`${names} ${verb(base)} against the base's code.`
    return words`${names} ${verb(head)} on the head, and ${verb(base)} on the base.`
  })
}

export function proofItems(telling: Telling): Phrase[] {
  const { proving, notProving } = telling.review.tests
  const names = aFew(notProving, ({ test }) => testMention(test, telling))
  const count = capitalised(counted(notProving.length, 'new or edited test'))
  return [
    ...endingItems(proving, telling),
    ...(notProving.length > 0
      ? [words`${count} ${plural(notProving.length, 'passes', 'pass')} on the base's code too: ${names}.`]
      : []),
  ]
}
