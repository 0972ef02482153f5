import type { Call } from './model.ts'
import { shorten, shortenAll } from './shorten.ts'

const LEAST_ROOM = 14
const MOST_ARGUMENTS = 8

/** `parse('tea,2')`, and `→ 200` or what else came of it, in about so many characters. */
export function callText(call: Call, room: number): { head: string; outcome: string } {
  const { fn, ending, value, yielded } = call
  const args = call.args.length > MOST_ARGUMENTS ? [...call.args.slice(0, MOST_ARGUMENTS), '…'] : call.args
  const yields = yielded
    ? `[${[...yielded.values, ...(yielded.count > yielded.values.length ? [`… ${yielded.count} in all`] : [])].join(', ')}]`
    : ''
  const name = fn.partOf ? `callback in ${fn.partOf.name}` : fn.name.replace(/^(.*)\.constructor$/, 'new $1')
  const punctuation = 6 + 2 * args.length
  const [result, given, ...texts] = shortenAll([value, yields, ...args], room - name.length - punctuation, LEAST_ROOM)
  const end =
    ending === 'threw' ? `threw ${result}` : ending === 'unfinished' ? (yielded ? '' : 'never ended') : `→ ${result}`
  const outcome = yielded ? `yielded ${given}${end && end !== '→ undefined' ? ` ${end}` : ''}` : end
  return { head: `${name}(${texts.join(', ')})`, outcome }
}

/** What a call did at a point. `whole` is a preview, or for a choice whether it held. */
export function visitText(call: Call, point: number, whole: string, room = Infinity): string {
  const { kind, text } = call.fn.points[point]
  const value = shorten(whole, room)
  switch (kind) {
    case 'condition':
      return `${text} is ${value}`
    case 'nullish':
      return `${text} ${value === 'true' ? 'has a value' : 'has no value'}`
    case 'case':
      return text ? `case ${text}` : 'default'
    case 'catch':
      return text ? `caught ${text} = ${value}` : 'caught an error'
    case 'loop':
      return text ? `${text} = ${value}` : 'another trip'
    case 'assignment':
      return `${text} = ${value}`
    default: {
      const isOutcome = point === call.lastPoint && call.ending === (kind === 'return' ? 'returned' : 'threw')
      return isOutcome ? `${kind} ${shorten(call.value, room)}` : kind
    }
  }
}
