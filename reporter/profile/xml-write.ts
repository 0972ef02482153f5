// Plain data as XML: a scalar is an attribute, an object a child, and a list a child that holds its items.
import type { Element } from 'xml-js'
// The package's main file would load a parser too.
import js2xml from 'xml-js/lib/js2xml.js'
import { escapeAttribute } from './xml-escape.ts'

const itemNames: Record<string, string> = {
  branches: 'branch',
  classes: 'class',
  growth: 'parameter',
  histogram: 'bin',
  taken: 'path',
  through: 'caller',
}

function toElement(name: string, data: unknown): Element {
  if (Array.isArray(data)) {
    const itemName = itemNames[name] ?? name.replace(/s$/, '')
    return { type: 'element', name, elements: data.map((item) => toElement(itemName, item)) }
  }
  const attributes: Record<string, string> = {}
  const elements: Element[] = []
  const fields = (typeof data === 'object' ? data : { value: data }) as Record<string, unknown>
  for (const key in fields) {
    const value = fields[key]
    if (typeof value === 'string') attributes[key] = escapeAttribute(value)
    else if (typeof value === 'number' || typeof value === 'boolean') attributes[key] = String(value)
    else if (Array.isArray(value) ? value.length > 0 : value) elements.push(toElement(key, value))
  }
  return { type: 'element', name, attributes, elements }
}

export const xmlDeclaration = '<?xml version="1.0" encoding="UTF-8"?>'

/** Without `indent`, the element takes one line. */
export function toXml(name: string, data: object, indent = ''): string {
  return js2xml({ elements: [toElement(name, data)] }, { spaces: indent })
}
