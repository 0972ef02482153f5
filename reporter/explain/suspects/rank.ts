// Adds the clues up by function.
import { addTo } from '../../../common/maps.ts'
import { lastLineOf } from '../calls.ts'
import type { Explanation, ObservedFunction, Reason, Suspect, Test, WatchedTest } from '../model.ts'
import type { Clue } from './clue.ts'
import { contrastClues } from './contrast.ts'
import { errorClues } from './errors.ts'
import { rejectedValueClues } from './rejected-value.ts'

const MOST_SUSPECTS = 5
const MOST_REASONS = 2
/** Clues in one function tend to have one cause, so each further kind adds only this share of its weight. */
const FURTHER_SHARE = 0.3
/** Where the branches say something, these say the same again. */
const ECHOES: Reason['kind'][] = ['path', 'function', 'passed on']
/** Where the test passes on the base, nothing says more than the first difference from it. */
const DEPARTURE_WEIGHT = 10
const LEAST_SHARE_OF_FIRST = 0.25

// What makes a function a likelier place for a bug is no reason to suspect it, and only settles the order.
const NAMED_IN_TEST = 1.3
const IN_FILE_UNDER_TEST = 1.5
const LENGTH_EXPONENT = 0.1

export function findSuspects(explanation: Explanation, watched: WatchedTest): Suspect[] {
  const byFunction = new Map<string, Clue[]>()
  for (const clue of [
    ...departureClues(explanation),
    ...errorClues(explanation),
    ...contrastClues(explanation, watched),
    ...rejectedValueClues(explanation),
  ]) {
    addTo(byFunction, (clue.call.fn.partOf ?? clue.call.fn).id, clue)
  }
  const ranked = [...byFunction].map(([id, clues]) => {
    const { suspect, weight } = addUp(clues)
    const fn = watched.functions.find((each) => each.id === id) ?? suspect.call.fn
    return { suspect, score: weight * likelihoodOf(fn, explanation.test) }
  })
  return ranked
    .sort((a, b) => b.score - a.score)
    .filter(({ score }) => score >= LEAST_SHARE_OF_FIRST * ranked[0].score)
    .slice(0, MOST_SUSPECTS)
    .map(({ suspect }) => suspect)
}

function departureClues({ base }: Explanation): Clue[] {
  const call = base?.departure?.call
  const sentence = 'It is the first call to give another outcome than on the base.'
  const reason = { kind: 'told', sentence, note: 'differs from the base' } as const
  return call ? [{ call, line: lastLineOf(call), weight: base.state === 'passed' ? DEPARTURE_WEIGHT : 1, reason }] : []
}

function addUp(clues: Clue[]): { suspect: Suspect; weight: number } {
  const kinds = new Set<string>()
  const [first, ...others] = clues
    .toSorted((a, b) => b.weight - a.weight)
    .filter(({ reason }) => !kinds.has(reason.kind) && kinds.add(reason.kind))
  const further = others.filter(({ reason }) => !ECHOES.includes(reason.kind))
  const { id, name } = first.call.fn.partOf ?? first.call.fn
  // A reason is told of one call, so a second one must be about the same.
  const reasons = [first, ...further.filter(({ call, reason }) => call === first.call && !isFaint(reason))].map(
    ({ reason }) => reason,
  )
  return {
    suspect: { id, name, line: first.line, call: first.call, reasons: reasons.slice(0, MOST_REASONS) },
    weight: further.reduce((sum, { weight }) => sum + FURTHER_SHARE * weight, first.weight),
  }
}

/** Too weak to add to another reason. */
const isFaint = (reason: Reason): boolean => reason.kind === 'branch' && reason.passing > reason.of / 4

function likelihoodOf({ name, file, line, lastLine }: ObservedFunction, test: Test): number {
  const words: string[] = test.name.toLowerCase().match(/[\w$]+/g) ?? []
  const isNamed = words.includes(name.split('.').at(-1)!.toLowerCase())
  const isUnderTest = subjectOf(file) === subjectOf(test.file)
  return (
    (isNamed ? NAMED_IN_TEST : 1) * (isUnderTest ? IN_FILE_UNDER_TEST : 1) * (lastLine - line + 1) ** LENGTH_EXPONENT
  )
}

/** `cart` for `src/cart.ts`, `test/cart.test.ts` and `cart/index.ts`. */
function subjectOf(file: string): string | undefined {
  const names = file
    .toLowerCase()
    .split('/')
    .map((part) => part.split('.')[0])
  return names.findLast((name) => name !== 'index')
}
