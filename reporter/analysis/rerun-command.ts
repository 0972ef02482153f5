import { addTo } from '../../common/maps.ts'
import { shellWord } from '../../common/safe-text.ts'
import type { Profile, TestRun } from '../profile/model.ts'
import { HIDDEN_TEXT } from '../profile/test-names.ts'

type Test = Pick<TestRun, 'file' | 'project' | 'titles' | 'position'>

/** Vitest 4 matches `-t` against the titles joined by a space, and Vitest 5 against them joined by ` > `. */
const BETWEEN_TITLES = ' (> )?'

/** Commands for a POSIX shell that run one test, from the folder where the run was started. */
export class RerunCommands {
  readonly #locations: NonNullable<Profile['locations']>
  /** By what `-t` would be matched against. */
  readonly #byWords = new Map<string, Test[]>()
  readonly #withHiddenText: Test[] = []

  constructor({ tests, locations = {} }: { tests: Test[]; locations?: Profile['locations'] }) {
    this.#locations = locations
    for (const test of tests) {
      if (hasHiddenText(test)) this.#withHiddenText.push(test)
      else addTo(this.#byWords, wordsOf(test), test)
    }
  }

  /** Vitest's own command where that picks the test alone. */
  for(test: Test): string {
    const { file, project, titles, position } = test
    const path = shellWord(this.#pathOf(file))
    const flags = this.#flags()
    if (position && !this.#isAlone(test)) {
      const own = [path, shellWord(position), ...(project ? [flag('project', project)] : [])]
      return ['npx vitest-cer rerun', ...own, ...(flags.length > 0 ? ['--', ...flags] : [])].join(' ')
    }
    const pattern = `^${titles.map(literalPattern).join(BETWEEN_TITLES)}$`
    return ['npx vitest run', path, ...this.#flags(project), '-t', shellWord(pattern)].join(' ')
  }

  /** Explains the test, with the calls to one function in focus. It goes by its name where that can be typed. */
  explain(test: Test, focus: string): string {
    const { file, project, titles, position } = test
    const name = titles.join(' > ')
    const path = this.#pathOf(file)
    const goesByName = !position || (this.#isAlone(test) && /^[^-]/.test(name) && !/\p{C}|[^\S ]/u.test(name))
    const rest = [...(goesByName ? [shellWord(path)] : []), ...this.#flags(project)]
    const own = [shellWord(goesByName ? name : `${path}@${position}`), flag('focus', focus)]
    return ['npx vitest-cer explain', ...own, ...(rest.length > 0 ? ['--', ...rest] : [])].join(' ')
  }

  /** Explains the tests that fail in some files, or with none given in all. */
  explainFailures(files: string[]): string {
    const rest = [...files.map((file) => shellWord(this.#pathOf(file))), ...this.#flags()]
    return ['npx vitest-cer explain --failed', ...(rest.length > 0 ? ['--', ...rest] : [])].join(' ')
  }

  #pathOf(file: string): string {
    const { root } = this.#locations
    return (root ? `${root}/${file}` : file).replace(/^-/, './-')
  }

  #flags(project?: string): string[] {
    // A leading `!` would exclude the project, and Vitest has no escape for it. A wildcard fits it.
    const values = { ...this.#locations, project: project?.replace(/^!/, '*') }
    return Object.entries(values).flatMap(([name, value]) => (value ? flag(name, value) : []))
  }

  /** Vitest takes every file whose path holds the given one, in capitals or not, and a project's name as a pattern. */
  #isAlone(test: Test): boolean {
    if (hasHiddenText(test)) return false
    const words = wordsOf(test)
    const mayHideWords = (other: Test): boolean => {
      const parts = wordsOf(other).split(HIDDEN_TEXT)
      return words.startsWith(parts[0]) && words.endsWith(parts.at(-1)!)
    }
    const isPattern = /^!|\*/.test(test.project ?? '')
    const taken = [...(this.#byWords.get(words) ?? []), ...this.#withHiddenText.filter(mayHideWords)].filter(
      ({ file, project }) =>
        file.toLowerCase().includes(test.file.toLowerCase()) &&
        (isPattern || !test.project || project?.toLowerCase() === test.project.toLowerCase()),
    )
    return taken.length <= 1
  }
}

function hasHiddenText({ titles }: Test): boolean {
  return titles.some((title) => title.includes(HIDDEN_TEXT))
}

function wordsOf({ titles }: Test): string {
  return titles.join(' ').replaceAll(' > ', ' ')
}

function flag(name: string, value: string): string {
  return `--${name}=${shellWord(value)}`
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
