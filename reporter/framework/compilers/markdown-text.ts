import { escapeHtml, oneLine } from '../../../common/safe-text.ts'

export const ZERO_WIDTH_SPACE = '\u200b'

/** How inline nodes are spelled. */
export interface Spelling {
  text: (text: string) => string
  code: (text: string) => string
  link: (inner: string, href: string) => string
  emphasis: (inner: string) => string
  strong: (inner: string) => string
}

/**
 * GitHub finds mentions, issue numbers, addresses and emoji after it has parsed the Markdown, so no escape stops it.
 * An invisible character does. The end of a text counts too, because the next node may go on from there.
 */
function defuse(text: string): string {
  return oneLine(text).replace(/@|#(?=\d|$)|GH-(?=\d|$)|www(?=\.)|:(?=[\w+/-]|$)|\$/gi, `$&${ZERO_WIDTH_SPACE}`)
}

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0)
}

function escapeMarkdown(text: string): string {
  // An underscore between two letters or digits can never open or close emphasis.
  return defuse(text).replace(/[\\`*[\]<>&~|#$]|(?<![a-z\d])_|_(?![a-z\d])|!$/gi, '\\$&')
}

function codeSpan(text: string): string {
  const line = oneLine(text)
  if (line.trim() === '') return line
  const fence = '`'.repeat(longestBackticks(line) + 1)
  const padding = /^[` ]|[` ]$/.test(line) ? ' ' : ''
  return fence + padding + line + padding + fence
}

/** Whether asterisks work beside punctuation depends on what stands outside them, so there a tag is used. */
function marked(mark: string, tag: string): (inner: string) => string {
  return (inner) =>
    inner.replace(/\S(.*\S)?/, (core) =>
      /^[\p{L}\d](.*[\p{L}\d])?$/u.test(core) ? mark + core + mark : `<${tag}>${core}</${tag}>`,
    )
}

export const inParagraph: Spelling = {
  text: escapeMarkdown,
  code: codeSpan,
  link: (inner, href) => `[${inner}](${href.replace(/[()]|&(?=#?\w+;)/g, '\\$&')})`,
  emphasis: marked('*', 'em'),
  strong: marked('**', 'strong'),
}

/** A bar ends a cell even inside a code span, and parsers disagree about one that follows a backslash. */
export const inCell: Spelling = {
  ...inParagraph,
  code: (text) => codeSpan(text.replaceAll('\\|', `\\${ZERO_WIDTH_SPACE}|`)).replaceAll('|', '\\|'),
}

/** Markdown is not parsed inside `<summary>`. */
export const inSummary: Spelling = {
  text: (text) => escapeHtml(defuse(text)),
  code: (text) => `<code>${escapeHtml(oneLine(text))}</code>`,
  link: (inner, href) => `<a href="${escapeHtml(href)}">${inner}</a>`,
  emphasis: (inner) => `<em>${inner}</em>`,
  strong: (inner) => `<strong>${inner}</strong>`,
}

/** Keeps the start of a line from opening a list, a rule or an indented block. */
export function atLineStart(line: string): string {
  return line
    .trim()
    .replace(/^[-+=]/, '\\$&')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2')
}

export function codeBlock(text: string, language: string): string {
  const fence = '`'.repeat(Math.max(longestBackticks(text) + 1, 3))
  return `${fence}${language}\n${text}\n${fence}`
}
