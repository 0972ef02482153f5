// Numbers and lists as English. No `Intl`: it is slow to start, and the output must not depend on the locale.

/** `1,234`. Beyond 2^53 a count is no longer exact, so it reads `about 1.2 × 10^18`. */
export function digits(value: number): string {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return `about ${value.toExponential(1).replace('e+', ' × 10^')}`
  return String(value).replace(/\d+/, (whole) => whole.replaceAll(/\B(?=(\d{3})+$)/g, ','))
}

/** A count that stands alone in a sentence: `one`, `two`, `3`. */
export function numeral(count: number): string {
  return ['none', 'one', 'two'][count] ?? digits(count)
}

/** The word that agrees with a count: `plural(2, 'call')` is `calls`, and `plural(2, 'was', 'were')` is `were`. */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return count === 1 ? one : many
}

/** `no calls`, `one call`, `2 calls`, `1,234 calls`. */
export function counted(count: number, one: string, many?: string): string {
  return `${['no', 'one'][count] ?? digits(count)} ${plural(count, one, many)}`
}

/** The three cases that most sentences must tell apart. */
export function howMany(count: number): 'none' | 'one' | 'several' {
  if (count === 0) return 'none'
  return count === 1 ? 'one' : 'several'
}

/** `once`, `twice`, `3 times`. */
export function times(count: number): string {
  return ['never', 'once', 'twice'][count] ?? `${digits(count)} times`
}

/** `the only call`, `both calls`, `all 3 calls`. */
export function allOf(count: number, one: string, many: string = `${one}s`): string {
  if (count === 1) return `the only ${one}`
  return count === 2 ? `both ${many}` : `all ${digits(count)} ${many}`
}

/** The items with `, ` and a last ` and ` between them. They may be any kind of inline content. */
export function series<Item>(items: readonly Item[], conjunction: 'and' | 'or' = 'and'): (Item | string)[] {
  return items.flatMap((item, index) => {
    if (index === 0) return [item]
    return [index === items.length - 1 ? ` ${conjunction} ` : ', ', item]
  })
}

/** A whole percentage, and never 0% or 100% for a share that is neither. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / whole)
  if (rounded === 0 && part > 0) return 'under 1%'
  if (rounded === 100 && part < whole) return 'over 99%'
  return `${rounded}%`
}

/** The same to one digit: `roughly 20%`. */
export function roughPercent(part: number, whole: number): string {
  const exact = (100 * part) / whole
  if (exact < 1) return 'under 1%'
  return exact >= 95 ? 'over 90%' : `roughly ${Number(exact.toPrecision(1))}%`
}

const UNITS = [
  { name: 's', ms: 1e3 },
  { name: 'ms', ms: 1 },
  { name: 'µs', ms: 1e-3 },
  { name: 'ns', ms: 1e-6 },
]

/** `1.2 ms`, `340 µs`. Two digits by default, since no time of ours repeats more closely than that. */
export function duration(ms: number, significantDigits: number = 2): string {
  const rounded = Number(ms.toPrecision(significantDigits))
  const unit = UNITS.find((each) => rounded >= each.ms)
  if (!unit) return 'under 1 ns'
  return `${digits(Number((rounded / unit.ms).toPrecision(significantDigits)))} ${unit.name}`
}

/** `a` or `an`, going by how the word is usually spoken: `an Error`, `a URL`, `an HTTPError`. */
export function article(word: string): 'a' | 'an' {
  const spelledOut = /^[A-Z](?![a-z])/.test(word)
  const startsWithVowel = spelledOut ? /^[AEFHILMNORSX]/ : /^(?!uint|uni[^dmn]|us[aeu]|ur[il]|uti|eu|one)[aeiou]/i
  return startsWithVowel.test(word) ? 'an' : 'a'
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/** One line of at most `limit` characters, for source text that is quoted inside a sentence. */
export function shortened(text: string, limit: number): string {
  const characters = Array.from(text.trim().replaceAll(/\s+/g, ' '))
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join('')
}
