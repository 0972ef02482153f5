import type { TestRun } from '../profile/model.ts'

/** Vitest 4 matches `-t` against the titles joined by a space, and Vitest 5 against them joined by ` > `. */
const BETWEEN_TITLES = ' (> )?'

/** A command for a POSIX shell that runs this one test. */
export function rerunCommand({ file, project, titles }: Pick<TestRun, 'file' | 'project' | 'titles'>): string {
  const words = ['npx', 'vitest', 'run', quoted(file.replace(/^-/, './-'))]
  // A leading `!` would exclude the project, and Vitest has no escape for it. A wildcard fits it.
  if (project) words.push(`--project=${quoted(project.replace(/^!/, '*'))}`)
  words.push('-t', quoted(`^${titles.map(literalPattern).join(BETWEEN_TITLES)}$`))
  return words.join(' ')
}

/**
 * Quotes, backslashes and whatever cannot be seen or copied become escapes of the pattern. That leaves one line that
 * no shell alters, and that holds nothing for a terminal to act on.
 */
function literalPattern(title: string): string {
  return title.replaceAll(/([$()*+.?[\]^{|}])|['\\‘-‛\p{C}]|[^\S ]|(?<= ) /gu, (character, special) =>
    special ? `\\${character}` : character.replaceAll(/[^]/g, codeUnitEscape),
  )
}

function codeUnitEscape(unit: string): string {
  const hex = unit.charCodeAt(0).toString(16)
  return hex.length <= 2 ? `\\x${hex.padStart(2, '0')}` : `\\u${hex.padStart(4, '0')}`
}

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
}
