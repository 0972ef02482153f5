/** A text on one line, cut short for use in a sentence. */
export function shortened(text: string, longest: number): string {
  const flat = text.slice(0, 20 * longest).replace(/\s+/g, ' ')
  return flat.length > longest ? `${flat.slice(0, longest - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : flat
}
