export class MissingSetting extends Error {}

/** A setting holds JSON, or `$name` to stand for another setting. */
export function resolveSetting(settings: Map<string, string>, name: string, hops: number = 0): unknown {
  const text = settings.get(name)
  if (text === undefined) throw new MissingSetting(name)
  if (hops > settings.size) throw new RangeError(`${name} refers to itself`)
  if (text.startsWith('$')) return resolveSetting(settings, text.slice(1), hops + 1)
  return JSON.parse(text)
}

export function resolveAll(settings: Map<string, string>): Record<string, unknown> {
  return Object.fromEntries(Array.from(settings.keys(), (name) => [name, resolveSetting(settings, name)]))
}
