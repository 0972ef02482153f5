import { sizeBucket } from '../../common/scales.ts'
import type { Growth, Target } from './model.ts'
import { group, least, leastMs, most, sum } from './rows.ts'

export function mergeGrowth(parts: Target[]): Growth[] | undefined {
  const lists = parts.map(({ growth = [] }) => ({ growth }))
  const merged = group(lists, 'growth', ({ name, kind }) => `${name}\0${kind}`).map((same) => ({
    name: same[0].name,
    kind: same[0].kind,
    sizes: group(same, 'sizes', ({ smallest }) => sizeBucket(smallest)).map((rows) => ({
      smallest: least(rows, 'smallest'),
      largest: most(rows, 'largest'),
      calls: sum(rows, 'calls'),
      leastWork: least(rows, 'leastWork'),
      mostWork: most(rows, 'mostWork'),
      fastestMs: leastMs(rows, 'fastestMs'),
    })),
  }))
  return merged.length > 0 ? merged : undefined
}
