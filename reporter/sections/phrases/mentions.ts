// How functions, tests and lines are named in a sentence.
import type { Party } from '../../analysis/calls.ts'
import type { TargetFacts } from '../../analysis/facts.ts'
import type { Names } from '../../analysis/names.ts'
import { atLines, code, type Phrase, words } from '../../framework/index.ts'
import { counted, plural, series, shortened } from '../wording.ts'

export const MOST_NAMED = 3
const LONGEST_TEST_NAME = 120
const LONGEST_QUOTE = 60

export function ownName({ info, namesOf }: TargetFacts): Phrase {
  const { inText, textPopover } = namesOf(info)
  return nameWithPopover(inText, textPopover)
}

/** A caller or callee. Pointing at one that the target calls lights the lines that call it. */
export function mention(party: Party, { namesOf }: TargetFacts): Phrase {
  const names = party.kind !== 'scheduled' && party.info && namesOf(party.info)
  const name = names ? nameWithPopover(names.inText, names.textPopover, party.page) : describeParty(party)
  const lines = ownLines(party)
  return [lines.length > 0 ? atLines(lines, name) : name, names && names.place && placeInWords(names.place)]
}

function placeInWords(place: NonNullable<Names['place']>): Phrase {
  return 'file' in place ? [' (', code(place.file), ')'] : ` (line ${place.line})`
}

export function mentionInTable(party: Party, { namesOf }: TargetFacts): Phrase {
  const names = party.kind !== 'scheduled' && party.info && namesOf(party.info)
  return names ? nameWithPopover(names.inTable, names.tablePopover, party.page) : describeParty(party)
}

function nameWithPopover(text: string, longer: string, page?: string): Phrase {
  return code(text, { popover: longer === text ? undefined : longer, href: page && pageHref(page) })
}

/** The prefix keeps a name from a profile from being read as a scheme or a host. */
export function pageHref(page: string): string {
  return `./${page.split('/').map(encodeURIComponent).join('/')}`
}

export function describeParty({
  role,
  kind,
  name,
  package: library,
}: Pick<Party, 'role' | 'kind' | 'name' | 'package'>): Phrase {
  if (kind === 'itself') return 'itself'
  if (role === 'callee') return functionNamed(name, library)
  switch (kind) {
    case 'scheduled':
      return 'a callback that it had scheduled'
    case 'test':
      return 'the tests'
    case 'module':
      return words`the top-level code of ${code(name)}`
    case 'library':
      return name === 'vitest' ? 'Vitest (a spy, matcher or fake timer)' : words`the package ${code(name)}`
    case 'runtime':
      return 'a timer or promise'
    case 'unknown':
      return 'unidentified code'
    default:
      return code(name)
  }
}

/** A callback or a mock has a description for a name, and only its last part is code. */
export function functionNamed(name: string, library?: string): Phrase {
  const described = /^(callback in|mock of) (.+)$/s.exec(name)
  return described
    ? [`a ${described[1]} `, code(described[2])]
    : code(name, { popover: library && `${name} of ${library}` })
}

/** The lines of the target that call this party. */
export function ownLines({ sites }: Party): number[] {
  return sites.flatMap(({ file, line }) => (file === undefined ? [line] : []))
}

/** The first few items as a series, and the rest as a number: `a, b and 4 more`. */
export function aFew<Item>(items: readonly Item[], name: (item: Item) => Phrase): Phrase {
  if (items.length <= MOST_NAMED) return series(items.map(name))
  const named = items.slice(0, MOST_NAMED - 1)
  return series([...named.map(name), counted(items.length - named.length, 'other')])
}

/** `line 4`, `lines 4 and 9`. */
export function lineNumbers(lines: readonly number[]): Phrase {
  const distinct = [...new Set(lines)].sort((a, b) => a - b)
  return [plural(distinct.length, 'line'), ' ', aFew(distinct, String)]
}

/** The same, for lines of the target: they are tied to its listing. */
export function ownLineNumbers(lines: readonly number[]): Phrase {
  return atLines(lines, lineNumbers(lines))
}

/** A long name loses its outer suites first, since it is the end that tells tests apart. */
export function testName({ name }: { name: string }): string {
  const titles = name.split(' > ')
  const from = (first: number): string => (first > 0 ? '… > ' : '') + titles.slice(first).join(' > ')
  const first = titles.findIndex((_, index) => from(index).length <= LONGEST_TEST_NAME)
  return `“${shortened(from(first < 0 ? titles.length - 1 : first), LONGEST_TEST_NAME)}”`
}

export function quotedSource(text: string): Phrase {
  return code(shortened(text, LONGEST_QUOTE))
}
