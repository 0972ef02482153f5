import type { Evidence, Profile, TestRef } from './model.ts'
import { group, representative, sum } from './rows.ts'

/** Stands for a merge of several comparisons, or of both sides of one. No evidence is about that. */
const MIXED = ''

const padded = (line = 0): string => String(line).padStart(8, '0')
const keyOf = ({ file, project, line, name }: TestRef): string => [file, padded(line), name, project].join('\0')

/** Shards run different test files, so their findings are put together, and a line ran if it did in any of them. */
export function mergeComparisons(profiles: Profile[]): Pick<Profile, 'comparison' | 'evidence'> {
  const compared = profiles.filter(({ comparison }) => comparison !== undefined)
  if (compared.length === 0) return {}
  const [{ comparison }] = compared
  const parts = compared.flatMap(({ evidence }) => evidence ?? [])
  const isOneSide =
    compared.every((each) => each.comparison === comparison) && [0, compared.length].includes(parts.length)
  if (!isOneSide || comparison === MIXED) return { comparison: MIXED }
  return parts.length > 0 ? { comparison, evidence: mergeEvidence(parts) } : { comparison }
}

export function mergeEvidence(given: Evidence[]): Evidence {
  // As a stored file would have them, without `undefined` and -0.
  const parts = JSON.parse(JSON.stringify(given)) as Evidence[]
  const distinct = <Name extends 'gaps' | 'endings' | 'outcomes' | 'work' | 'unwatched'>(
    list: Name,
    order: (row: Evidence[Name][number]) => string,
  ): Evidence[Name][number][] =>
    group(parts, list, (row) => `${order(row)}\0${JSON.stringify(row)}`).flatMap((rows) =>
      list === 'gaps' || list === 'unwatched' ? rows[0] : rows,
    )
  const { baseCommit, headCommit, differs } = representative(
    parts.map((part) => ({ baseCommit: part.baseCommit, headCommit: part.headCommit, differs: part.differs })),
  )
  return {
    baseCommit,
    headCommit,
    uncommitted: parts.some(({ uncommitted }) => uncommitted),
    differs,
    gaps: distinct('gaps', ({ kind }) => kind),
    testsRun: sum(parts, 'testsRun'),
    endings: distinct('endings', ({ test }) => keyOf(test)),
    functions: group(parts, 'functions', ({ file, line, id, why }) => [file, padded(line), id, why].join('\0')).map(
      (rows) => ({
        ...representative(
          rows.map((row) => ({
            ...row,
            mayRunUnseen: undefined,
            calls: 0,
            compared: 0,
            varying: 0,
            unread: 0,
            unpaired: 0,
          })),
        ),
        mayRunUnseen: rows.some(({ mayRunUnseen }) => mayRunUnseen) || undefined,
        calls: sum(rows, 'calls'),
        compared: sum(rows, 'compared'),
        varying: sum(rows, 'varying'),
        unread: sum(rows, 'unread'),
        unpaired: sum(rows, 'unpaired'),
      }),
    ),
    outcomes: distinct('outcomes', ({ test, id }) => `${keyOf(test)}\0${id}`),
    work: distinct('work', ({ test, id }) => `${keyOf(test)}\0${id}`),
    places: group(parts, 'places', ({ file, line, kind, part, text, outcome }) =>
      [file, padded(line), kind, part, text, outcome].join('\0'),
    ).map((rows) => ({
      ...representative(rows.map((row) => ({ ...row, ran: false }))),
      ran: rows.some(({ ran }) => ran),
    })),
    unwatched: distinct('unwatched', ({ file, line }) => `${file}\0${padded(line)}`),
  }
}
