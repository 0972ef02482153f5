import type { ErrorSource } from '../../analysis/run/error-sources.ts'
import { choose, code, type Content, paragraph, type Phrase, say, table, words } from '../../framework/index.ts'
import { aFew, functionNamed, lineNumbers } from '../phrases/mentions.ts'
import { counted, digits, times } from '../wording.ts'
import { named, type RunView } from './mentions.ts'

const types = (source: ErrorSource): Phrase => aFew(source.types, (type) => code(type))

function where({ origins }: ErrorSource): Phrase {
  const callees = [...new Set(origins.flatMap(({ callee }) => callee ?? []))]
  const lines = origins.flatMap(({ line }) => line ?? [])
  return [
    lines.length > 0 && lineNumbers(lines),
    origins.every(({ callee }) => callee) && [', from ', aFew(callees, (name) => functionNamed(name))],
  ]
}

function sourceTable(run: RunView): Content {
  return table({
    columns: ['Function', 'Class', 'Where', { title: 'Errors', align: 'right' }],
    rows: run.errorSources.items
      .slice(0, run.mostRows)
      .map((source) => [named(source.facts, run), types(source), where(source), digits(source.errors)]),
  })
}

export const errorSources = paragraph<RunView>('where errors start', [
  choose(
    'sources',
    ({ errorSources: { items }, medium }) => {
      if (items.length === 0) return 'none'
      return medium === 'page' && items.length > 1 ? 'a table' : 'a sentence'
    },
    {
      none: [],
      'a sentence': say((run) => {
        const { items } = run.errorSources
        const [first] = items
        return words`Errors start in ${items.length > 1 && `${counted(items.length, 'function')}, most of all in `}${named(first.facts, run)}:
          ${types(first)}, ${times(first.errors)}${items.length === 1 && first.origins[0].line !== undefined && [', on ', where(first)]}.`
      }),
      'a table': say((run) => {
        const { length } = run.errorSources.items
        return [
          `Errors start in ${counted(length, 'function')}${length > run.mostRows ? ', most of all in these' : ''}. Tests may well expect them.`,
          sourceTable(run),
        ]
      }),
    },
  ),
])
