// Turns the first difference between two calls into what may be stored and posted.
import type { Facet } from '../../../plugin/protocol/outcomes.ts'
import type { OutcomeDifference, PublicGlimpse } from '../../../reporter/profile/model.ts'
import { onBothSides } from '../../../reporter/profile/pairing.ts'
import type { CallComparison } from './pair-calls.ts'

const LARGEST_TOLD_NUMBER = 100

/** JSX and errors have these keys without the source writing them. */
const STANDARD_KEYS = /^(?:props|children|type|cause)$/

type Example = Pick<OutcomeDifference, 'part' | 'parameter' | 'path' | 'base' | 'head'>

/** @param source The text of the function's file. A key or a class that it does not hold may be made from data. */
export function describeExample(example: CallComparison['example'], parameters: string[], source: string): Example {
  if (!example) return { part: 'unknown' }
  const { calls } = example
  const isWritten = (word: string): boolean =>
    /^[A-Za-z_$][\w$]*$/.test(word) && new RegExp(`(?<![\\w$])${word.replaceAll('$', '\\$')}(?![\\w$])`).test(source)
  const endings = onBothSides(calls, ({ facets }) =>
    facets?.find(({ path }) => path[0] === 'result' || path[0] === 'threw'),
  )
  const endsOtherwise = endings.base && endings.head && endings.base.path[0] !== endings.head.path[0]
  const facets = endsOtherwise ? endings : example.facets
  if (!facets) return { part: calls.base.result === calls.head.result ? 'unknown' : 'result' }

  const [first, ...rest] = (facets.head ?? facets.base)!.path
  const part = first === 'threw' ? 'result' : (first as Example['part'])
  const index = part === 'argument' || part === 'yielded' ? (rest.shift() as number) : undefined
  const path = rest
    .map((key) =>
      typeof key === 'number' ? `[${key}]` : STANDARD_KEYS.test(key) || isWritten(key) ? `.${key}` : '[…]',
    )
    .join('')
  const parameter = part === 'argument' ? parameters[index!]?.replace('...', '') || undefined : undefined
  // A side that left an input as it was has no facets of it.
  const isOneSided = (part === 'argument' || part === 'this') && rest.length === 0
  if (isOneSided) return { part, parameter }
  return {
    part,
    parameter,
    path: path || undefined,
    ...onBothSides(facets, (facet) => publicGlimpse(facet, isWritten)),
  }
}

function publicGlimpse(facet: Facet | undefined, isWritten: (word: string) => boolean): PublicGlimpse {
  if (!facet) return { kind: 'missing' }
  const { kind, detail } = facet
  const glimpse: PublicGlimpse = { kind, threw: facet.path[0] === 'threw' || undefined }
  if (kind === 'boolean' || (kind === 'number' && !Number.isFinite(Number(detail)))) return { ...glimpse, kind: detail }
  if (kind === 'number') return { ...glimpse, ...publicNumber(Number(detail)) }
  if (kind === 'string' || kind === 'array') return { ...glimpse, length: Number(detail) }
  const isKnownClass = detail !== '' && detail !== 'Object' && (detail in globalThis || isWritten(detail))
  return { ...glimpse, className: isKnownClass ? detail : undefined }
}

function publicNumber(value: number): Pick<PublicGlimpse, 'number' | 'exact'> {
  if (Math.abs(value) > LARGEST_TOLD_NUMBER) {
    return { number: Math.sign(value) * Number(`1e${Math.abs(value).toExponential().split('e')[1]}`) }
  }
  const number = Number(value.toPrecision(2))
  return { number, exact: Object.is(number, value) }
}
