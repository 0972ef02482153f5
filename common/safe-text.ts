/** Control characters but for tab and line feed, and the marks that reorder or break a line. */
const unprintable = /(?![\t\n])[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** Spells out each character that a terminal would obey, or that would hide or reorder text. */
export function printable(text: string): string {
  return text.replace(unprintable, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function oneLine(text: string): string {
  return printable(text.replace(/\r\n|[\t\n]/g, ' '))
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** For text, and for attributes in double quotes. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => entities[character])
}

/** A web address or a relative one. Any other, such as `javascript:`, gives no link. */
export function safeHref(href: string | undefined): string | undefined {
  if (!href || /^(?!https?:\/\/)[^/?#]*:/i.test(href)) return undefined
  return href.replace(/[\s\p{Cc}"<>\\`|]/gu, encodeURIComponent)
}

/** One word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
}
