// A title can be made from data, as those of `test.each` are. Only what stands in the test file's own text is kept.
import type { Node } from 'oxc-parser'
import { obtain } from '../../../common/maps.ts'
import { HIDDEN_TEXT } from '../../../reporter/profile/test-names.ts'
import { walk } from '../../targets/ast.ts'
import { isSourceFile } from '../../targets/file-names.ts'
import type { SourceCache } from '../../targets/source-cache.ts'

/** Stands in a template where data goes. */
const HOLE = '\0'
const PLACEHOLDER = /%[sdjifoOc%#$]|\$[$\w]+(?:\.[$\w]+)*/g
const ROW_NUMBER = /^%[#$]$/
const WORD_CHARACTER = /[\p{L}\p{N}_]/u

/** A title as the file writes it. */
interface Template {
  /** The text before, between and after the holes. */
  fixed: string[]
  /** Whether each hole is `%#` or `%$`, which count rows and hold no data. */
  countsRows: boolean[]
}

export class PublicTitles {
  readonly #sources: SourceCache
  readonly #file: string
  readonly #text: string
  readonly #known = new Map<string, string>()
  #bareText: string | undefined
  #templates: Template[] | undefined

  constructor(sources: SourceCache, file: string) {
    this.#sources = sources
    this.#file = file
    this.#text = sources.exists(file) ? sources.text(file) : ''
  }

  of(title: string): string {
    return obtain(this.#known, title, () => (standsIn(this.#text, title) ? title : this.#withoutData(title)))
  }

  /** What fills a hole is kept whole or not at all, since a secret's pieces may each stand somewhere in the file. */
  #withoutData(title: string): string {
    this.#templates ??= this.#findTemplates()
    for (const { fixed, countsRows } of this.#templates) {
      const fillings = fillingsOf(fixed, title)
      if (!fillings) continue
      const shown = fillings.map((text, index) =>
        countsRows[index] && /^\d{1,4}$/.test(text) ? text : this.#ifWritten(text),
      )
      return fixed.map((text, index) => text + (shown[index] ?? '')).join('')
    }
    return this.#ifWritten(title)
  }

  #ifWritten(text: string): string {
    return standsIn((this.#bareText ??= bare(this.#text)), bare(text)) ? text : HIDDEN_TEXT
  }

  /** From the first argument of any call, since `test` goes by many names. Those with the most text come first. */
  #findTemplates(): Template[] {
    if (this.#text === '' || !isSourceFile(this.#file)) return []
    const written = new Set<string>()
    walk(this.#sources.parse(this.#file, this.#text).program, (node) => {
      if (node.type === 'CallExpression' && node.arguments.length > 1) written.add(textWithHoles(node.arguments[0]))
    })
    const lengthOf = ({ fixed }: Template): number => fixed.join('').length
    return [...written].flatMap(readingsOf).sort((left, right) => lengthOf(right) - lengthOf(left))
  }
}

function textWithHoles(node: Node): string {
  if (node.type === 'Literal' && typeof node.value === 'string') return node.value
  if (node.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked).join(HOLE)
  if (node.type === 'BinaryExpression' && node.operator === '+')
    return textWithHoles(node.left) + textWithHoles(node.right)
  return HOLE
}

/** As `test` reads a title, and as `test.each` does. */
function readingsOf(written: string): Template[] {
  const holes = new RegExp(`${HOLE}|${PLACEHOLDER.source}`, 'g')
  return [
    { fixed: written.split(HOLE), countsRows: [] },
    {
      fixed: written.split(holes),
      countsRows: (written.match(holes) ?? []).map((hole) => ROW_NUMBER.test(hole)),
    },
  ]
}

/** What a title has in each hole, if it fits the template. */
function fillingsOf(fixed: string[], title: string): string[] | undefined {
  if (!title.startsWith(fixed[0])) return undefined
  const fillings: string[] = []
  let from = fixed[0].length
  for (let index = 1; index < fixed.length; index++) {
    const text = fixed[index]
    const at = index < fixed.length - 1 ? title.indexOf(text, from) : title.length - text.length
    if (at < from || !title.startsWith(text, at)) return undefined
    fillings.push(title.slice(from, at))
    from = at + text.length
  }
  return from === title.length ? fillings : undefined
}

/** Without the quotes, escapes and spacing in which a printed value differs from its source. */
function bare(text: string): string {
  return text
    .replace(/['"`\\]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ (?=[^\p{L}\p{N}_])|(?<=[^\p{L}\p{N}_]) /gu, '')
}

/** Whether a text holds a part, other than in the middle of a word or number. */
function standsIn(text: string, part: string): boolean {
  if (part === '') return true
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at))
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + part.length)) return true
  }
  return false
}
