// Ways to combine rows. Each gives the same result however its input is ordered or grouped.

/** The names of the fields of `Row` that hold a `Value`. */
type Field<Row, Value> = { [Key in keyof Row]-?: Row[Key] extends Value ? Key : never }[keyof Row]

type Lists<Name extends string> = Record<Name, unknown[]>

export function sum<Row>(rows: Row[], field: Field<Row, number>): number {
  let total = 0
  for (const row of rows) total += row[field] as number
  return total
}

export function most<Row>(rows: Row[], field: Field<Row, number>): number {
  let highest = -Infinity
  for (const row of rows) highest = Math.max(highest, row[field] as number)
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  return highest + 0
}

export function least<Row>(rows: Row[], field: Field<Row, number>): number {
  let lowest = Infinity
  for (const row of rows) lowest = Math.min(lowest, row[field] as number)
  return lowest + 0
}

const nanosecondsPerMs = 1e6

/** Adds whole nanoseconds, since a sum of fractions depends on their order. */
export function sumMs<Row>(rows: Row[], field: Field<Row, number>): number {
  let total = 0
  for (const row of rows) total += Math.round((row[field] as number) * nanosecondsPerMs)
  return total / nanosecondsPerMs
}

/** For a time that older profiles lack. */
export function sumKnownMs<Row>(rows: Row[], field: Field<Row, number | undefined>): number | undefined {
  const known = rows.flatMap((row) => (row[field] === undefined ? [] : { ms: row[field] as number }))
  return known.length > 0 ? sumMs(known, 'ms') : undefined
}

export function leastMs<Row>(rows: Row[], field: Field<Row, number>): number {
  return Math.round(least(rows, field) * nanosecondsPerMs) / nanosecondsPerMs
}

export function mostMs<Row>(rows: Row[], field: Field<Row, number>): number {
  return Math.round(most(rows, field) * nanosecondsPerMs) / nanosecondsPerMs
}

/** Collects the rows of all parts that share a key. The groups come in the order of their keys. */
export function group<Name extends string, Part extends Lists<Name>>(
  parts: Part[],
  list: Name,
  keyOf: (row: Part[Name][number]) => string | number,
): Part[Name][number][][] {
  const groups = new Map<string | number, Part[Name][number][]>()
  for (const part of parts) {
    for (const row of part[list]) {
      const key = keyOf(row)
      const rows = groups.get(key)
      if (rows) rows.push(row)
      else groups.set(key, [row])
    }
  }
  // Text is compared by code unit: the locale differs from one machine to the next.
  return [...groups].sort(([left], [right]) => (left < right ? -1 : 1)).map(([, rows]) => rows)
}

/** Collects the rows of all parts that share a place, for lists that other rows refer to by index. */
export function zip<Name extends string, Part extends Lists<Name>>(parts: Part[], list: Name): Part[Name][number][][] {
  const columns: Part[Name][number][][] = []
  for (const part of parts) part[list].forEach((row, index) => (columns[index] ??= []).push(row))
  return columns
}

/** The sort is stable, so ties stay in the order of their keys. */
export function mostFirst<Row>(rows: Row[], field: Field<Row, number>): Row[] {
  return rows.sort((left, right) => (right[field] as number) - (left[field] as number))
}

/** Picks one of several descriptions of the same thing, whichever order they come in. */
export function representative<Row>(rows: Row[]): Row {
  if (rows.length === 1) return rows[0]
  return rows
    .map((row) => ({ row, text: JSON.stringify(row) }))
    .reduce((best, next) => (next.text < best.text ? next : best)).row
}

const exampleLimit = 8

/** Keeps the shortest few, so that examples do not grow with the number of parts. */
export function examples<Name extends string, Part extends Lists<Name>>(
  parts: Part[],
  list: Name,
  textOf: (row: Part[Name][number]) => string,
): Part[Name][number][] {
  return group(parts, list, textOf)
    .map(([row]) => row)
    .sort((left, right) => textOf(left).length - textOf(right).length)
    .slice(0, exampleLimit)
}

export function testKey(test: { name: string; file: string; project?: string }): string {
  return `${test.name}\0${test.file}\0${test.project}`
}
