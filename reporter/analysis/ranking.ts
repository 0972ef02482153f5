export interface Ranking<Item> {
  /** Largest first. Equals keep the order that they came in. */
  items: Item[]
  /** Those that share first place. */
  leaders: Item[]
  total: number
}

export function sumOf<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0)
}

/** Items that measure 0 are left out. */
export function rankBy<Item>(unranked: readonly Item[], measure: (item: Item) => number): Ranking<Item> {
  const items = unranked.filter((item) => measure(item) > 0).sort((a, b) => measure(b) - measure(a))
  const leaders = items.filter((item) => measure(item) === measure(items[0]))
  return { items, leaders, total: sumOf(items, measure) }
}

export function rankByCalls<Item extends { calls: number }>(items: readonly Item[]): Ranking<Item> {
  return rankBy(items, (item) => item.calls)
}
