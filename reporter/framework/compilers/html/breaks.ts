import { type Scope, text } from './scope.ts'

const SHORT_TEXT = 20

/** A long name may break after a dot or a slash, and between the words of camel case. */
export function breakable(words: string): string {
  return text(words).replace(/\S{24,}/g, (name) => name.replace(/(?<=\w[./#(])(?=\w)|(?<=[a-z]{3})(?=[A-Z])/g, '<wbr>'))
}

/** Keeps a few words on one line, unless they are in a table, which a phone must be able to narrow. */
export function unbrokenIfShort(html: string, words: string, { inTable }: Scope): string {
  return words.length <= SHORT_TEXT && !inTable ? `<span class="unbroken">${html}</span>` : html
}
