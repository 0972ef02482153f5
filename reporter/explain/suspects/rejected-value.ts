// Clues from following the value that the assertion rejected back to the call that first gave it.
import { least } from 'd3-array'
import { MASK } from '../../../common/secret-names.ts'
import { ancestorsOf, isOwnCallback, lastLineOf } from '../calls.ts'
import type { Call, Explanation, Failure } from '../model.ts'
import type { Clue } from './clue.ts'

const MOST_LEAVES = 5
const LONGEST_TEXT = 100_000
/** Too many calls give these for one of them to be the source, unless it was handed up call by call. */
const COMMON = /^(?:true|false|null|undefined|-?[01]|'')$/

const LEAF =
  /(["'])((?:(?!\1)[^\\]|\\[^])*)\1(?!:)|(?<![\w$."'])(-?\d[\d.]*(?:e[+-]?\d+)?n?|true|false|null|undefined|NaN|-?Infinity)(?![\w$:])/g

/** The primitives in a preview, or in a value as Vitest prints it, spelled alike. */
function leavesOf(text: string): string[] {
  const keyless = text.slice(0, LONGEST_TEXT).replace(/^\s*"(?:[^"\\\n]|\\.)*":|… \d+ more/gm, '')
  return Array.from(
    keyless.matchAll(LEAF),
    ([, , string, other]) => other ?? `'${string.replace(/\\(["'\\])/g, '$1')}'`,
  )
}

const isPrinted = (text: string): boolean =>
  /^(?:["[{]|\w+ [[{]|-?\d[\d.e+-]*n?$|(?:true|false|null|undefined|NaN|-?Infinity)$)/.test(text)

/** Vitest gives a string that it compared as it is, with no quotes. */
function spellingsOf(text: string): string[] {
  const asString = `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(["\\])/g, '$1')}'`
  return isPrinted(text) ? [...leavesOf(text), asString] : [asString]
}

/** What the rejected value has and the expected one lacks. */
function rejectedLeaves({ actual, expected, message }: Failure): string[] {
  if (actual === undefined)
    return leavesOf(/^expected ('(?:[^'\\]|\\.)*'|[\w.+-]+) (?:not )?to /.exec(message)?.[1] ?? '')
  const wanted = new Set(spellingsOf(expected!))
  return [...new Set(spellingsOf(actual))]
    .filter((leaf) => !wanted.has(leaf) && !leaf.includes(MASK))
    .slice(0, MOST_LEAVES)
}

/** A preview cuts a long string short. */
const isLeaf = (leaf: string, seen: string): boolean =>
  seen === leaf || (seen.endsWith("…'") && leaf.startsWith(seen.slice(0, -2)))
const holds = (preview: string, leaf: string): boolean => leavesOf(preview).some((seen) => isLeaf(leaf, seen))
const gave = (call: Call, leaf: string): boolean => call.ending === 'returned' && holds(call.value, leaf)
const got = (call: Call, leaf: string): boolean => call.args.some((arg) => holds(arg, leaf))

/** Down from a call, for as long as it only handed on what a call of its own gave. */
function sourceBelow(call: Call, isSame: (inner: Call) => boolean): Call {
  const inner = call.calls.findLast(isSame)
  return inner ? sourceBelow(inner, isSame) : call
}

export function* rejectedValueClues({ test: { failure }, calls, listed, lastRound }: Explanation): Generator<Clue> {
  if (failure?.name !== 'AssertionError') return
  const asserted = calls.filter(({ round }) => round === lastRound)
  const leaves = rejectedLeaves(failure)
  let isTraced = false
  for (const leaf of leaves) {
    const top = asserted.findLast((call) => gave(call, leaf))
    const makes = (call: Call): boolean => gave(call, leaf) && !got(call, leaf)
    const handedUp = top && sourceBelow(top, COMMON.test(leaf) ? (inner) => inner.value === top.value : makes)
    const source = COMMON.test(leaf) ? handedUp : (least(listed.filter(makes), ({ endMs }) => endMs) ?? handedUp)
    if (!source) continue
    isTraced = true
    yield* cluesFrom(
      source,
      leaf,
      COMMON.test(leaf) ? 0.5 : 0.8,
      got(source, leaf),
      leaf.replace(/^'|'$/g, '') === failure.actual,
    )
  }
  // Where something is missing or out of order no leaf is wrong, but the whole value still came from somewhere.
  const whole = !isTraced && failure.actual && leavesOf(failure.actual).join()
  const top =
    whole !== false && asserted.findLast(({ value }) => /[[{]/.test(value) && leavesOf(value).join() === whole)
  if (top)
    yield* cluesFrom(
      sourceBelow(top, (inner) => inner.value === top.value),
      top.value,
      0.7,
      false,
      true,
    )
}

function* cluesFrom(source: Call, value: string, weight: number, wasGiven: boolean, isAll: boolean): Generator<Clue> {
  const line = lastLineOf(source)
  while (isOwnCallback(source) && gave(source.parent!, value)) source = source.parent!
  const reason = wasGiven
    ? ({ kind: 'passed on', value } as const)
    : ({ kind: 'value', value, isWhole: isAll && source.value === value } as const)
  yield { call: source, line, weight, reason }
  for (const call of ancestorsOf(source)) {
    if (call.value !== source.value && !gave(call, value)) return
    yield { call, line: lastLineOf(call), weight: (weight *= 0.7), reason: { kind: 'passed on', value } }
  }
}
