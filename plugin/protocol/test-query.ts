// Which test the user means. A worker asks before its tests run, and the command again when it has every file's.

/** A name or a part of one, or else the lines of its file on which the test is written, or its position there. */
export type TestQuery = { name: string } | { first: number; last: number } | { position: string }

export interface NamedTest {
  id: string
  /** With its suites: `suite > test`. */
  name: string
  line: number | undefined
}

/** `2.3` is the third entry of a file's second suite. Vitest's ids count the same from 0, after the file's hash. */
export function positionOf(id: string): string {
  return id
    .split('_')
    .slice(1)
    .map((place) => Number(place) + 1)
    .join('.')
}

/** Those that fit best. A whole name beats a whole title, and that beats a part. */
export function testsThatFit<Test extends NamedTest>(query: TestQuery, tests: Test[]): Test[] {
  if ('position' in query) return tests.filter(({ id }) => positionOf(id) === query.position)
  if (!('name' in query)) return tests.filter(({ line = 0 }) => line >= query.first && line <= query.last)
  const ways: ((name: string) => boolean)[] = [
    (name) => name === query.name,
    (name) => name.endsWith(` > ${query.name}`),
    (name) => name.includes(query.name),
    (name) => name.toLowerCase().includes(query.name.toLowerCase()),
  ]
  return ways.map((fits) => tests.filter(({ name }) => fits(name))).find(({ length }) => length > 0) ?? []
}
