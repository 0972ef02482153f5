/** The place of `wanted` between `low` and `high` in a sorted list, or -1. */
export function binarySearch(sorted: number[], wanted: number, low: number, high: number): number {
  if (low > high) return -1
  const middle = Math.floor((low + high) / 2)
  if (sorted[middle] === wanted) return middle
  if (sorted[middle] < wanted) return binarySearch(sorted, wanted, middle + 1, high)
  return binarySearch(sorted, wanted, low, middle - 1)
}

export function contains(sorted: number[], wanted: number): boolean {
  return binarySearch(sorted, wanted, 0, sorted.length - 1) >= 0
}
