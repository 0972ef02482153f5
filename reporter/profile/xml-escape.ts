// xml-js leaves most characters of an attribute unescaped, so they are escaped here first.

/** XML 1.0 has no way to write control characters, lone surrogates or the last two characters of the first plane. */
const unwritable = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]|_(?=x[\dA-F]{4})/gu

/** A parser would take these for markup, or turn them into spaces and line feeds. */
const fragile = /[&<>"\t\n\r\x7F-\x9F\u2028\u2029]/g

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** What XML cannot hold is written as `_x001B_`, as Office Open XML does. */
export function escapeAttribute(text: string): string {
  return text
    .replace(unwritable, (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`)
    .replace(fragile, (char) => entities[char] ?? `&#${char.charCodeAt(0)};`)
}

/** For a value whose entities the parser has already resolved. */
export function unescapeAttribute(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
}
