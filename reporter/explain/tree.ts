// Chooses which calls a terminal shows, and folds the others.
import { min } from 'd3-array'
import { obtain } from '../../common/maps.ts'
import { shellWord } from '../../common/safe-text.ts'
import { digits, plural, series } from '../sections/wording.ts'
import { callRow, fitRows, foldChain, foldRow, placeNote } from './call-rows.ts'
import { isOwnCallback, skippedLevels, withAncestors } from './calls.ts'
import type { Call, Caller, Explanation, ObservedFunction, UnlistedCalls } from './model.ts'
import type { Note, Row } from './rows.ts'

/** Up to this many calls from one caller to one function are no repeats. Of more, the first few and the last show. */
const FEW_REPEATS = 6
const FIRST_REPEATS = 3
/** A function that has been seen this often has nothing more to show. */
const MOST_OF_A_FUNCTION = 24

export class CallTree {
  readonly #explanation: Explanation
  readonly #highlights: Map<Call, Note>
  readonly #children = new Map<Caller, Caller>()
  readonly #sizes = new Map<Caller, { calls: number; isExact: boolean }>()

  constructor(explanation: Explanation, highlights: Map<Call, Note>) {
    this.#explanation = explanation
    this.#highlights = highlights
  }

  within(mostLines: number): Row[] {
    const cheapest = [...this.#costs()].sort((a, b) => a[1] - b[1]).map(([call]) => call)
    const wanted = [...new Set([...this.#highlights.keys(), ...cheapest])]
    return fitRows(wanted, mostLines, (calls) => this.#layOut(withAncestors(calls), true))
  }

  toDepth(depth: number): Row[] {
    const shown: Call[] = []
    const leads = withAncestors([...this.#highlights.keys()])
    const add = (caller: Caller, level: number): void => {
      const { calls } = this.#inside(caller)
      const repeats = repeatsAmong(this.#inside(caller))
      for (const call of level < depth ? calls : []) {
        if (repeats.get(call) === Infinity && !leads.has(call)) continue
        shown.push(call)
        add(call, level + 1)
      }
    }
    add(this.#explanation, 0)
    return this.#layOut(new Set(shown), false)
  }

  /** A callback such as that of `map` is part of the function that it is written in, and its calls are that one's. */
  #inside(caller: Caller): Caller {
    return obtain(this.#children, caller, () => {
      const inside: Caller = { calls: [], unlisted: [...caller.unlisted] }
      for (const call of caller.calls) {
        const part =
          isOwnCallback(call) && !this.#highlights.has(call) ? this.#inside(call) : { calls: [call], unlisted: [] }
        for (const each of part.calls) inside.calls.push(each)
        for (const each of part.unlisted) inside.unlisted.push(each)
      }
      inside.calls.sort((a, b) => a.order - b.order)
      return inside
    })
  }

  /** A call costs more the deeper it lies and the more it repeats. Near a highlighted call, or the failure, it costs less. */
  #costs(): Map<Call, number> {
    const { test, lastRound } = this.#explanation
    const leads = withAncestors([...this.#highlights.keys()])
    const seen = new Map<ObservedFunction, number>()
    const costs = new Map<Call, number>()
    const addCallsOf = (caller: Caller, base: number): void => {
      for (const [call, repeats] of repeatsAmong(this.#inside(caller))) {
        const times = seen.get(call.fn) ?? 0
        if (leads.has(call)) costs.set(call, this.#highlights.has(call) ? 0 : base + 0.5)
        if (leads.has(call) || repeats === Infinity || times >= MOST_OF_A_FUNCTION) continue
        seen.set(call.fn, times + 1)
        const isBeforeFailure = test.state === 'failed' && !call.parent && call.round < lastRound
        const isDull = call.calls.length === 0 && /^(?:undefined|true|false)$/.test(call.value)
        costs.set(call, base + 1 + (repeats + Math.log2(1 + times)) / 2 + 3 * +isBeforeFailure + +isDull)
      }
    }
    addCallsOf(this.#explanation, 0)
    // The loop also meets what it adds, so it goes through the tree level by level.
    for (const [call, cost] of costs) addCallsOf(call, cost)
    return costs
  }

  #layOut(shown: Set<Call>, foldsChains: boolean): Row[] {
    const placed = new Set<ObservedFunction>()
    const links = new Set<Row>()
    let deepest = 0

    const rowsOf = (caller: Caller, level: number): Row[] => {
      const { calls, unlisted } = this.#inside(caller)
      const entries = [...calls, ...unlisted].sort((a, b) => a.order - b.order)
      const rows: Row[] = []
      let hidden: (Call | UnlistedCalls)[] = []
      const fold = (): void => {
        // A fold would take as much room as the one call in it.
        if (hidden.length === 1 && isCall(hidden[0])) rows.push(rowOf(hidden[0], level))
        else if (hidden.length > 0) rows.push(repeatsRow(hidden, level))
        hidden = []
      }
      for (const entry of entries) {
        if (isCall(entry) && shown.has(entry)) {
          fold()
          rows.push(rowOf(entry, level))
        } else hidden.push(entry)
      }
      fold()
      return rows
    }

    const rowOf = (call: Call, level: number): Row => {
      const { fn } = call
      const highlight = this.#highlights.get(call)
      const place = placed.has(fn) ? undefined : placeNote(fn)
      placed.add(fn)
      deepest = Math.max(deepest, level)
      const open = this.#inside(call).calls.filter((inner) => shown.has(inner))
      const { calls, isExact } = this.#sizeOf(call)
      const inside: Note = { text: `${digits(calls)}${isExact ? '' : '+'} inside: --depth ${level + 2}`, tone: 'faint' }
      const note = highlight ?? (open.length === 0 && calls > 0 ? inside : place)
      const opens = open.length > 0 || highlight
      const row = callRow(call, note, opens ? rowsOf(call, level + 1) : [])
      row.isOpen = shown.has(call)
      if (open.length === 1 && !highlight) links.add(row)
      const skipped = skippedLevels(call)
      return skipped > 0 ? foldRow(`${digits(skipped)} ${plural(skipped, 'level')}`, 'too deep to keep', [row]) : row
    }

    const rows = rowsOf(this.#explanation, 0)
    if (foldsChains) foldChain(rows, links, `--depth ${deepest + 1}`)
    return rows
  }

  /** What a call that is not listed called in turn is unknown. */
  #sizeOf(caller: Caller): { calls: number; isExact: boolean } {
    return obtain(this.#sizes, caller, () => {
      const { calls, unlisted } = this.#inside(caller)
      const sizes = calls.map((call) => this.#sizeOf(call))
      return {
        calls: [...sizes, ...unlisted].reduce((sum, each) => sum + each.calls, calls.length),
        isExact:
          unlisted.length === 0 &&
          calls.every((call) => skippedLevels(call) === 0) &&
          sizes.every(({ isExact }) => isExact),
      }
    })
  }
}

/** How many calls to the same function came before each, or Infinity for one that is folded as a repeat. */
function repeatsAmong({ calls, unlisted }: Caller): Map<Call, number> {
  const firstGap = min(unlisted, ({ order }) => order) ?? Infinity
  const byFunction = new Map<ObservedFunction, Call[]>()
  for (const call of calls) obtain(byFunction, call.fn, () => []).push(call)
  const repeats = new Map<Call, number>()
  for (const same of byFunction.values()) {
    same.forEach((call, index) => {
      const isKept = call.order < firstGap && (same.length <= FEW_REPEATS || index < FIRST_REPEATS)
      repeats.set(call, isKept ? index : index === same.length - 1 ? FIRST_REPEATS : Infinity)
    })
  }
  return repeats
}

const isCall = (entry: Call | UnlistedCalls): entry is Call => 'args' in entry

/** `999,996 calls to square`, `7 calls to parse, trim and others`. */
function repeatsRow(hidden: (Call | UnlistedCalls)[], level: number): Row {
  const counts = new Map<string | undefined, number>()
  for (const each of hidden)
    counts.set(each.fn?.name, (counts.get(each.fn?.name) ?? 0) + (isCall(each) ? 1 : each.calls))
  const total = [...counts.values()].reduce((sum, calls) => sum + calls, 0)
  const names = [...counts].sort((a, b) => b[1] - a[1]).flatMap(([name]) => name ?? [])
  const named = names.length > 2 || counts.has(undefined) ? [...names.slice(0, 2), 'others'] : names
  const text = `${digits(total)} ${plural(total, 'call')}${names.length > 0 ? ` to ${series(named).join('')}` : ''}`
  const isRepeat = counts.get(names[0])! > FEW_REPEATS - FIRST_REPEATS - 1
  return foldRow(
    text,
    isRepeat ? `--focus ${shellWord(names[0])}` : names.length > 0 ? `--depth ${level + 1}` : '--open',
  )
}
