/** Recurses in two ways: straight to itself for one term, and through `secondLast` for the other. */
export function fibonacci(n: number): number {
  if (n < 2) return n
  return fibonacci(n - 1) + secondLast(n)
}

function secondLast(n: number): number {
  return fibonacci(n - 2)
}

export function sequence(length: number): number[] {
  return Array.from({ length }, (_, n) => fibonacci(n))
}

export function goldenRatio(n: number): number {
  return fibonacci(n + 1) / fibonacci(n)
}
