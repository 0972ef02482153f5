import { onBothSides, type Sides } from '../../profile/pairing.ts'

/** A count that differs between the sides. */
export interface Shift extends Sides<number> {
  name: string
  /** Other tests cannot account for it, so it also differs on the tests that are the same. */
  onSameTests: boolean
}

export interface Count {
  name: string
  calls: number
  /** What tells it from others, if its name does not. */
  key?: string
}

/**
 * The counts that differ, the largest difference first.
 * @param slack The most that tests which are not on both sides can have added to any one count.
 */
export function shifts<Row extends Count>(
  rows: Sides<Row[]>,
  slack: Sides<number> = { base: 0, head: 0 },
): (Shift & Omit<Row, keyof Count>)[] {
  const totals = new Map<string, Shift & Omit<Row, keyof Count>>()
  onBothSides(rows, (counts, side) => {
    for (const { name, calls, key = name, ...rest } of counts) {
      if (!totals.has(key)) totals.set(key, { name, ...rest, base: 0, head: 0, onSameTests: false })
      totals.get(key)![side] += calls
    }
  })
  return [...totals.values()]
    .filter(({ base, head }) => base !== head)
    .map((shift) => ({
      ...shift,
      onSameTests: shift.head - slack.head > shift.base || shift.base - slack.base > shift.head,
    }))
    .sort((a, b) => Math.abs(b.head - b.base) - Math.abs(a.head - a.base))
}
