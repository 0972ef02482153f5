/** A text that can be shortened without cutting any markup in two. */
export interface Draft {
  opening: string
  /** Most important first. */
  items: string[]
  /** Told how many of the items did not fit. */
  closing: (dropped: number) => string
}

const separator = '\n\n'

/** Joins as many whole items as fit. One that is too large does not keep out the smaller ones after it. */
export function fit({ opening, items, closing }: Draft, limit: number, size: (text: string) => number): string {
  const join = (kept: string[]): string =>
    [opening, ...kept, closing(items.length - kept.length)].filter(Boolean).join(separator)

  const whole = join(items)
  if (size(whole) <= limit) return whole

  let room = limit - size(join([]))
  const kept: string[] = []
  for (const item of items) {
    const cost = size(separator + item)
    if (cost > room) continue
    room -= cost
    kept.push(item)
  }
  return join(kept)
}
