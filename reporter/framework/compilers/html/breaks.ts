import { type Scope, text } from './scope.ts'

const SHORT_TEXT = 20

/** A long name may break after a dot or a slash, and only a long part of it between its words. */
export function breakable(words: string, { inTable }: Scope): string {
  // A phone narrows a table's cells as far as it can, and must not part a number from its unit.
  const escaped = inTable ? text(words).replace(/(?<=\d) (?=[a-zµ])/g, '&nbsp;') : text(words)
  return escaped.replace(inTable ? /\S{18,}/g : /\S{24,}/g, (name) =>
    name
      .replace(/\w{20,}/g, (part) => part.replace(/(?<=[a-z]{3})(?=[A-Z])|(?<=\w_)(?=\w)/g, '<wbr>'))
      .replace(/(?<=\w[./(])(?=#?\w{4})|(?<=\w[/#])(?=\w)/g, '<wbr>'),
  )
}

/** Keeps a few words on one line, unless they are in a table, which a phone must be able to narrow. */
export function unbrokenIfShort(html: string, words: string, { inTable }: Scope): string {
  return words.length <= SHORT_TEXT && !inTable ? `<span class="unbroken">${html}</span>` : html
}
