import type { Branch, Path, Paths } from './model.ts'
import { group, most, mostFirst, sum, zip } from './rows.ts'

export function mergePaths(parts: Paths[]): Paths {
  return {
    // JSON has no Infinity.
    possible: Math.min(most(parts, 'possible'), Number.MAX_VALUE),
    taken: mostFirst(group(parts, 'taken', ({ number }) => number.padStart(20)).map(mergePath), 'calls'),
    untracked: sum(parts, 'untracked'),
    interrupted: sum(parts, 'interrupted'),
    unfollowed: most(parts, 'unfollowed'),
    branches: zip(parts, 'branches').map(mergeBranch),
    loops: zip(parts, 'loops').map((same) => ({
      line: same[0].line,
      text: same[0].text,
      entries: sum(same, 'entries'),
      trips: sum(same, 'trips'),
      mostTrips: most(same, 'mostTrips'),
      exact: same.every(({ exact }) => exact),
    })),
    lines: group(parts, 'lines', ({ line }) => line).map((same) => ({ line: same[0].line, ...mergeCounts(same) })),
  }
}

function mergeCounts(rows: { count: number; exact: boolean }[]): { count: number; exact: boolean } {
  return { count: sum(rows, 'count'), exact: rows.every(({ exact }) => exact) }
}

function mergePath(rows: Path[]): Path {
  const [{ number, start, end, steps, lines }] = rows
  return { number, calls: sum(rows, 'calls'), start, end, steps, lines }
}

function mergeBranch(rows: Branch[]): Branch {
  const [{ line, kind, text }] = rows
  const outcomes = zip(rows, 'outcomes').map((same) => ({
    label: same[0].label,
    line: same[0].line,
    ...mergeCounts(same),
  }))
  return { line, kind, text, outcomes }
}
