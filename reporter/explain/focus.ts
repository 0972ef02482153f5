// Tells the calls to one function line by line, each under the calls that led to it.
import { greatest } from 'd3-array'
import { distance } from 'fastest-levenshtein'
import { CerError } from '../../common/error.ts'
import { isFocus } from '../../plugin/protocol/explaining.ts'
import { counted, digits, plural } from '../sections/wording.ts'
import { callRow, fitRows, foldChain, foldRow, placeNote } from './call-rows.ts'
import { visitText } from './call-text.ts'
import { durationOf, isOwnCallback, withAncestors } from './calls.ts'
import type { Call, Explanation } from './model.ts'
import { countRows, type Note, type Row } from './rows.ts'
import { shorten } from './shorten.ts'

/** How many rows one call gets, by how tight the room is. Past that, its first two thirds and its last third show. */
const ROWS_OF_A_CALL = [54, 24, 12, 6, 3]
/** The runs of its own callbacks that a call tells line by line too. */
const FIRST_CALLBACKS = 3
const MOST_NEAREST = 5

/** Refuses a function that none of the tests called. */
export function checkFocus(focus: string, explanations: Explanation[]): void {
  const called = explanations.flatMap(({ callsTo }) => [...callsTo.keys()])
  if (explanations.length === 0 || called.some((fn) => isFocus(focus, fn))) return
  const names = [...new Set(called.map(({ name }) => name))].sort((a, b) => distance(focus, a) - distance(focus, b))
  const nearest = names.length > 0 ? ` The nearest that ran are ${names.slice(0, MOST_NEAREST).join(', ')}.` : ''
  throw new CerError(
    `No function called "${focus}" ran in ${plural(explanations.length, 'that test', 'those tests')}.${nearest}`,
  )
}

export function focusRows(
  explanation: Explanation,
  focus: string,
  highlights: Map<Call, Note>,
  mostLines: number,
  depth = Infinity,
): Row[] {
  const { listed, callsTo, lastRound, test } = explanation
  const total = [...callsTo].reduce((sum, [fn, calls]) => sum + (isFocus(focus, fn) ? calls : 0), 0)
  const leads = withAncestors([...highlights.keys()])
  const inFocus = listed.filter((call) => isFocus(focus, call.fn) && call.depth < depth)
  // A function's page sends its readers here for these two.
  const extremes = [greatest(inFocus, (call) => call.depth), greatest(inFocus, durationOf)]
  const interest = (call: Call): number =>
    8 * +highlights.has(call) +
    4 * +leads.has(call) +
    2 * +(test.state === 'failed' && call.round === lastRound) +
    +(!!call.novelties || extremes.includes(call))
  const calls = inFocus.toSorted((a, b) => interest(b) - interest(a))
  const isWhole = mostLines === Infinity
  const howToOpen = `--depth ${(extremes[0]?.depth ?? 0) + 1}`

  function layOut(chosen: Call[], mostRows: number): Row[] {
    const told = new Set(chosen)
    const shown = withAncestors(chosen)
    for (const call of told) {
      const callbacks = call.calls.filter(isOwnCallback)
      for (const each of isWhole ? callbacks : [...callbacks.slice(0, FIRST_CALLBACKS), ...callbacks.slice(-1)])
        told.add(each)
    }
    const links = new Set<Row>()

    const leadsOf = ({ calls: inner }: Call): Call[] =>
      inner
        .filter((each) => shown.has(each))
        .flatMap((each) => (isOwnCallback(each) && !told.has(each) ? leadsOf(each) : each))

    function rowOf(call: Call): Row {
      const highlight = highlights.get(call)
      const inner = told.has(call) ? linesOf(call) : leadsOf(call).map(rowOf)
      const row = callRow(call, highlight ?? (shown.has(call) ? placeNote(call.fn) : undefined), inner)
      if (!told.has(call) && inner.length === 1) links.add(row)
      return Object.assign(row, { isOpen: shown.has(call) })
    }

    function linesOf(call: Call): Row[] {
      const entries = [
        ...visitRows(call).map((entry) => ({ ...entry, isNeeded: false })),
        ...call.calls.map((inner) => ({ order: inner.order + 0.5, row: rowOf(inner), isNeeded: shown.has(inner) })),
      ].sort((a, b) => a.order - b.order)
      const isKept = (index: number): boolean =>
        isWhole || index < (2 * mostRows) / 3 || index >= entries.length - mostRows / 3 || entries[index].isNeeded
      const rows = entries.flatMap(({ row }, index) => (isKept(index) ? row : []))
      if (rows.length < entries.length)
        rows.splice((2 * mostRows) / 3, 0, foldRow(counted(entries.length - rows.length, 'more line'), howToOpen))
      const receiver: Row[] = call.receiver
        ? [{ parts: (room) => [[`this = ${shorten(call.receiver!, room - 7)}`, 'faint']], rows: [] }]
        : []
      return [...receiver, ...rows]
    }

    const rows = explanation.calls.filter((call) => shown.has(call)).map(rowOf)
    if (!isWhole) foldChain(rows, links, howToOpen)
    const others = total - chosen.length
    if (others > 0)
      rows.push(
        foldRow(
          `${digits(others)} more ${plural(others, 'call')} to ${focus}`,
          chosen.length < calls.length ? howToOpen : '--open',
        ),
      )
    return rows
  }

  if (isWhole) return layOut(calls, Infinity)
  const mostRows = ROWS_OF_A_CALL.find((most) => countRows(layOut(calls.slice(0, 1), most)) <= mostLines)
  return fitRows(calls, mostLines, (chosen) => layOut(chosen, mostRows ?? ROWS_OF_A_CALL.at(-1)!))
}

/** What one line did with no call in between shares a row. */
function visitRows(call: Call): { order: number; row: Row }[] {
  const { fn, visits = [], visitCount } = call
  const groups: { order: number; line: number; visits: NonNullable<Call['visits']> }[] = []
  for (const visit of visits) {
    const [point, , order] = visit
    const { line } = fn.points[point]
    const last = groups.at(-1)
    if (last?.line === line && last.order === order && !last.visits.some(([seen]) => seen === point))
      last.visits.push(visit)
    else groups.push({ order, line, visits: [visit] })
  }
  const rows = groups.map(({ order, line, visits: shared }) => {
    const parts: Row['parts'] = (room) => {
      const each = (point: number): number => Math.max(room / shared.length - fn.points[point].text.length - 10, 24)
      const texts = shared.map(([point, value]) => visitText(call, point, value, Math.floor(each(point))))
      return [
        [`${line}: `, 'faint'],
        [texts.join(', '), 'plain'],
      ]
    }
    return { order, row: { parts, rows: [] } as Row }
  })
  const lost = visitCount - visits.length
  if (lost > 0)
    rows.push({
      order: groups.at(-1)?.order ?? 0,
      row: foldRow(counted(lost, 'more choice or assignment', 'more choices and assignments'), 'not kept'),
    })
  return rows
}
