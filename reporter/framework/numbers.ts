/** Grouped digits, and at most two decimals or, below 1, three significant digits. `Intl` takes too long to start. */
export function formatNumber(value: number): string {
  const rounded = Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)
  return String(Number(rounded)).replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))
}

/** A share from 0 to 1. Nothing out of nothing is 0. */
export function share(value: number, total: number): number {
  return total > 0 ? Math.min(Math.max(value / total, 0), 1) : 0
}

/** Never 0% or 100% for a share that is neither. */
export function formatPercent(value: number, total: number, decimals: number = 1): string {
  const percent = share(value, total) * 100
  if (percent === 0 || percent === 100) return `${percent}%`
  const step = 10 ** -decimals
  const text = percent.toFixed(decimals)
  if (Number(text) === 0) return `<${step.toFixed(decimals)}%`
  if (Number(text) === 100) return `>${(100 - step).toFixed(decimals)}%`
  return `${text}%`
}
