// What happened at a branch, or never did.
import { readCondition } from '../../analysis/conditions.ts'
import { type Choice, distinguishingChoices, type Way } from '../../analysis/paths.ts'
import { atLines, code, type Phrase, words } from '../../framework/index.ts'
import { counted } from '../wording.ts'
import { ownLineNumbers, quotedSource } from './mentions.ts'

/** A path with no more choices than this is told in full. */
const FEW_CHOICES = 3

/** What was tested, and the word for how it came out. */
export function condition(text: string, label: string, booleans?: readonly string[]): [tested: Phrase, state: string] {
  if (label !== 'true' && label !== 'false') return [quotedSource(text), label]
  const { subject, negated, isBoolean } = readCondition(text, booleans)
  const held = (label === 'true') !== negated
  return [quotedSource(subject), isBoolean ? String(held) : held ? 'truthy' : 'falsy']
}

function taken(choice: Choice, afterTrip: boolean): Phrase {
  const {
    branch,
    outcome: { label },
  } = choice
  const tested = quotedSource(branch.text)
  switch (branch.kind) {
    case 'condition': {
      const [subject, state] = condition(branch.text, label, choice.booleans)
      return words`${subject}${choice.hasTwin && ` on line ${branch.line}`} was ${state}`
    }
    case 'loop':
      if (afterTrip)
        return `the loop on line ${branch.line} ${label === 'true' ? 'began another trip' : 'had made its last trip'}`
      return `the loop on line ${branch.line} ${label === 'true' ? 'began a trip' : 'ended'}`
    case 'switch':
      return words`${tested} ${label === 'no match' ? 'matched no case' : ['went to ', quotedSource(label)]}`
    case 'try':
      return words`the ${code('try')} on line ${String(branch.line)} ${label === 'caught' ? 'caught an error' : 'completed'}`
    case 'default':
      return words`${tested} took its default`
  }
}

/** An outcome that did not happen. Only a `complete` run may say "never". */
export function notTaken(choice: Choice, complete: boolean): Phrase {
  const {
    branch,
    outcome: { label, line },
  } = choice
  const tested = quotedSource(branch.text)
  const where = atLines([branch.line, line ?? branch.line], `line ${branch.line}`)
  const never = (did: string, verb: string): string => (complete ? `never ${did}` : `did not ${verb}`)
  switch (branch.kind) {
    case 'condition': {
      const [subject, state] = condition(branch.text, label, choice.booleans)
      return words`${subject} on ${where} was ${state === 'not nullish' ? 'always nullish' : `${complete ? 'never' : 'not once'} ${state}`}`
    }
    case 'loop':
      return words`the loop on ${where} ${label === 'true' ? never('made a trip', 'make a trip') : never('ran to its end', 'run to its end')}`
    case 'switch':
      return words`${tested} on ${where} ${label === 'no match' ? 'always matched a case' : [never('went to ', 'go to '), quotedSource(label)]}`
    case 'try':
      return words`the ${code('try')} on ${where} ${label === 'caught' ? never('caught an error', 'catch an error') : never('completed', 'complete')}`
    case 'default':
      return words`${tested} on ${where} ${never('took its default', 'take its default')}`
  }
}

export function neverTaken(choice: Choice): Phrase {
  return notTaken(choice, true)
}

/** The same, with the code that it kept from running. */
export function keptFromRunning(choice: Choice, complete: boolean): Phrase {
  const { line } = choice.outcome
  const elsewhere = line !== undefined && line !== choice.branch.line
  return [notTaken(choice, complete), elsewhere && words`, so the branch on ${ownLineNumbers([line])} did not run`]
}

function saysTheSame(a: Choice, b: Choice): boolean {
  return a.branch.kind === 'condition' && a.branch.text === b.branch.text && a.outcome.label === b.outcome.label
}

const ENDINGS: Record<Way['end'], string> = { return: 'it returned', throw: 'it threw', loop: 'it looped back' }

/** `a was false, then b was true, and it returned`. A long path is told by the choices that set it apart from `others`. */
export function routeInWords(way: Way, others: readonly Way[], mostInFull: number = FEW_CHOICES): Phrase {
  const { start, end } = way
  const choices = way.choices.filter((choice, index, all) => index === 0 || !saysTheSame(choice, all[index - 1]))
  const telling = choices.length > mostInFull ? distinguishingChoices(way, others) : []
  const told = telling.length > 0 ? telling : choices.slice(0, mostInFull)
  const untold = (telling.length > 0 ? way.choices : choices).length - told.length
  const startsAtLoopTest = start === 'loop' && told[0] === choices[0] && told[0]?.branch.kind === 'loop'
  return [
    start === 'loop' && !startsAtLoopTest && 'after looping back, ',
    told.map((choice, index) => [index > 0 && 'then ', taken(choice, index === 0 && startsAtLoopTest), ', ']),
    untold > 0 && `with ${counted(untold, 'other decision')} on the way, `,
    told.length > 0 && 'and ',
    ENDINGS[end],
  ]
}
