// Where a test first goes another way than on the base.
import { addTo } from '../../common/maps.ts'
import type { Call, Departure, Explanation } from './model.ts'

const outcomeOf = ({ ending, value, yielded }: Call): string => JSON.stringify([ending, value, yielded])

function byInput({ listed }: Explanation): Map<string, Call[]> {
  const calls = new Map<string, Call[]>()
  // A callback is told as part of the function around it.
  for (const call of listed)
    if (!call.fn.partOf) addTo(calls, JSON.stringify([call.fn.id, call.receiver, call.args]), call)
  return calls
}

/** The first call to end with another outcome than its like had in every run of the base. So its own calls agree. */
export function findDeparture(head: Explanation, bases: Explanation[]): Departure | undefined {
  const [first, ...later] = bases.map(byInput)
  const departures = [...byInput(head)].flatMap(([input, calls]) =>
    calls.flatMap((call, turn) => {
      const onBase = first?.get(input)?.[turn]
      if (!onBase || outcomeOf(onBase) === outcomeOf(call)) return []
      const repeats = later.map((run) => run.get(input)?.[turn])
      return repeats.every((repeat) => repeat && outcomeOf(repeat) === outcomeOf(onBase)) ? { call, onBase } : []
    }),
  )
  return departures.toSorted((a, b) => a.call.endMs - b.call.endMs || b.call.depth - a.call.depth)[0]
}
