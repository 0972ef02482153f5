// The way back from xml-write.ts. XML has only text, so a schema says which text is a number and which child a list.
import type * as v from 'valibot'
import { type Element, xml2js } from 'xml-js'
import { CerError } from '../../common/error.ts'
import { limits, tooDeep } from './limits.ts'
import { unescapeAttribute } from './xml-escape.ts'

type OpenElement = Element & { parent?: OpenElement }

/** The parts of a valibot schema that give the shape of its data. */
interface Shape {
  type: string
  entries?: Record<string, Shape>
  item?: Shape
  wrapped?: Shape
  literal?: unknown
}

function refuseDeepNesting(name: string, parent: object): string {
  let depth = 0
  for (let open: OpenElement | undefined = parent; open; open = open.parent) depth++
  if (depth > limits.nesting) throw new CerError(tooDeep)
  return name
}

/** Gives the root element. */
export function parseXml(text: string): Element {
  let document
  try {
    document = xml2js(text, { elementNameFn: refuseDeepNesting, ignoreComment: true }) as Element
  } catch (error) {
    if (error instanceof CerError) throw error
    // The parser goes on after a fault and reports its last, so its line would mislead.
    throw new CerError(`Its XML is damaged: ${(error as Error).message.split('\n')[0]}.`)
  }
  const [root, second]: OpenElement[] = document.elements?.filter(({ type }) => type === 'element') ?? []
  if (second) throw new CerError('Its XML is damaged: it holds more than one document.')
  // xml-js says nothing about an element that is never closed, but leaves it its link to its parent.
  if (!root || root.parent) throw new CerError('It is cut short: its XML does not end.')
  return root
}

function readScalar(text: string, shape: Shape): unknown {
  const type = shape.type === 'literal' ? typeof shape.literal : shape.type
  if (type === 'number') return /^-?\d/.test(text) ? Number(text) : text
  if (type === 'boolean' && (text === 'true' || text === 'false')) return text === 'true'
  return unescapeAttribute(text)
}

function readElement(element: Element | undefined, shape: Shape): unknown {
  const { item, entries } = shape
  if (item) return (element?.elements ?? []).map((child) => readElement(child, item))
  if (!element) return undefined
  if (!entries) return readField(element, 'value', shape)
  const data: Record<string, unknown> = {}
  for (const key in entries) data[key] = readField(element, key, entries[key].wrapped ?? entries[key])
  return data
}

function readField(element: Element, key: string, shape: Shape): unknown {
  if (shape.item || shape.entries) {
    const child = element.elements?.find(({ name }) => name === key)
    return readElement(child, shape)
  }
  const text = element.attributes?.[key]
  return text === undefined ? undefined : readScalar(text as string, shape)
}

/** What does not fit the schema is passed on as it is, for validation to name. */
export function fromXml(element: Element, schema: v.GenericSchema): unknown {
  return readElement(element, schema)
}
