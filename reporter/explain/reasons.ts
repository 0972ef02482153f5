// Why a suspect is one, as a sentence and as a note for the margin.
import { code, type Phrase, words } from '../framework/index.ts'
import { counted, digits } from '../sections/wording.ts'
import { callText } from './call-text.ts'
import { catcherOf } from './calls.ts'
import type { Call, Reason, Suspect } from './model.ts'
import { cut, shorten } from './shorten.ts'

const LONGEST_VALUE = 50
const LONGEST_IN_MARGIN = 16
/** A comparison, a negation or a call with a question for a name. Any other condition may only be truthy. */
const GIVES_BOOLEAN =
  /^!|[=!]==?| [<>]=? | in(?:stanceof)? |\b(?:is|has|includes|test|some|every|(?:starts|ends)With)(?:[A-Z]\w*)?\(/
const LONGEST_CALL = 100

export function quotedCall(call: Call, withOutcome = true): Phrase {
  const { head, outcome } = callText(withOutcome ? call : { ...call, value: '' }, LONGEST_CALL)
  return code(withOutcome && outcome ? `${head} ${outcome}` : head)
}

export const quotedValue = (preview: string): Phrase => code(shorten(preview, LONGEST_VALUE))

type Branch = Extract<Reason, { kind: 'branch' }>

function armOf({ point, holds }: Branch): string | undefined {
  const [first, last] = point.arms?.[holds ? 0 : 1] ?? []
  if (first === undefined || last === point.line) return undefined
  return first === last ? `line ${first}` : `lines ${first}–${last}`
}

function choiceOf({ point: { kind, text, line }, holds }: Branch): Phrase {
  const quoted = code(cut(text, LONGEST_VALUE))
  if (kind === 'condition')
    return words`${quoted} was ${GIVES_BOOLEAN.test(text) ? String(holds) : holds ? 'truthy' : 'falsy'}`
  if (kind === 'nullish') return words`${quoted} had ${holds ? 'a' : 'no'} value`
  if (kind === 'case') return text ? words`it took the case ${quoted}` : 'it took the default case'
  return kind === 'loop' ? `it entered the loop on line ${line}` : `it caught an error on line ${line}`
}

/** `only 2 of the 40`, `none of the 3`. */
function few({ passing, of }: { passing: number; of: number }): string {
  return `${passing === 0 ? 'none' : `${passing <= of / 3 ? 'only ' : ''}${digits(passing)}`} of the ${digits(of)}`
}

export function reasonText(reason: Reason, call: Call): Phrase {
  switch (reason.kind) {
    case 'origin':
      return 'The error that failed the test started here.'
    case 'led to error':
      return words`It led to the call of ${code(reason.callee.fn.name)} that threw.`
    case 'swallowed':
      return words`Its error never reached the test: it ended in ${code(catcherOf(call)!.fn.name)}.`
    case 'waiting':
      return 'It was still waiting when time ran out, and for none of its own calls.'
    case 'endless':
      return `It was running when time ran out, after ${counted(call.visitCount, 'choice or assignment', 'choices and assignments')}.`
    case 'did not throw':
      return 'It returned where the test expected an error.'
    case 'got the mock':
      return 'It was given a mock, and the assertion that failed is on the calls to one.'
    case 'value':
      return reason.isWhole
        ? 'It was the first to give the value that the assertion rejected.'
        : words`It was the first to give ${quotedValue(reason.value)}, which the assertion did not expect.`
    case 'passed on':
      return words`Its result ${call.value === reason.value ? 'is' : 'holds'} ${quotedValue(reason.value)}, which the assertion did not expect.`
    case 'function':
      return `It is called in ${reason.passing > 0 ? `${few(reason)} passing tests` : 'no passing test'} of this file.`
    case 'branch': {
      const arm = armOf(reason)
      const others =
        reason.of === 1
          ? 'unlike in the one passing test that calls it'
          : `as in ${few(reason)} passing tests that call it`
      return words`Here ${choiceOf(reason)}${arm && ` and led to ${arm}`}, ${others}.`
    }
    case 'path':
      return `None of its ${digits(reason.calls)} calls in passing tests took the same set of branches.`
    case 'invariant': {
      const subject = reason.parameter === undefined ? 'Its result' : code(reason.parameter)
      return words`${subject} was ${reason.was}, as in none of its ${reason.calls} calls in passing tests.`
    }
    case 'told':
      return reason.sentence
  }
}

export function briefReason({ reasons: [reason], line }: Suspect): string {
  switch (reason.kind) {
    case 'origin':
    case 'swallowed':
      return `thrown on line ${line}`
    case 'led to error':
      return 'led to the error'
    case 'waiting':
      return 'was still waiting'
    case 'endless':
      return 'was running'
    case 'did not throw':
      return 'did not throw'
    case 'got the mock':
      return 'was given a mock'
    case 'value':
    case 'passed on':
      return `gave the unexpected ${shorten(reason.value, LONGEST_IN_MARGIN)}`
    case 'function':
      return reason.passing > 0
        ? `${reason.passing} of ${reason.of} passing tests call it`
        : 'only failing tests call it'
    case 'branch': {
      const who = reason.passing > 0 ? `${reason.passing} of ${reason.of} passing tests` : 'only failing tests'
      const arm = armOf(reason)
      return arm ? `${who} run ${arm}` : `${who} go this way on line ${reason.point.line}`
    }
    case 'path':
      return 'an unusual path'
    case 'invariant':
      return `${reason.parameter ?? 'its result'} was ${reason.was}`
    case 'told':
      return reason.note
  }
}
