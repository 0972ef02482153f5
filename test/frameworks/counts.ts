import { tally } from '../support/project.ts'

const shown = (count, exact) => (exact ? String(count) : count > 0 ? `${count}+` : '?')
const list = (counts) =>
  Object.entries(counts)
    .map(([name, calls]) => `${name} ${calls as number}`)
    .sort()
    .join(', ') || 'none'

/** All counts of a profile, as a listing that a person can check against the source. `?` is a count that is not known. */
export function listCounts({ targets }) {
  return targets
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((target) => [...summary(target), ...listing(target), ''].join('\n'))
    .join('\n')
}

function summary({ id, calls, notRecorded, callers, callees }) {
  if (notRecorded) return [`${id}: ${notRecorded}`]
  const callerOf = ({ kind, name }) => (kind === 'function' || kind === name ? name : `(${kind} ${name})`)
  return [`${id}: ${calls}`, `callers: ${list(tally(callers, callerOf))}`, `callees: ${list(tally(callees))}`]
}

function listing({ source, fields = [], paths, nested = [], uncountedLines }) {
  return [...fields, source].flatMap(({ text, firstLine }) =>
    text.split('\n').flatMap((code, index) => {
      const on = (rows) => rows.filter(({ line }) => line === firstLine + index)
      const margin = on(paths.lines).map(({ count, exact }) => shown(count, exact))
      const notes = [
        ...on(paths.branches).map(
          ({ text, outcomes }) =>
            `${text}: ${outcomes.map((way) => `${way.label} ${shown(way.count, way.exact)}`).join(', ')}`,
        ),
        ...on(nested).map(({ name, runs, exact, lateRuns }) => `${name} ran ${shown(runs, exact)}, late ${lateRuns}`),
        ...(uncountedLines.includes(firstLine + index) ? ['has a call that is not counted'] : []),
      ]
      return [`${margin.join().padStart(3)} | ${code}`.trimEnd(), ...notes.map((note) => `    ^ ${note}`)]
    }),
  )
}
