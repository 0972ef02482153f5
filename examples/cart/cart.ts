export function parse(line: string) {
  const [name, price] = line.split(',')
  return { name, cents: toCents(price) }
}
function toCents(price: string) {
  if (price.includes('.')) {
    const [euros, fraction] = price.split('.')
    return Number(euros) * 100 + Number(fraction)
  }
  return Number(price) * 100
}
export const total = (lines: string[]) => lines.reduce((sum, line) => sum + parse(line).cents, 0)
